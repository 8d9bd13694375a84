import { plural, t } from '../../server/engine/api/base.ts';
import { type FixedProject, write, type WriteResult } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../project.ts';
import { noticeLines, printDiff } from '../render/write.ts';
import { bold, cyan, dim } from '../terminal/style.ts';

export interface FixOptions {
  readonly targets: readonly string[];
  /** What a target that is a path is relative to. */
  readonly cwd: string | undefined;
  readonly dryRun: boolean;
  /** Under any format but `tree` and `text`, stdout belongs to the report. */
  readonly format: 'tree' | 'text' | 'json' | 'sarif' | 'github';
}

/**
 * Applies the fixes that have one right answer, and lists them. `validate --fix` then opens the project afresh.
 * Under `json` nothing is printed: the result belongs beside the report's own fields.
 */
export async function fixProject(
  context: Context,
  { targets, cwd, dryRun, format }: FixOptions,
): Promise<WriteResult<FixedProject>> {
  const root = requireRoot(context.cwd);
  const result = await write(root, 'fixAll', { targets: [...targets], cwd: cwd ?? null }, { ...context.host, dryRun });
  if (format === 'json') return result;
  const output = format === 'tree' || format === 'text' ? context.out : context.err;
  if (dryRun) printDiff(output, result.diff);
  const lines = result.fixes.map(({ file, line, column, title, code }) => {
    const place = code === 'file-missing' ? file : `${file}:${line}:${column}`;
    return `  ${cyan(place)}  ${title}  ${dim(code)}`;
  });
  // In `text`, a tool would take a fix's line for a diagnostic.
  const listing = format === 'tree' ? context.out : context.err;
  listing.print([bold(headline(lines.length, dryRun)), ...lines, ...noticeLines(result.notices), '']);
  return result;
}

function headline(count: number, dryRun: boolean): string {
  if (count === 0) return t('Nothing to fix automatically.', '没有可以自动修复的问题。');
  return dryRun
    ? t(
        `Would fix ${plural(count, 'problem')} (dry run: nothing was written):`,
        `可以修复 ${count} 个问题（试运行：未写入任何文件）：`,
      )
    : t(`Fixed ${plural(count, 'problem')}:`, `已修复 ${count} 个问题：`);
}
