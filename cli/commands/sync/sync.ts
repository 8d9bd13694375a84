import { plural, t } from '../../../server/engine/api/base.ts';
import { type Setup, write, type WriteResult } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { EXIT_FAILED } from '../../failure.ts';
import { requireRoot } from '../../project.ts';
import { printWriteResult, type WriteFlags } from '../../render/write.ts';
import { green, red } from '../../terminal/style.ts';

export interface SyncOptions extends WriteFlags {
  readonly for?: string[];
  readonly hooks?: boolean;
  readonly check?: boolean;
}

/** Returns the exit code. */
export async function syncProject(context: Context, options: SyncOptions = {}): Promise<number> {
  const input = { platforms: options.for, hooks: options.hooks };
  const dryRun = options.check || options.dryRun;
  const result = await write(requireRoot(context.cwd), 'sync', input, { ...context.host, dryRun });
  printWriteResult(context, result, options, () => (options.check ? checkLines(result, options) : doneLines(result)));
  return options.check && countOf(result) > 0 ? EXIT_FAILED : 0;
}

const countOf = ({ created, updated, deleted }: WriteResult<Setup>): number =>
  created.length + updated.length + deleted.length;

function upToDate({ platforms }: Setup): string {
  const names = platforms.join(', ');
  const message =
    platforms.length === 0
      ? t('AGENTS.md is up to date', 'AGENTS.md 已是最新')
      : t(`AGENTS.md and the settings for ${names} are up to date`, `AGENTS.md 以及 ${names} 的设置已是最新`);
  return `${green('✓')} ${message}`;
}

function doneLines(result: WriteResult<Setup>): string[] {
  return [
    upToDate(result),
    ...result.created.map((file) => t(`  created  ${file}`, `  已创建  ${file}`)),
    ...result.updated.map((file) => t(`  updated  ${file}`, `  已更新  ${file}`)),
    ...result.deleted.map((file) => t(`  deleted  ${file}`, `  已删除  ${file}`)),
  ];
}

function checkLines(result: WriteResult<Setup>, options: SyncOptions): string[] {
  const count = countOf(result);
  if (count === 0) return [upToDate(result)];
  const command = `trismind-lsp sync${options.for ? ` --for ${options.for.join(',')}` : ''}${options.hooks ? ' --hooks' : ''}`;
  return [
    `${red('✗')} ${t(`${plural(count, 'file')} out of date. Run "${command}".`, `${count} 个文件已过期。请运行 "${command}"。`)}`,
    ...result.created.map((file) => t(`  missing  ${file}`, `  缺失  ${file}`)),
    ...[...result.updated, ...result.deleted].map((file) => t(`  differs  ${file}`, `  不同  ${file}`)),
  ];
}
