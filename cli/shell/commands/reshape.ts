import { type ScaffoldedKind, t } from '../../../server/engine/api/base.ts';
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

export const undo: ShellCommand = {
  name: 'undo',
  args: '[undo-id]',
  summary: () => t('take back the last write', '撤销上一次写入'),
  like: 'undo',
  run: async ({ context, args, flags }) =>
    (await import('../../commands/reshape/undo.ts')).printUndo(context, args[0], flags),
};
