import { MEMBER_KINDS, type MemberKind, type ScaffoldedKind, t, UsageError } from '../../../server/engine/api/base.ts';
import { abilityOf } from '../../../server/engine/api/index.ts';
import type { ShellCommand } from '../command.ts';
import { TITLES } from '../place.ts';

const moves = (): Promise<typeof import('../../commands/reshape/move.ts')> => import('../../commands/reshape/move.ts');

export const moveCurrent: ShellCommand = {
  name: 'move',
  args: '[node...]',
  summary: () =>
    t('move this Node, and those named, to the Ability after --to', '把当前及指定的 Node 移到 --to 指定的 Ability'),
  like: 'node move',
  completes: ['node'],
  async run({ context, place, args, flags, goTo }) {
    const others = args.map((name) => (name.includes('/') ? name : `${abilityOf(place.id)}/${name}`));
    const { nodes } = await (await moves()).printMove(context, [place.id, ...others], flags);
    if (!flags.dryRun) goTo({ kind: 'node', id: nodes.find(({ id }) => id === place.id)?.newId ?? place.id });
  },
};

/** At the prompt of an Ability or Node, it is the current one that is copied. */
export function copy(kind: ScaffoldedKind): ShellCommand {
  const isEntered = kind === 'ability' || kind === 'node';
  return {
    name: 'copy',
    args: isEntered ? '<new>' : '<name> <new>',
    summary: () =>
      isEntered
        ? t(`copy this ${TITLES[kind]} under a new id`, `以新的 id 复制当前 ${TITLES[kind]}`)
        : t('copy one under a new id', '以新的 id 复制'),
    like: `${kind} copy`,
    completes: isEntered ? [] : ['id'],
    async run({ context, place, args, flags }) {
      const [id = '', newId = ''] = isEntered ? [place.id, ...args] : args;
      await (await moves()).printCopy(context, kind, id, newId, flags);
    },
  };
}

const undo: ShellCommand = {
  name: 'undo',
  args: '[undo-id]',
  summary: () => t('take back the last write', '撤销上一次写入'),
  like: 'undo',
  run: async ({ context, args, flags }) =>
    (await import('../../commands/reshape/undo.ts')).printUndo(context, args[0], flags),
};

const members = (): Promise<typeof import('../../commands/reshape/members.ts')> =>
  import('../../commands/reshape/members.ts');

/** At a Node's prompt, a bare name is one of its own inputs or outputs. */
function renameMember(kind: MemberKind): ShellCommand {
  return {
    name: kind,
    args: '<rename> <id> <new>',
    summary: () =>
      t(
        `"${kind} rename ID NEW" renames one, and every use of it`,
        `"${kind} rename ID NEW"：重命名并同步修改所有引用`,
      ),
    like: `${kind} rename`,
    async run({ context, place, args: [verb, id = '', newId = ''], flags }) {
      if (verb !== 'rename')
        throw new UsageError('usage', t(`Usage: ${kind} rename ID NEW`, `用法：${kind} rename ID NEW`));
      const isOwn = kind !== 'variable' && place.kind === 'node' && !id.includes('/');
      await (await members()).printMemberRename(context, kind, isOwn ? `${place.id}.${id}` : id, newId, flags);
    },
  };
}

/** At every prompt. */
export const RESHAPING: readonly ShellCommand[] = [
  {
    name: 'references',
    args: '<kind> <id>',
    summary: () => t('list every place that names something', '列出引用某个对象的所有位置'),
    like: 'references',
    completes: ['kind', 'id'],
    run: async ({ context, args: [kind = '', id = ''], flags }) =>
      (await members()).printReferences(context, kind, id, flags),
  },
  ...MEMBER_KINDS.map(renameMember),
  {
    name: 'apply',
    args: '<file>',
    summary: () => t('make the steps in a file as one write', '把文件中的多个步骤作为一次写入执行'),
    like: 'apply',
    completes: ['path'],
    async run({ context, args: [file = ''], flags }) {
      if (file === '-')
        throw new UsageError(
          'usage',
          t("The shell's input is its commands. Name a file.", 'Shell 的输入用于读取命令，请指定一个文件。'),
        );
      await (await import('../../commands/reshape/apply.ts')).printApply(context, file, flags);
    },
  },
  undo,
];
