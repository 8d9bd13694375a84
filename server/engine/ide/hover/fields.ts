import { t } from '../../base/language.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { templateGlobalsOf } from '../../model/settings.ts';
import type { SchemaField } from '../../schema/fields.ts';
import { type Block, type Inline, inlinesOf, prose } from './markup.ts';
import type { ScopeRoot } from '../../model/prompt-scope.ts';
import { NODE, CONFIG } from '../../model/fields.ts';

const MAX_VALUES = 20;

const codeOf = (value: unknown): Inline => ({ code: typeof value === 'string' ? value : JSON.stringify(value) });

export function typeOfField({ types }: SchemaField): string {
  return types.length === 0 ? t('any value', '任意值') : types.join(' | ');
}

/** What a schema says of a field, but for its name and type. */
export function describeField({ description, values, default: fallback }: SchemaField): Block[] {
  const list = values
    .slice(0, MAX_VALUES)
    .map(({ value, description: meaning }) => [
      codeOf(value),
      ...(meaning ? [t(': ', '：'), ...inlinesOf(meaning)] : []),
    ]);
  const rest = values.length - list.length;
  if (rest > 0) list.push([t(`and ${rest} more`, `另有 ${rest} 个`)]);
  return [
    ...prose(description),
    ...(list.length > 0 ? [{ list }] : []),
    ...(fallback === undefined ? [] : [{ line: [t('Default: ', '默认值：'), codeOf(fallback)] }]),
  ];
}

export function fieldHover(field: SchemaField): Block[] {
  const required = field.required ? t(', required', '，必填') : '';
  return [
    { line: [{ code: field.name }, `${t(': ', '：')}${typeOfField(field)}${required}`] },
    ...describeField(field),
  ];
}

/** The meaning of one of a field's allowed values. */
export function valueHover(field: SchemaField, value: unknown): Block[] {
  const description = field.values.find((allowed) => allowed.value === value)?.description;
  return description ? [{ line: [codeOf(value)] }, ...prose(description)] : [];
}

/** What a prompt finds under a name. */
export function describeRoots(project: Project, roots: readonly ScopeRoot[]): Block[] {
  return roots.flatMap((root) => {
    if (root === 'abilities')
      return prose(
        t(
          'Every Ability, with its `id`, `name` and `description`.',
          '所有 Ability，各含 `id`、`name` 和 `description`。',
        ),
      );
    const field = root === 'inputs' ? NODE.inputs : CONFIG[root];
    const key = `\`${project.spellingOf(field.fileKind).nameOf(field)}\``;
    return prose(
      root === 'inputs'
        ? t(`The ${key} of this Node.`, `此 Node 的 ${key}。`)
        : t(`The ${key} of the Config.`, `Config 中的 ${key}。`),
    );
  });
}

/** A name that the project does not declare. */
export function describeGlobal(project: Project, name: string): Block[] {
  if (!templateGlobalsOf(project).includes(name)) return prose(t('Built into Jinja.', 'Jinja 内置。'));
  return prose(
    t(
      `Declared under \`template.globals\` in \`${SETTINGS_FILE}\`.`,
      `在 \`${SETTINGS_FILE}\` 的 \`template.globals\` 中声明。`,
    ),
  );
}
