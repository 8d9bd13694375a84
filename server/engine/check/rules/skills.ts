import { t } from '../../base/language.ts';
import { quoted, type Span } from '../../base/text.ts';
import type { Diagnostic, Fault } from '../../model/diagnostic.ts';
import { isValidId } from '../../model/ids.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Frontmatter } from '../../syntax/markdown/outline.ts';
import { defineRule, EXAMPLE_SKILL, exampleSkill, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { SKILL } from '../../model/fields.ts';

export const skillFrontmatter = defineRule({
  code: 'skill-frontmatter',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A `SKILL.md` has no frontmatter, or its frontmatter is not closed.',
      '`SKILL.md` 没有 frontmatter，或 frontmatter 没有结束。',
    ),
  why: () =>
    t(
      'The agent chooses a Skill by the name and description that stand there.',
      'Agent 根据其中的名称和说明来选择 Skill。',
    ),
  failing: { [EXAMPLE_SKILL]: 'Find the city and the dates.\n' },
  fixed: { [EXAMPLE_SKILL]: exampleSkill('Find the city and the dates.') },
});

export const skillName = defineRule({
  code: 'skill-name',
  level: 'warning',
  origin: 'inferred',
  summary: () => t("A Skill's `name` differs from its folder.", 'Skill 的 `name` 与目录名不一致。'),
  why: () =>
    t(
      'References use the name of the folder, while the model sees the other one.',
      '引用使用的是目录名，而模型看到的是另一个名称。',
    ),
  ...mend(EXAMPLE_SKILL, (name) => exampleSkill('Find the city and the dates.', name), 'intent_parser', 'parse_intent'),
});

export function frontmatterFault(frontmatter: Frontmatter, top: Span): Fault {
  const code = 'skill-frontmatter';
  if (frontmatter.status === 'unclosed') {
    return {
      ...frontmatter.opening,
      code,
      message: t(
        'The frontmatter is not closed. End it with a line of "---".',
        'frontmatter 没有结束，请用一行 "---" 结束它。',
      ),
    };
  }
  const message = t(
    'SKILL.md has no frontmatter. Start it with "name" and "description" between two lines of "---".',
    'SKILL.md 没有 frontmatter。请在文件开头的两行 "---" 之间写入 "name" 和 "description"。',
  );
  return { ...top, code, message };
}

export function checkSkillName(project: Project, skill: Resource): Diagnostic[] | undefined {
  const view = viewOf(project, 'skill', skill.id);
  const { name } = view.values;
  // With an invalid id it is the folder that must change.
  if (!name?.trim() || !isValidId('skill', skill.id)) return undefined;
  if (name === skill.id) return [];
  const message = t(
    `The name ${quoted(name)} differs from the folder's, "${skill.id}".`,
    `名称 ${quoted(name)} 与目录名 "${skill.id}" 不一致。`,
  );
  return [
    {
      ...view.valueLocation(SKILL.name),
      code: 'skill-name',
      message,
      path: view.pathOf(SKILL.name),
      suggestions: [skill.id],
    },
  ];
}
