import { isRecord, listAt, recordAt, stringAt, t, valueAt } from '../../../server/engine/api/base.ts';
import type { Context } from '../../context.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { fields, none, table } from '../../terminal/layout.ts';
import { bold, dim } from '../../terminal/style.ts';

/** Below this, `--json` has the rest. */
const SHOWN_DEPTH = 4;

export async function showToolSchema(
  context: Context,
  id: string,
  tool: string,
  flags: JsonOptions = {},
): Promise<void> {
  const { columns } = context.out;
  await printQuery(context, 'mcp.schema', { id, tool }, flags, (result) => [
    bold(`${result.id}/${result.name}`),
    ...fields(
      [
        [t('description', '说明'), result.description ?? '-'],
        [t('enabled', '已启用'), yesOrNo(result.enabled)],
        [t('permissions', '权限'), result.permissions.join(', ') || '-'],
      ],
      columns,
      '  ',
    ),
    '',
    bold('input_schema'),
    ...schemaLines(result.input_schema, columns),
    '',
    bold('output_schema'),
    ...schemaLines(result.output_schema, columns),
  ]);
}

function schemaLines(schema: unknown, columns: number): string[] {
  if (!isRecord(schema)) return [`  ${dim(t('(not declared)', '（未声明）'))}`];
  const rows = rowsOf(schema, schema, '', 0);
  if (rows.length === 0) return [`  ${typeOf(schema, schema) === 'object' ? none() : typeOf(schema, schema)}`];
  const headers = [t('field', '字段'), t('type', '类型'), t('required', '必填'), t('description', '说明')];
  return table(headers, rows, columns);
}

function rowsOf(schema: unknown, whole: unknown, prefix: string, depth: number): string[][] {
  const required = new Set(listAt(schema, 'required'));
  return Object.entries(recordAt(schema, 'properties')).flatMap(([name, written]) => {
    const field = followed(written, whole);
    const fallback = valueAt(field, ['default']);
    const note =
      fallback === undefined
        ? ''
        : t(`(default: ${JSON.stringify(fallback)})`, `（默认：${JSON.stringify(fallback)}）`);
    const description = [stringAt(written, 'description') ?? stringAt(field, 'description'), note]
      .filter(Boolean)
      .join(' ');
    const row = [prefix + name, typeOf(field, whole), yesOrNo(required.has(name)), description];
    // What a `$ref` names is opened only at the top, because it may name itself many times over.
    const open = (inner: unknown): unknown => (depth === 0 ? followed(inner, whole) : inner);
    if (depth >= SHOWN_DEPTH) return [row];
    return [
      row,
      ...rowsOf(open(written), whole, `${prefix}${name}.`, depth + 1),
      ...rowsOf(open(valueAt(open(written), ['items'])), whole, `${prefix}${name}[].`, depth + 1),
    ];
  });
}

/** What a `$ref` into the same schema names. */
function followed(schema: unknown, whole: unknown): unknown {
  const reference = stringAt(schema, '$ref');
  return (reference?.startsWith('#/') && valueAt(whole, reference.slice(2).split('/'))) || schema;
}

function typeOf(written: unknown, whole: unknown, depth = 0): string {
  const schema = followed(written, whole);
  const constant = valueAt(schema, ['const']);
  const values = constant === undefined ? listAt(schema, 'enum') : [constant];
  if (values.length > 0) return values.map((value) => JSON.stringify(value)).join(' | ');
  const branches = [...listAt(schema, 'anyOf'), ...listAt(schema, 'oneOf')];
  if (branches.length > 0 && depth < 2)
    return [...new Set(branches.map((branch) => typeOf(branch, whole, depth + 1)))].join(' | ');
  const type = stringAt(schema, 'type') ?? listAt(schema, 'type').join(' | ');
  const items = valueAt(schema, ['items']);
  if (type !== 'array' || !isRecord(items) || depth >= 2) return type || 'any';
  const item = typeOf(items, whole, depth + 1);
  return item.includes(' | ') ? `(${item})[]` : `${item}[]`;
}

function yesOrNo(value: boolean): string {
  return value ? t('yes', '是') : t('no', '否');
}
