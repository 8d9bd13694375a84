import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isValidId } from '../../model/ids.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { defineRule, EXAMPLE_SKILL, exampleSkill, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { type Field, SKILL } from '../../model/fields.ts';
import type { Check } from '../../model/resource-type.ts';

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

export const skillSpec = defineRule({
  code: 'skill-spec',
  level: 'warning',
  optIn: true,
  origin: 'inferred',
  summary: () =>
    t(
      "A Skill's `name` or `description` breaks the limits of the Agent Skills specification.",
      'Skill 的 `name` 或 `description` 超出了 Agent Skills 规范的限制。',
    ),
  why: () =>
    t(
      'Other hosts may reject the Skill. A name has at most 64 lowercase letters and digits, with single hyphens between them, and a description at most 1,024 characters.',
      '其他宿主可能会拒绝该 Skill。名称最多 64 个字符，只能是小写字母、数字及其间的单个连字符；说明最多 1,024 个字符。',
    ),
  failing: () => t('A Skill named `parse_intent`.', '名为 `parse_intent` 的 Skill。'),
  fixed: () => t('The Skill, renamed to `parse-intent`.', '重命名为 `parse-intent` 之后的 Skill。'),
});

const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;

export const skillSpecCheck: Check = {
  label: () => 'Agent Skills',
  onlyFor: [skillSpec],
  confined: true,
  run(project, skill) {
    const view = viewOf(project, 'skill', skill.id);
    if (!view.parsed) return undefined;
    const fault = (field: Field, message: string): Diagnostic[] => [
      { ...view.valueLocation(field), code: 'skill-spec', message, path: view.pathOf(field) },
    ];
    const tooLong = (field: Field, most: number): Diagnostic[] => {
      // Python counts code points.
      const { length } = Array.from(view.text(field) ?? '');
      const message = t(
        `This has ${length} characters, and the Agent Skills specification allows ${most}.`,
        `此处有 ${length} 个字符，而 Agent Skills 规范最多允许 ${most} 个。`,
      );
      return length > most ? fault(field, message) : [];
    };
    const name = view.values.name?.trim();
    const badName = t(
      'The Agent Skills specification allows a name only lowercase letters and digits, with single hyphens between them. Use "skill rename".',
      'Agent Skills 规范要求名称只含小写字母、数字及其间的单个连字符。请使用 "skill rename" 重命名。',
    );
    return [
      ...(name && /[^a-z\d-]|^-|--|-$/.test(name) ? fault(SKILL.name, badName) : tooLong(SKILL.name, LONGEST_NAME)),
      ...tooLong(SKILL.description, LONGEST_DESCRIPTION),
    ];
  },
};
