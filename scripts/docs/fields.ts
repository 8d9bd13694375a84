import { isRecord } from '../../server/engine/base/data.ts';
import { bundledSchema } from '../../server/engine/schema/bundled.ts';
import { fieldAt, fieldsOf, type SchemaField } from '../../server/engine/schema/fields.ts';
import type { FileSchema, ReferenceKind } from '../../server/engine/schema/file-schema.ts';
import { SCHEMA_KINDS, type SchemaKind, KINDS } from '../../server/engine/base/kinds.ts';
import type { YamlPath } from '../../server/engine/syntax/yaml/tree.ts';
import { mainFileOf } from '../../server/engine/model/layout.ts';

const TITLES: Partial<Record<SchemaKind, string>> = { mcp: 'MCP server', retrieval: 'Knowledge', settings: 'Settings' };

function referenceName(kind: ReferenceKind): string {
  return kind === 'tool' || kind === 'output' ? `${kind} name` : `${KINDS[kind].label} id`;
}

const TYPE_NAMES = new Map([
  ['string', 'text'],
  ['object', 'map'],
]);

const ANY_NAME = '<name>';

const INTRODUCTION = `# Field reference

<!-- Generated from schemas/ by \`npm run docs\`. Do not edit. -->

Every key of every file that a schema checks. TrisMind's own field references are not public, so these fields are inferred from its manual, and an unknown key is only a warning. A key with no value counts as absent. \`trismind-lsp schema KIND\` prints a schema.`;

const OWN_SCHEMA = `## Using your own schema

Save a bundled schema with \`trismind-lsp schema node > schemas/node.json\`, edit it, and name it in \`.trismind-lsp.yaml\`:

\`\`\`yaml
schemas:
  node: schemas/node.json
\`\`\`

It replaces the bundled schema for checking. It may be draft-07, 2019-09 or 2020-12, and must be one file: a \`$ref\` to a URL or another file gives \`schema-invalid\`. \`format\` is not checked. An unknown key stays a warning, even under \`additionalProperties: false\`.

| Annotation | Meaning |
|---|---|
| \`x-trismind-ref\` | The string names an \`ability\`, \`node\`, \`skill\`, \`tool\`, \`knowledge\` or \`output\`, and is checked, completed, renamed and deleted as a reference. The bundled reference places always apply as well. |
| \`x-trismind-unknown-keys\` | Which unknown keys of a map get a warning: \`report\` (all), \`near-miss\` (likely misspellings; the default) or \`ignore\` (none). |
| \`x-trismind-description-zh\` | The \`description\` in Chinese. |
| \`enumDescriptions\`, \`x-trismind-enum-descriptions-zh\` | A description for each value of \`enum\`, in English and in Chinese. |`;

/** The Markdown of `docs/fields.md`. */
export function fieldReference(): string {
  return `${[INTRODUCTION, ...SCHEMA_KINDS.flatMap(section), OWN_SCHEMA].join('\n\n')}\n`;
}

function section(kind: SchemaKind): string[] {
  const schema = bundledSchema(kind);
  const title = TITLES[kind] ?? KINDS[kind].label;
  const file = mainFileOf({ kind, id: kind === 'node' ? '<ability>/<id>' : '<id>' });
  const heading = [`## ${title}`, `\`${file}\`, schema \`${kind}\`. ${fieldAt(schema, [], {})?.description ?? ''}`];
  if (kind !== 'mcp') return [...heading, table(rowsBelow(schema, [], {}))];

  const remote = rowsBelow(schema, [], { type: 'remote' });
  const local = rowsBelow(schema, [], { type: 'local' });
  return [
    ...heading,
    table(remote.filter((row) => local.includes(row))),
    'With `type: remote`:',
    table(remote.filter((row) => !local.includes(row))),
    'With `type: local`:',
    table(local.filter((row) => !remote.includes(row))),
  ];
}

function table(rows: readonly string[]): string {
  return ['| Key | Value | Description | Example |', '|---|---|---|---|', ...rows].join('\n');
}

function rowsBelow(schema: FileSchema, path: YamlPath, data: unknown): string[] {
  const fields = fieldsOf(schema, path, data);
  const [first] = fields;
  if (!first) {
    const step = fieldAt(schema, path, data)?.isList ? 0 : ANY_NAME;
    return fieldAt(schema, [...path, step], data) ? rowsBelow(schema, [...path, step], data) : [];
  }
  if (schema.kind === 'settings' && path.at(-1) === 'rules') {
    const description = 'The level of the rule with this code.';
    return [row([...path, '<code>'], { ...first, description, default: undefined }, undefined)];
  }
  return fields.flatMap((field) => {
    const at = [...path, field.name];
    const below = rowsBelow(schema, at, data);
    // The rows below are example enough.
    return [
      row(at, below.length > 0 ? { ...field, examples: [] } : field, fieldAt(schema, [...at, 0], data)),
      ...below,
    ];
  });
}

function row(path: YamlPath, field: SchemaField, item: SchemaField | undefined): string {
  const key = path.map((step) => (typeof step === 'number' ? '[]' : `.${step}`)).join('');
  const value = field.isList && item ? `list of ${valueName(item)}` : valueName(field);
  const notes = [field.required && '**required**', field.default !== undefined && `default ${code(field.default)}`];
  const cells = [
    code(key.slice(1)),
    [value, ...notes].filter(Boolean).join('; '),
    field.description ?? '',
    field.examples.map(code).join(', '),
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function valueName({ values, reference, types }: SchemaField): string {
  if (values.length > 0) return values.map(({ value }) => code(value)).join(', ');
  if (reference) return referenceName(reference);
  return types.map((type) => TYPE_NAMES.get(type) ?? type).join(' or ') || 'any';
}

function code(value: unknown): string {
  return `\`${typeof value === 'string' ? value : flowYaml(value)}\``;
}

function flowYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowYaml).join(', ')}]`;
  if (!isRecord(value)) return typeof value === 'string' && /^\w[\w./-]*$/.test(value) ? value : JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${key}: ${flowYaml(inner)}`);
  return `{ ${pairs.join(', ')} }`;
}
