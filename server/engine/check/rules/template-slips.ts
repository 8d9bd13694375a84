// What Jinja accepts, and then does not do as its writer meant.
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { variableIn } from '../../model/declarations.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { CONFIG } from '../../model/fields.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { referenceOfUse } from '../../model/readers/prompt.ts';
import { partsOf, type Reference } from '../../model/reference.ts';
import { existenceOf } from '../../model/symbols.ts';
import { DICT_METHODS, keyAccess } from '../../syntax/template/builtins.ts';
import type { PathSegment } from '../../syntax/template/uses.ts';
import { defineRule, mend } from './rule.ts';

const SYSTEM = 'prompts/system.md';

export const templateBraces = defineRule({
  code: 'template-braces',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A prompt has a declared input or variable in single or full-width braces.',
      'Prompt 把已声明的输入或变量写在了单层或全角花括号中。',
    ),
  why: () =>
    t(
      'Other frameworks fill in `{name}`, but Jinja prints it as it is. Where that is meant, put it in a `raw` block.',
      '其他框架会替换 `{name}`，但 Jinja 会原样输出。如果本意如此，请把它放进 `raw` 块。',
    ),
  ...mend(SYSTEM, (use) => `You serve users in ${use}.\n`, '{region}', '{{ variables.region }}'),
});

export const templateMethod = defineRule({
  code: 'template-method',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      "A prompt reads a key with a dot, and the key has the name of a dictionary's method, such as `items`.",
      'Prompt 用点号读取的 key 与字典的方法同名，例如 `items`。',
    ),
  why: () =>
    t(
      'After a dot, Jinja finds the method first. It prints `<built-in method …>`, and a loop over it fails.',
      '点号之后，Jinja 会先找到方法，于是输出 `<built-in method …>`，对它循环则会出错。',
    ),
  failing: { [SYSTEM]: 'Pack {{ variables.items }}.\n', 'trismind/config.yaml': exampleConfig() },
  fixed: { [SYSTEM]: 'Pack {{ variables["items"] }}.\n', 'trismind/config.yaml': exampleConfig() },
});

function exampleConfig(): string {
  return 'metadata:\n  name: guide\nvariables:\n  region: jp\n  items: a map\n';
}

export const templateFilter = defineRule({
  code: 'template-filter',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      "A filter or test is a near miss of one of Jinja's own.",
      '过滤器或测试的名称与 Jinja 内置的很接近，但并不相同。',
    ),
  why: () =>
    t(
      'Jinja stops at a name that it does not know. Any other unknown name passes, because the runtime may add its own.',
      'Jinja 遇到未知的名称会中止。其他未知名称不会被报告，因为运行时可能添加了自己的过滤器。',
    ),
  ...mend(SYSTEM, (filter) => `You serve users in {{ variables.region | ${filter} }}.\n`, 'uppper', 'upper'),
});

export const templateExtension = defineRule({
  code: 'template-extension',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A prompt uses `do`, `break`, `continue`, `trans` or `debug`, each of which needs an extension of Jinja.',
      'Prompt 使用了 `do`、`break`、`continue`、`trans` 或 `debug`，它们都需要 Jinja 扩展。',
    ),
  why: () =>
    t(
      'With its default settings Jinja does not know these tags. Turn this rule off if your runtime loads the extension.',
      '默认设置下，Jinja 不认识这些标签。如果运行时加载了相应扩展，请关闭此规则。',
    ),
  ...mend(SYSTEM, (text) => `${text}\n`, '{% trans %}Be brief.{% endtrans %}', 'Be brief.'),
});

const expressionOf = ([first = '', ...keys]: readonly string[]): string => first + keys.map(keyAccess).join('');

/** How a prompt reads each input or variable whose own name is this path. */
export function qualifiedNamesOf(project: Project, resource: Resource, path: readonly string[]): string[] {
  const scope = project.scopeOf(resource);
  const [name = ''] = path;
  const isInput =
    resource.kind === 'node' && existenceOf(project, { kind: 'input', id: `${resource.id}.${name}` }) === 'found';
  const isVariable = existenceOf(project, variableIn(CONFIG.variables, ...path)) === 'found';
  const roots = [...(isInput ? ['inputs' as const] : []), ...(isVariable ? ['variables' as const] : [])];
  return roots.map((root) => expressionOf(scope.write(root, ...path)));
}

/** `{city}`, and also `{inputs.city}`. */
export function singleBraces(
  project: Project,
  resource: Resource,
  file: string,
  braced: readonly PathSegment[],
): Diagnostic[] {
  return braced.flatMap(({ name, start, end }) => {
    const path = name.split('.');
    const use = { prefix: [], segments: path.map((step) => ({ name: step, start, end })), guarded: false };
    const { target } = referenceOfUse({ path: file, resource }, project.scopeOf(resource), use) ?? {};
    const isWhole = target && target.kind !== 'global' && existenceOf(project, target) === 'found';
    const meant = isWhole ? [expressionOf(path)] : qualifiedNamesOf(project, resource, path);
    const suggestions = meant.map((expression) => `{{ ${expression} }}`);
    const written = project.store.text(file)?.slice(start, end).replace(/\s+/g, ' ');
    const message = t(
      `Jinja prints ${written} as it is. For its value, write ${suggestions[0]}.`,
      `Jinja 会原样输出 ${written}。如需它的值，请写成 ${suggestions[0]}。`,
    );
    return meant.length > 0 ? { file, start, end, code: 'template-braces', message, suggestions } : [];
  });
}

/** `inputs.items`, where that is declared. The span takes in the dot. */
export function shadowedKey(project: Project, reference: Reference): Diagnostic | undefined {
  for (const { file, name, start, end, target } of partsOf(reference)) {
    if (!DICT_METHODS.has(name) || target.kind === 'global' || existenceOf(project, target) !== 'found') continue;
    const dot = /\.\s*$/.exec(project.store.text(file)?.slice(Math.max(0, start - 100), start) ?? '');
    if (!dot) continue;
    const message = t(
      `After a dot, ${quoted(name)} is the dictionary's method, not your value. Write ${keyAccess(name)}.`,
      `点号之后的 ${quoted(name)} 是字典的方法，而不是你的值。请写成 ${keyAccess(name)}。`,
    );
    return {
      file,
      start: start - dot[0].length,
      end,
      code: 'template-method',
      message,
      suggestions: [keyAccess(name)],
    };
  }
  return undefined;
}
