import { t } from '../../../server/engine/api/base.ts';
import type { ShellCommand } from '../command.ts';

/** A whole `add` line runs at once, as in the manual's transcripts, unless it would copy this many files. */
const MANY_COPIES = 100;

const questions = (): Promise<typeof import('../questions.ts')> => import('../questions.ts');

export const KNOWLEDGE_COMMANDS: readonly ShellCommand[] = [
  {
    name: 'add',
    args: '[name] [path]',
    summary: () => t('copy a relative path in, or register an absolute one', '复制相对路径的源，或原地引用绝对路径'),
    like: 'knowledge add',
    completes: ['nothing', 'path'],
    async run({ context, args, flags }) {
      const title = t('Add Knowledge', '添加 Knowledge');
      const id = args[0] ?? (await (await questions()).askFreeName(context, 'knowledge', title));
      const path = args[1] ?? (await (await questions()).askPath(context, `${title} ${id}`));
      const { addKnowledge, confirmKnowledge } = await import('../../commands/knowledge/add.ts');
      const fromCopies = args[1] === undefined ? 0 : MANY_COPIES;
      if (context.interactive && !flags.dryRun) await confirmKnowledge(context, id, path, fromCopies);
      await addKnowledge(context, id, path, flags);
    },
  },
  {
    name: 'preview',
    args: '<name>',
    summary: () => t('show what it holds, or search it with --query', '展示代表性片段，或用 --query 检索'),
    like: 'knowledge preview',
    completes: ['id'],
    run: async ({ context, args: [id = ''], flags }) =>
      (await import('../../commands/knowledge/preview.ts')).previewKnowledge(context, id, flags),
  },
];
