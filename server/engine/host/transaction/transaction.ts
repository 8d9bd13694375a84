import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import { t } from '../../base/language.ts';
import { isOwnProcess } from '../../base/own-process.ts';
import { isWithin, withSlashes } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Notice } from '../../base/change.ts';
import { type CommitOptions, closeJournal, discardBackups } from './commit.ts';
import { type Disk, systemDisk } from './disk.ts';
import { hasJournal, readJournal } from './journal.ts';
import { hasStateFolder, lockHolder, WriteLock } from './lock.ts';
import { BACKUP_FOLDER, JOURNAL_FILE, STATE_FOLDER } from './paths.ts';
import { explained } from '../../edit/refusals.ts';
import { undoInterrupted } from './undo.ts';

export { commitChange } from './commit.ts';

const WRITER_WAIT_MS = 30_000;
const READER_WAIT_MS = 2_000;

export interface LockOptions extends CommitOptions {
  readonly waitMs?: number;
}

/**
 * Runs `task` as the project's only writer, on a project that no interrupted write has left half done.
 * The task gets the notices of that recovery. It must not wait for a person.
 */
export async function withWriteLock<Result>(
  root: string,
  task: (recovered: Notice[]) => Result | Promise<Result>,
  { disk = systemDisk, waitMs = WRITER_WAIT_MS, signal, onProgress }: LockOptions = {},
): Promise<Result> {
  const lock = new WriteLock(disk, root);
  try {
    await lock.acquire(waitMs, signal, () => onProgress?.(t('Waiting for another write', '正在等待另一次写入'), 0, 1));
    return await task(await recover(disk, root));
  } finally {
    lock.release();
  }
}

async function recover(disk: Disk, root: string): Promise<Notice[]> {
  leaveInnerFolder(root);
  const journal = readJournal(disk, root);
  const undone = journal && (await undoInterrupted(disk, root, journal));
  if (journal) closeJournal(disk, root, journal.steps);
  await discardBackups(disk, root);
  if (!undone) return [];
  const message = t(
    'An earlier write was interrupted, and has been undone. Run it again if you still want it.',
    '之前的一次写入被中断，现已撤销。如果仍然需要，请重新执行。',
  );
  return [{ code: 'write-undone', message }];
}

/** Windows renames no folder that is a process's current one, or holds it. A host program's folder is its own affair. */
function leaveInnerFolder(root: string): void {
  if (process.platform !== 'win32' || !isOwnProcess || !isMainThread) return;
  if (isWithin(withSlashes(root).toLowerCase(), withSlashes(process.cwd()).toLowerCase())) process.chdir(root);
}

export interface RecoveryOptions {
  /** Write nothing, not even the lock. */
  readonly reportOnly?: boolean;
  readonly disk?: Disk;
  /** How long to wait for a live writer that is in the middle of its renames. */
  readonly waitMs?: number;
}

/**
 * Undoes a write whose process died. Call it before reading a project; it is one `stat` when there is nothing to do.
 * It refuses nothing: what stops recovery comes back as a notice, and refuses only the next write.
 */
export async function recoverInterruptedWrite(root: string, options: RecoveryOptions = {}): Promise<Notice[]> {
  const { disk = systemDisk, reportOnly, waitMs = READER_WAIT_MS } = options;
  const deadline = performance.now() + waitMs;
  try {
    for (; hasStateFolder(disk, root); await sleep(10 + Math.random() * 20)) {
      const writer = lockHolder(disk, root);
      if (!writer) {
        const notices = reportOnly ? undefined : await tryRecovery(disk, root);
        if (notices) return notices;
      }
      if (!hasJournal(disk, root)) break;
      if (!writer && (reportOnly || !disk.mayWrite(root))) return [leftInterrupted(disk, root)];
      if (performance.now() >= deadline) return [inProgress(writer?.file)];
    }
    return [];
  } catch (error) {
    const refusal = explained(error, STATE_FOLDER);
    if (refusal instanceof Refusal) return [{ code: refusal.code, message: refusal.message }];
    throw refusal;
  }
}

/** Undefined when another writer came first. */
async function tryRecovery(disk: Disk, root: string): Promise<Notice[] | undefined> {
  const lock = new WriteLock(disk, root);
  try {
    try {
      await lock.acquire(0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === 'locked') return undefined;
      return hasJournal(disk, root) ? [leftInterrupted(disk, root)] : [];
    }
    return await recover(disk, root);
  } finally {
    lock.release();
  }
}

function leftInterrupted(disk: Disk, root: string): Notice {
  readJournal(disk, root);
  const message = t(
    `An earlier write was interrupted, so the project may be half changed. The next command that can write here tries to undo it, from the backups in ${BACKUP_FOLDER}.`,
    `之前的一次写入被中断，项目可能只改了一半。下一条能在此写入的命令会用 ${BACKUP_FOLDER} 中的备份尝试撤销它。`,
  );
  return { code: 'write-interrupted', message, file: JOURNAL_FILE };
}

function inProgress(lock = STATE_FOLDER): Notice {
  const message = t(
    `Another process is writing to this project (see ${lock}), so what is read now may be half changed.`,
    `另一个进程正在写入此项目（见 ${lock}），此刻读到的内容可能只改了一半。`,
  );
  return { code: 'write-in-progress', message };
}
