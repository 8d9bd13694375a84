import { nameOf, plural, type ScaffoldedKind, t, UsageError } from '../../../server/engine/api/base.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import type { Field } from '../../terminal/layout.ts';
import { type ChangeFlags, doneLines, previewLines } from '../manage/change.ts';

export interface MoveFlags extends ChangeFlags {
  readonly to?: string;
}

export function printMove(context: Context, ids: string[], flags: MoveFlags): Promise<ResultOf<'move'>> {
  const { to, force } = flags;
  if (to === undefined) throw new UsageError('usage', t('Name the Ability with --to.', '请用 --to 指定 Ability。'));
  return printWrite(context, 'move', { ids, to, force }, flags, {
    confirm: (plan) => ({
      title: t('Move node', '移动 node'),
      lines: previewLines(
        `${plan.nodes.map(({ id }) => nameOf(id)).join(', ')} → ${to}`,
        plan,
        plan.moved.map(({ from }): Field => [t('from', '原路径'), `${from}/`]),
      ),
      action: t('Move', '移动'),
    }),
    done(result) {
      const { length } = result.nodes;
      const heading = t(`successfully moved ${plural(length, 'node')} to ${to}`, `已将 ${length} 个 node 移到 ${to}`);
      const paths = result.nodes.map(({ path }): Field => [t('path', '路径'), `${path}/`]);
      return doneLines(context, heading, result, paths);
    },
  });
}

export function printCopy(
  context: Context,
  kind: ScaffoldedKind,
  id: string,
  newId: string,
  flags: WriteFlags,
): Promise<ResultOf<'copy'>> {
  return printWrite(context, 'copy', { kind, id, newId }, flags, {
    done(result) {
      const copy = result.newId;
      const heading = t(`successfully copied ${kind} ${id} to ${copy}`, `已将 ${kind} ${id} 复制为 ${copy}`);
      return doneLines(context, heading, result, [[t('path', '路径'), `${result.path}/`]]);
    },
  });
}
