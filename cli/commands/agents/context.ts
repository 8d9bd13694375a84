import { groupBy, plural, t } from '../../../server/engine/api/base.ts';
import { POLICY_FILE } from '../../../server/engine/api/index.ts';
import { DEFAULT_BUDGET, query, type WorkContext } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import type { JsonOptions } from '../../run-query.ts';
import { hanging, table } from '../../terminal/layout.ts';
import { bold, cyan, dim, red, yellow } from '../../terminal/style.ts';
import { inlineLines } from './inline.ts';

export interface ContextOptions extends JsonOptions {
  readonly jsonl?: boolean;
  readonly inline?: boolean;
  /** Implies `inline`. */
  readonly budget?: number;
}

export async function printContext(context: Context, id: string, options: ContextOptions = {}): Promise<void> {
  const { out, err } = context;
  const { budget, inline = budget !== undefined } = options;
  const project = await context.project();
  const input = {
    id,
    budget,
    inline: inline && Boolean(options.json || options.jsonl),
  };
  const result = await query(project, 'context', input, context.host);
  if (options.json) return out.json(result);
  if (options.jsonl) {
    for (const { file, reason, text, leftOut } of result.files) out.json({ file, reason, text, leftOut }, 0);
    err.print(missingLines(result, err.columns));
  } else if (inline) {
    const { lines, overflow } = inlineLines(project, result.files, budget ?? DEFAULT_BUDGET);
    out.print(lines);
    err.print([...overflow, ...missingLines(result, err.columns)]);
  } else
    out.print([
      ...fileLines(result, out.columns),
      ...controlLines(result, out.columns),
      ...missingLines(result, out.columns),
    ]);
}

function fileLines({ files }: WorkContext, columns: number): string[] {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const width = String(total).length;
  const groups = [...groupBy(files, ({ reason }) => reason)].flatMap(([reason, group]) => [
    ...hanging('', bold(reason), columns),
    ...group.map(({ file, size }) => `  ${dim(`${String(size).padStart(width)} B`)}  ${cyan(file)}`),
  ]);
  const count = files.length;
  return [
    ...groups,
    '',
    dim(t(`${plural(count, 'file')}, ${plural(total, 'byte')}`, `${count} 个文件，${total} 字节`)),
  ];
}

function controlLines({ controls }: WorkContext, columns: number): string[] {
  if (controls.length === 0) return [];
  const rows = controls.map(({ tool, control, line }) => [
    tool,
    control,
    line === undefined ? t('the default', '默认值') : `${POLICY_FILE}:${line}`,
  ]);
  const note = t(
    "The order in which the Policy's entries apply is assumed: the manual gives none.",
    'Policy 各条目的生效顺序是假定的，手册没有规定。',
  );
  const headers = [t('tool', '工具'), t('control', '控制方式'), t('decided by', '依据')];
  const caveats = controls.flatMap(({ tool, caveat }) => (caveat ? yellow(`${tool}: ${caveat}`) : []));
  return [
    '',
    ...table(headers, rows, columns),
    ...[...caveats, dim(note)].flatMap((text) => hanging('  ', text, columns)),
  ];
}

function missingLines({ missing }: WorkContext, columns: number): string[] {
  if (missing.length === 0) return [];
  const lines = missing.flatMap(({ kind, id, file, line }) =>
    hanging('  ', `${kind} ${red(id)}  ${file === undefined ? '' : dim(`${file}:${line}`)}`, columns),
  );
  return ['', bold(t('Missing', '不存在')), ...lines];
}
