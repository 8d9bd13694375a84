import { once } from 'node:events';
import { plural, Refusal, t, type WriteSummary } from '../../engine/api/base.ts';
import { editsOnDisk } from '../disk-client.ts';
import type { Session } from '../session.ts';

/** A message box has room for little. `dryRun` gives the whole plan. */
const LINES_SHOWN = 8;

/** Returns only if the user agrees to the plan. `agree` is the button that says so. */
export async function confirmPlan(
  { connection, client }: Session,
  [heading, agree]: readonly [string, string],
  plan: WriteSummary,
  signal: AbortSignal,
): Promise<void> {
  // A coding agent answers the question with nothing, which would read as a person's no.
  if (editsOnDisk(client)) throw cannotAsk();
  signal.throwIfAborted();
  const question = connection.window.showWarningMessage(
    previewOf(heading, plan),
    { title: t('Cancel', '取消') },
    { title: agree },
  );
  const chosen = await Promise.race([
    question.catch(() => {
      throw cannotAsk();
    }),
    once(signal, 'abort').then(() => undefined),
  ]);
  if (chosen?.title !== agree)
    throw new Refusal('cancelled', t('Cancelled. Nothing was changed.', '已取消，未作任何更改。'));
}

function cannotAsk(): Refusal {
  return new Refusal(
    'confirmation-required',
    t(
      'This needs confirmation, and the editor cannot ask for it. Pass "confirmed": true to go ahead.',
      '此操作需要确认，但编辑器无法询问。传入 "confirmed": true 可直接执行。',
    ),
  );
}

function previewOf(heading: string, { created, deleted, moved, updated, notices }: WriteSummary): string {
  const removed = some(deleted).join(', ');
  const changed = some(updated).join(', ');
  const moves = some(moved.map(({ from, to }) => `${from} → ${to}`)).join(', ');
  const added = some(created).join(', ');
  const count = updated.length;
  return [
    heading,
    deleted.length > 0 && t(`Removes ${removed}.`, `将删除 ${removed}。`),
    moved.length > 0 && t(`Moves ${moves}.`, `将移动 ${moves}。`),
    created.length > 0 && t(`Creates ${added}.`, `将创建 ${added}。`),
    count > 0 && t(`Updates ${plural(count, 'file')}: ${changed}.`, `将更新 ${count} 个文件：${changed}。`),
    ...some(
      notices.map(({ file, line, message }) => (file ? `${file}${line ? `:${line}` : ''}: ${message}` : message)),
    ),
  ]
    .filter(Boolean)
    .join('\n');
}

function some(items: readonly string[]): readonly string[] {
  const rest = items.length - LINES_SHOWN;
  return rest > 0 ? [...items.slice(0, LINES_SHOWN), t(`and ${rest} more`, `另有 ${rest} 项`)] : items;
}
