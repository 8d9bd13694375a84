import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isValidId } from '../../model/ids.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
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
