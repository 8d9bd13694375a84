import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { isAbsolutePath, plural, t } from '../../../server/engine/api/base.ts';
import { findRoot, RETRIEVAL_FILE } from '../../../server/engine/api/index.ts';
import { type AddedKnowledge, write } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { Cancelled } from '../../failure.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { fields } from '../../terminal/layout.ts';
import { bold, green } from '../../terminal/style.ts';

export async function addKnowledge(context: Context, id: string, path: string, flags: WriteFlags = {}): Promise<void> {
  await printWrite(context, 'knowledge.add', { id, path: fromRoot(context.cwd, path) }, flags, {
    done: (added) => addedLines(id, added, context.out.columns),
  });
}

/** Shows what `addKnowledge` would do, if it would copy `fromCopies` files or more, and throws unless the user agrees. */
export async function confirmKnowledge(context: Context, id: string, path: string, fromCopies = 0): Promise<void> {
  const { root } = await context.project();
  const input = { id, path: fromRoot(context.cwd, path) };
  const plan = await write(root, 'knowledge.add', input, { ...context.host, dryRun: true });
  if ((plan.copied ? plan.files : 0) < fromCopies) return;
  const mode = plan.copied
    ? t(`copy to ${plan.source}/`, `复制到 ${plan.source}/`)
    : t('register in place (no copy)', '原地引用（不复制）');
  const facts = fields([
    [t('source', '来源'), path],
    [t('files', '文件数'), plan.files],
    [t('mode', '方式'), mode],
  ]);
  const { askConfirm } = await import('../../terminal/questions.ts');
  const title = t('Add Knowledge', '添加 Knowledge');
  const agreed = await askConfirm({ title, lines: [bold(id), ...facts], action: t('Add', '添加'), isHarmless: true });
  if (!agreed) throw new Cancelled();
}

/** The manual's paths start at the root, but in a subfolder the user's shell completes them from there. */
function fromRoot(cwd: string, path: string): string {
  // The interactive prompt and Windows' shells leave `~` as it is.
  if (/^~[\\/]/.test(path)) return join(homedir(), path.slice(2));
  if (path === '' || isAbsolutePath(path) || !existsSync(join(cwd, path))) return path;
  const folder = relative(findRoot(cwd) ?? cwd, cwd);
  return folder === '' ? path : `${folder}/${path}`;
}

function addedLines(id: string, { source, files, copied }: AddedKnowledge, columns: number): string[] {
  const mode = copied
    ? t(`copied ${plural(files, 'file')}`, `已复制 ${files} 个文件`)
    : t('registered in place (not copied)', '原地引用（未复制）');
  return [
    `${green('✓')} ${t(`added Knowledge ${id}`, `已添加 Knowledge ${id}`)}`,
    ...fields(
      [
        [t('source', '来源'), source],
        [t('files', '文件数'), files],
        [t('mode', '方式'), mode],
        [t('config', '配置'), RETRIEVAL_FILE],
      ],
      columns,
      '  ',
    ),
  ];
}
