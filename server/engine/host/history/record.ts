/** Keeps the history in step with a commit. Whatever goes wrong here is a notice, and never stops the write. */
import type { Change, Notice, WriteSummary } from '../../base/change.ts';
import { t } from '../../base/language.ts';
import { errorMessage } from '../../base/refusal.ts';
import type { PlannedStep } from '../transaction/steps.ts';
import { type Entry, type History, HISTORY_LIMITS } from './history.ts';
import { bytesLostBy, reversalOf } from './reversal.ts';

export interface PlannedWrite {
  readonly title: string;
  readonly change: Change;
  readonly steps: readonly PlannedStep[];
  readonly summary: Omit<WriteSummary, 'notices'>;
  /** The id of the write that this one takes back. */
  readonly undoes?: string;
}

function isTooLarge({ root }: History, { change, steps }: PlannedWrite): boolean {
  return bytesLostBy(root, change, steps) > HISTORY_LIMITS.bytesOfOneWrite;
}

/** What the user must know before they confirm. */
export function historyNotices(history: History, write: PlannedWrite): Notice[] {
  if (write.undoes !== undefined || !history.isOn || !isTooLarge(history, write)) return [];
  const limit = HISTORY_LIMITS.bytesOfOneWrite / 1024 / 1024;
  const message = t(
    `This cannot be undone: it removes more than the ${limit} MiB that the history keeps of one write.`,
    `此操作无法撤销：它移除的内容太大，历史记录对每次写入最多保留 ${limit} MiB。`,
  );
  return [{ code: 'undo-too-large', message }];
}

/** An entry is pending for as long as `commit` runs, so that a kill at any point leaves the history true. */
export async function commitWithHistory(
  history: History,
  write: PlannedWrite,
  commit: () => Promise<void>,
): Promise<{ undoId?: string; notices: Notice[] }> {
  const notices: Notice[] = [];
  const attempt = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch (error) {
      notices[0] ??= notUpdated(history, error);
      return undefined;
    }
  };
  const isUndo = write.undoes !== undefined;
  const isRecorded = history.isOn && write.steps.length > 0;
  const isKept = isRecorded && !isUndo && attempt(() => !isTooLarge(history, write)) === true;
  const pending = isRecorded ? attempt(() => begin(history, write, isKept)) : undefined;
  const end = (stands: boolean): void => {
    if (pending) attempt(() => (stands ? history.mark(pending, false) : history.remove(pending)));
  };
  try {
    await commit();
  } catch (error) {
    end(isUndo);
    throw error;
  }
  end(!isUndo);
  if (pending) attempt(() => history.prune());
  return { ...(pending && isKept ? { undoId: pending.id } : {}), notices };
}

function begin(history: History, write: PlannedWrite, kept: boolean): Entry | undefined {
  const { title, change, steps, summary, undoes } = write;
  history.settle();
  if (undoes !== undefined) {
    const entry = history.ofProject().find(({ id }) => id === undoes);
    return entry && history.mark(entry, true);
  }
  const { created, updated, deleted, moved } = summary;
  const files = { created: created.length, updated: updated.length, deleted: deleted.length, moved: moved.length };
  return history.add({ title, files, kept }, kept ? reversalOf(history.root, change, steps) : undefined);
}

function notUpdated({ folder }: History, error: unknown): Notice {
  const cause = errorMessage(error);
  const message = t(
    `The undo history in ${folder} could not be written, so "undo" does not know of this write: ${cause}`,
    `无法写入 ${folder} 中的撤销历史，因此 "undo" 不会知道这次写入：${cause}`,
  );
  return { code: 'history-not-written', message };
}
