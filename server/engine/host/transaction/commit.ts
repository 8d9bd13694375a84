import { join } from 'node:path';
import { t } from '../../base/language.ts';
import { parentOf } from '../../base/paths.ts';
import type { OnProgress } from '../../base/host.ts';
import { errorCode, errorMessage, Refusal } from '../../base/refusal.ts';
import type { Change, FileCreation } from '../../base/change.ts';
import { contentsOf, differingPaths } from './contents.ts';
import { type Disk, type Flush, systemDisk } from './disk.ts';
import { hasJournal, type Step, writeJournal } from './journal.ts';
import { pacer } from '../../base/pace.ts';
import { BACKUP_FOLDER, JOURNAL_FILE, newSlot, oldSlot, STATE_FOLDER } from './paths.ts';
import {
  about,
  changedMidway,
  checkoutMoved,
  fileChanged,
  notRemoved,
  targetExists,
  throwIfCancelled,
} from '../../edit/refusals.ts';
import { type PlannedStep, planSteps } from './steps.ts';
import { type Checkout, checkoutOf, hasMoved } from './checkout.ts';
import { firstLostStep } from './outside-changes.ts';
import { undoOwnSteps } from './undo.ts';

/** A flush takes tens of milliseconds on some disks, so a larger write flushes only its journal. */
export const MAX_FLUSHED_STEPS = 200;

/** Each holds two files open until they are flushed. */
const STEPS_FLUSHED_TOGETHER = 32;

export interface CommitOptions {
  readonly onProgress?: OnProgress;
  readonly signal?: AbortSignal;
  readonly disk?: Disk;
  /** What git had checked out when the planning began. */
  readonly checkout?: Checkout;
}

/** Makes the whole change, or none of it. Call it inside `withWriteLock`. */
export async function commitChange(root: string, change: Change, options: CommitOptions = {}): Promise<void> {
  await commitSteps(root, await planSteps(options.disk ?? systemDisk, root, change), options);
}

/**
 * All that needs space is done first, beside the journal. The project then changes by renames alone,
 * and the write counts from the moment that the journal is gone.
 */
export async function commitSteps(
  root: string,
  planned: readonly PlannedStep[],
  options: CommitOptions,
): Promise<void> {
  const { disk = systemDisk, onProgress, signal, checkout = checkoutOf(root) } = options;
  if (planned.length === 0) return;
  const steps = planned.map(({ step }) => step);
  const label = t('Writing files', '正在写入文件');
  const pace = pacer();
  const advance = async (done: number): Promise<void> => {
    // Each step is passed twice: to prepare it, and to make it.
    onProgress?.(label, Math.floor(done / 2), steps.length);
    await pace();
    throwIfCancelled(signal);
  };
  if (hasJournal(disk, root)) throw new Error('An interrupted write must be recovered before the next one.');

  let begun = 0;
  try {
    about(BACKUP_FOLDER, () => disk.makeFolder(join(root, BACKUP_FOLDER)));
    await prepareAll(disk, root, planned, advance);
    writeJournal(disk, root, { steps, head: checkout.head });
    for (const [index, item] of planned.entries()) {
      await advance(steps.length + index);
      requireUnchanged(disk, root, item);
      begun++;
      about(item.step.path, () => make(disk, root, item.step, index));
    }
    if (await hasMoved(root, checkout)) throw checkoutMoved();
    const lost = await firstLostStep(disk, root, planned);
    if (lost !== undefined) throw changedMidway(lost);
    closeJournal(disk, root, steps);
  } catch (error) {
    await rollBack(disk, root, steps, begun, checkout, error);
    throw error;
  }
  onProgress?.(label, steps.length, steps.length);
  await discardBackups(disk, root);
}

/** However it ends, no file is left open. Unless it throws, all that was to be flushed is on the medium. */
async function prepareAll(
  disk: Disk,
  root: string,
  planned: readonly PlannedStep[],
  advance: (done: number) => Promise<void>,
): Promise<void> {
  const flush = planned.length <= MAX_FLUSHED_STEPS;
  const underWay = new Map<Flush[], string>();
  try {
    for (const [index, item] of planned.entries()) {
      await advance(index);
      const flushing: Flush[] = [];
      underWay.set(flushing, item.step.path);
      about(item.step.path, () => prepare(disk, root, item, index, flush, flushing));
      if (underWay.size < STEPS_FLUSHED_TOGETHER && index < planned.length - 1) continue;
      for (const [flushes, path] of underWay) {
        const failure = (await Promise.all(flushes)).find(Boolean);
        about(path, () => {
          if (failure) throw failure;
        });
      }
      underWay.clear();
    }
  } finally {
    await Promise.all([...underWay.keys()].flat());
  }
}

function prepare(
  disk: Disk,
  root: string,
  { step, content = '', brings }: PlannedStep,
  index: number,
  flush: boolean,
  flushing: Flush[],
): void {
  const staged = join(root, newSlot(index));
  if (brings) for (const item of brings) stage(disk, staged + item.path.slice(step.path.length), item, flush);
  else if (step.do === 'mkdir') disk.makeFolder(staged);
  else if (step.do === 'move') disk.create(staged, '');
  else if (step.do === 'replace') {
    const file = join(root, step.path);
    const like = disk.stat(file);
    if (!like?.isFile()) throw fileChanged(step.path);
    disk.create(staged, content, { like, flush, flushing });
    const backup = join(root, oldSlot(index));
    // A copy that is not flushed could be lost with the power. The old file, under a second name, cannot.
    if (flush || !hardLinked(disk, file, backup)) disk.create(backup, disk.read(file), { like, flush, flushing });
  }
}

function stage(disk: Disk, path: string, { kind, content, mode }: FileCreation, flush: boolean): void {
  if (kind === undefined) disk.create(path, content, { mode, flush });
  else if (kind === 'link') disk.link(content.toString(), path);
  else {
    disk.makeFolder(path);
    if (mode !== undefined) disk.setMode(path, mode);
  }
}

/** FAT and some network disks have no hard links. */
function hardLinked(disk: Disk, file: string, name: string): boolean {
  try {
    disk.hardLink(file, name);
    return true;
  } catch {
    return false;
  }
}

/** Editors do not take the lock, so look again at the last moment. */
function requireUnchanged(disk: Disk, root: string, { step, removes }: PlannedStep): void {
  if (removes) {
    const [changed] = differingPaths(removes, contentsOf(disk, root, step.path));
    if (changed !== undefined) throw fileChanged(changed);
    return;
  }
  const path = step.do === 'move' ? step.to : step.path;
  about(path, () => {
    const stats = disk.stat(join(root, path));
    if (step.do === 'replace') {
      if (!stats?.isFile() || disk.hash(join(root, path)) !== step.old) throw fileChanged(path);
    } else if (stats) throw targetExists(path);
  });
}

function make(disk: Disk, root: string, step: Step, index: number): void {
  const rename = (from: string, to: string): void => disk.rename(join(root, from), join(root, to));
  if (step.do === 'delete') rename(step.path, oldSlot(index));
  else if (step.do === 'move') {
    rename(newSlot(index), oldSlot(index));
    rename(step.path, step.to);
  } else rename(newSlot(index), step.path);
}

async function rollBack(
  disk: Disk,
  root: string,
  steps: readonly Step[],
  begun: number,
  checkout: Checkout,
  cause: unknown,
): Promise<void> {
  try {
    const isOvertaken = cause instanceof Refusal && ['file-changed', 'target-exists'].includes(cause.code);
    const overtaken = isOvertaken ? { byCheckout: await hasMoved(root, checkout) } : undefined;
    if (begun > 0) await undoOwnSteps(disk, root, steps, begun, overtaken);
    closeJournal(disk, root, steps.slice(0, begun));
  } catch (error) {
    if (begun === 0) return;
    if (error instanceof Refusal && error.code === 'recovery-stopped') throw error;
    const [first, second, backups] = [errorMessage(cause), errorMessage(error), join(root, BACKUP_FOLDER)];
    throw new Refusal(
      'write-interrupted',
      t(
        `${first} Undoing the write failed too: ${second} The next command tries again, from the backups in ${backups}.`,
        `${first}撤销这次写入也失败了：${second}下一条命令会用 ${backups} 中的备份再试一次。`,
      ),
      { cause },
    );
  }
  await discardBackups(disk, root);
}

/** Removes the journal, once the renames that it covers, made or undone, have reached the medium. */
export function closeJournal(disk: Disk, root: string, steps: readonly Step[]): void {
  const paths =
    steps.length > MAX_FLUSHED_STEPS
      ? []
      : steps.flatMap((step) => (step.do === 'move' ? [step.path, step.to] : step.path));
  for (const folder of new Set(paths.map(parentOf))) {
    about(folder || root, () => {
      // A later step may have moved it.
      if (disk.stat(join(root, folder))?.isDirectory()) disk.flushFolder(join(root, folder));
    });
  }
  about(JOURNAL_FILE, () => disk.remove(join(root, JOURNAL_FILE)));
  if (isStanding(disk, root)) throw notRemoved(JOURNAL_FILE);
}

/** A removal that reported no error is believed, unless the journal is seen again. */
function isStanding(disk: Disk, root: string): boolean {
  try {
    return hasJournal(disk, root);
  } catch {
    return false;
  }
}

/** Without a journal they mean nothing, so what cannot be removed now is left for the next command. */
export async function discardBackups(disk: Disk, root: string): Promise<void> {
  const folder = join(root, BACKUP_FOLDER);
  const pace = pacer();
  try {
    const stats = disk.stat(folder);
    if (!stats) return;
    // After a power cut, the journal must not come back without its backups.
    disk.flushFolder(join(root, STATE_FOLDER));
    for (const { name } of stats.isDirectory() ? disk.list(folder) : []) {
      disk.remove(join(folder, name));
      await pace();
    }
    disk.remove(folder);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}
