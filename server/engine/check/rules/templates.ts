import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { CONFIG_FILE, type Resource, SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type Reference } from '../../model/reference.ts';
import { suggestionsFor, unresolvedPart } from '../../model/resolve.ts';
import { templateGlobalsOf } from '../../model/settings.ts';
import { ABILITY_FIELDS } from '../../model/symbols.ts';
import { defineRule, mend } from './rule.ts';
import { NODE } from '../../model/fields.ts';
import { variableNameOf } from '../../model/declarations.ts';
import { qualifiedNamesOf, shadowedKey } from './template-slips.ts';
import { fragmentsOf, templateOf } from '../../model/fragments.ts';

export const templateVariable = defineRule({
  code: 'template-variable',
  level: 'error',
  origin: 'manual',
  summary: () => t('A prompt reads a variable that is not in scope.', 'Prompt 使用了不在作用域内的变量。'),
  why: () =>
    t(
      "It renders as nothing, or stops the agent. In scope are the Config's `variables` and `metadata`, a Node's `inputs`, and `abilities` in the system prompt. A use guarded by `default` or `is defined` is not reported, and `template.globals` in the settings adds names.",
      '它会被渲染为空，或导致 Agent 中止。作用域内有 Config 的 `variables` 和 `metadata`、Node 的 `inputs`，以及系统 Prompt 中的 `abilities`。受 `default` 或 `is defined` 保护的用法不会被报告；设置中的 `template.globals` 可以添加名称。',
    ),
  ...mend('prompts/system.md', (name) => `You serve users in {{ variables.${name} }}.\n`, 'regoin', 'region'),
});

/** What is wrong with one read of a prompt or of its fragment. */
export function badRead(project: Project, resource: Resource, reference: Reference): Diagnostic | undefined {
  return unknownVariable(project, resource, reference) ?? shadowedKey(project, reference);
}

/** The blocks of a template that extends another also see what that one binds. */
function isBoundByParent(project: Project, resource: Resource, { file, target }: Reference): boolean {
  const parents = fragmentsOf(project, resource).inclusions.filter(({ include }) => include.verb === 'extends');
  return (
    parents.some((parent) => parent.file === file) &&
    parents.some(({ fragment }) => fragment && templateOf(project, fragment)?.namesAtBlocks.includes(target.id))
  );
}

function unknownVariable(project: Project, resource: Resource, reference: Reference): Diagnostic | undefined {
  const part =
    reference.site.form === 'template' && reference.site.guarded ? undefined : unresolvedPart(project, reference);
  if (!part || isBoundByParent(project, resource, part)) return undefined;
  const { file, start, end, name, target } = part;
  const qualified = target.kind === 'global' && target.id === name ? qualifiedNamesOf(project, resource, [name]) : [];
  const suggestions =
    qualified.length > 0
      ? []
      : target.kind === 'global'
        ? nearMisses(name, [
            ...project.scopeOf(resource).namesAfter(target.id.split('.').slice(0, -1)),
            ...templateGlobalsOf(project),
          ])
        : suggestionsFor(project, target, name);
  const [what, advice] = describe(project, resource, part);
  return {
    file,
    start,
    end,
    code: 'template-variable',
    message: what + (didYouMean([...qualified, ...suggestions]) || advice),
    reference: part,
    suggestions,
    id: resource.id,
  };
}

function describe(project: Project, resource: Resource, { name, target }: Reference): [what: string, advice: string] {
  if (target.kind === 'variable') {
    const path = quoted(variableNameOf(project, target.id));
    return [
      t(`Unknown variable ${path}.`, `未知的变量 ${path}。`),
      t(` Add it to ${CONFIG_FILE}.`, `请在 ${CONFIG_FILE} 中添加它。`),
    ];
  }
  if (target.kind === 'input') {
    const inputs = quoted(project.spellingOf('node').nameOf(NODE.inputs));
    return [
      t(`This Node has no input ${quoted(name)}.`, `此 Node 没有输入 ${quoted(name)}。`),
      t(` Declare it under ${inputs} in node.yaml.`, `请在 node.yaml 的 ${inputs} 下声明它。`),
    ];
  }
  if (target.kind === 'ability-field') {
    const [fields, list] = [ABILITY_FIELDS.join(', '), quoted(project.scopeOf(resource).write('abilities').join('.'))];
    return [
      t(`An item of ${list} has no field ${quoted(name)}.`, `${list} 的元素没有字段 ${quoted(name)}。`),
      t(` It has ${fields}.`, `它的字段是 ${fields}。`),
    ];
  }
  const { roots, paths } = project.scopeOf(resource);
  const scope = [...new Set(roots.map((root) => paths[root].join('.')))].filter(Boolean).join(', ');
  return [
    t(`Unknown variable ${quoted(name)}.`, `未知的变量 ${quoted(name)}。`),
    t(
      ` This prompt has ${scope}; "template.globals" in ${SETTINGS_FILE} adds more.`,
      `此 Prompt 中可用的是 ${scope}；可以在 ${SETTINGS_FILE} 的 "template.globals" 中添加更多名称。`,
    ),
  ];
}
