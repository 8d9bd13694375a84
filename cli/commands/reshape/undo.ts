import { plural, t, UsageError } from '../../../server/engine/api/base.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { printQuery } from '../../run-query.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { table } from '../../terminal/layout.ts';
import { doneLines, pathFields, previewLines } from '../manage/change.ts';

const MODES = ['list', 'skip', 'clear', 'clearAll', 'off', 'on'] as const;

export type UndoFlags = WriteFlags & Partial<Record<(typeof MODES)[number], boolean>>;

export async function printUndo(context: Context, undoId: string | undefined, flags: UndoFlags): Promise<void> {
  const mode = MODES.find((name) => flags[name]);
  if (mode !== undefined && undoId !== undefined)
    throw new UsageError('usage', t('An id goes only with "undo" itself.', '只有执行撤销时才能指定 id。'));
  if (mode === 'list') await printQuery(context, 'history.list', {}, flags, (writes) => historyLines(context, writes));
  else if (mode === 'on' || mode === 'off') {
    await printQuery(context, 'history.turn', { on: mode === 'on' }, flags, ({ on }) => [
      on
        ? t('The undo history is on.', '撤销历史已开启。')
        : mode === 'on'
          ? t('The undo history stays off while TRISMIND_UNDO says so.', 'TRISMIND_UNDO 仍在关闭撤销历史。')
          : t('The undo history is cleared, and off.', '撤销历史已清空并关闭。'),
    ]);
  } else if (mode !== undefined) {
    const what = ({ skip: 'last', clear: 'project', clearAll: 'all' } as const)[mode];
    await printQuery(context, 'history.forget', { what }, flags, ({ forgotten }) => [
      t(
        `Forgot ${plural(forgotten, 'write')}. No file of the project changed.`,
        `已移除 ${forgotten} 条记录，项目文件未改动。`,
      ),
    ]);
  } else {
    await printWrite(context, 'undo', { undoId }, flags, {
      confirm: (plan) => ({
        title: t('Undo', '撤销'),
        lines: previewLines(plan.undone.title, plan, [
          [t('written', '写入时间'), localTime(plan.undone.time)],
          ...pathFields(plan),
        ]),
        action: t('Undo', '撤销'),
      }),
      done(result) {
        const { title } = result.undone;
        return doneLines(context, t(`successfully undid: ${title}`, `已撤销：${title}`), result, pathFields(result));
      },
    });
  }
}

function historyLines({ out }: Context, writes: ResultOf<'history.list'>): string[] {
  const rows = writes.map(({ undoId, time, title, kept }) => [
    undoId,
    localTime(time),
    title + (kept ? '' : t(' (cannot be undone)', '（无法撤销）')),
  ]);
  return table(['ID', t('TIME', '时间'), t('WRITE', '写入')], rows, out.columns);
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}
