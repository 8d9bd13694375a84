import { resolve } from 'node:path';
import { plural, t } from '../../server/engine/api/base.ts';
import { requireFolderPlace, write } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { printWriteResult, type WriteFlags } from '../render/write.ts';
import { fields } from '../terminal/layout.ts';
import { bold, cyan, green } from '../terminal/style.ts';

export interface InitOptions extends WriteFlags {
  readonly example?: boolean;
}

export async function init(context: Context, folder: string | undefined, options: InitOptions): Promise<void> {
  const root = resolve(context.cwd, folder ?? '.');
  requireFolderPlace(root);
  const { example, dryRun } = options;
  const result = await write(root, 'init', { example }, { ...context.host, dryRun });
  const { columns } = context.out;
  const count = result.created.length;
  const goThere = folder === undefined || root === context.cwd ? [] : [`  ${cyan(`cd ${asShellWord(folder)}`)}`];
  const next = [
    ['trismind-lsp validate', t('check the project', '校验项目')],
    ['trismind-lsp ability list', t('see what the agent can do', '查看 Agent 的 Ability')],
    ['trismind-lsp', t('manage it interactively', '进入交互式管理界面')],
  ] as const;
  printWriteResult(context, result, options, () => [
    green(t(`successfully created project (${plural(count, 'file')})`, `已创建项目（${count} 个文件）`)),
    ...fields([['path', root]]),
    '',
    bold(t('Next:', '下一步：')),
    ...goThere,
    ...fields(
      next.map(([command, purpose]) => [cyan(command), purpose]),
      columns,
      '  ',
    ),
  ]);
}

function asShellWord(word: string): string {
  if (/^[\p{L}\p{N}_./:-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
