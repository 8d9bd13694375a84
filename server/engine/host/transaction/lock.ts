import { dirname, join, resolve, toNamespacedPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '../../base/language.ts';
import { errorCode, Refusal } from '../../base/refusal.ts';
import type { Disk } from './disk.ts';
import { claimName, type Holder, isGone, newHolder, parseClaim, parseHolder, retire } from './holder.ts';
import { hasJournal } from './journal.ts';
import { STATE_FOLDER } from './paths.ts';
import { explained, readOnly, throwIfCancelled } from '../../edit/refusals.ts';

const LOCK = 'lock';
const IGNORE_FILE = '.gitignore';
const IGNORE_ALL = '*\n';
const MAX_LOCK_BYTES = 4096;

/** Who is in the way, and the file that says so. */
export interface Rival {
  readonly holder: Holder;
  readonly file: string;
}

/** Whether `.trismind-lsp` exists. It is refused if it is anything but a real folder. */
export function hasStateFolder(disk: Disk, root: string): boolean {
  const folder = join(root, STATE_FOLDER);
  const stats = disk.stat(folder);
  if (!stats || stats.isDirectory()) return stats !== undefined;
  throw new Refusal(
    'state-folder-invalid',
    t(
      `${folder} is a link or a file, but writes need that name for a folder of their own. Remove it.`,
      `${folder} 是链接或文件，而写入操作需要用这个名称建立自己的目录。请删除它。`,
    ),
  );
}

/** The live writer that the lock file names. */
export function lockHolder(disk: Disk, root: string): Rival | undefined {
  const file = join(root, STATE_FOLDER, LOCK);
  try {
    const stats = disk.stat(file);
    const holder = stats?.isFile() && stats.size <= MAX_LOCK_BYTES && parseHolder(disk.read(file).toString());
    return holder && !isGone(holder) ? { holder, file } : undefined;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** One writer's hold on a project. Always `release` it, even when it was never acquired. */
export class WriteLock {
  readonly #disk: Disk;
  readonly #root: string;
  readonly #folder: string;
  readonly #self = newHolder();
  #held = false;
  /** A journal that git does not ignore came with the checkout. If it must stay, its folder is left as it was found. */
  #hidForeignJournal = false;
  /** The outermost folder that had to be made. For `init`, that can be the root or one above it. */
  #made: string | undefined;

  constructor(disk: Disk, root: string) {
    this.#disk = disk;
    this.#root = resolve(root);
    this.#folder = join(this.#root, STATE_FOLDER);
  }

  async acquire(waitMs: number, signal?: AbortSignal, onWait?: () => void): Promise<void> {
    const deadline = performance.now() + waitMs;
    for (let round = 1; ; round++) {
      throwIfCancelled(signal);
      try {
        const rival = this.#attempt();
        if (!rival) return;
        if (performance.now() >= deadline) throw lockedBy(rival);
        onWait?.();
      } catch (error) {
        // A writer that has just finished removes the folder.
        if (errorCode(error) !== 'ENOENT' || performance.now() >= deadline) throw explained(error, this.#folder);
      }
      await sleep(Math.random() * Math.min(10 * round, 100));
    }
  }

  /** Never fails: whatever stays names a writer that is gone, and the next command clears it. */
  release(): void {
    const disk = this.#disk;
    const quietly = (action: () => void): void => {
      try {
        action();
      } catch {
        // Most often the folder is not empty, because another writer has come.
      }
    };
    if (this.#held) {
      quietly(() => {
        const names = disk.list(this.#folder).map(({ name }) => name);
        const idle = names.every((name) => name === LOCK || name === IGNORE_FILE || parseClaim(name));
        if (idle || this.#hidForeignJournal) disk.remove(join(this.#folder, IGNORE_FILE));
      });
      quietly(() => disk.remove(join(this.#folder, LOCK)));
    }
    retire(this.#self);
    quietly(() => {
      if (!hasStateFolder(disk, this.#root)) return;
      const outermost = toNamespacedPath(this.#made ?? this.#folder);
      for (let folder = this.#folder; toNamespacedPath(folder).startsWith(outermost); folder = dirname(folder)) {
        disk.removeEmptyFolder(folder);
      }
    });
  }

  /**
   * The lock file is made or replaced only by a writer that has put down a claim and then seen no other.
   * Of two that try at once, at least one sees the other and backs off. So two cannot both take over
   * a dead writer's lock, and a lock that names nobody was cut short by its writer's death.
   */
  #attempt(): Rival | undefined {
    const disk = this.#disk;
    if (disk.stat(this.#root)?.isDirectory() && !disk.mayWrite(this.#root)) throw readOnly(this.#root);
    if (!hasStateFolder(disk, this.#root)) {
      const made = disk.makeFolder(this.#folder);
      this.#made ??= made;
    }
    const holder = lockHolder(disk, this.#root);
    if (holder) return holder;
    const claim = join(this.#folder, claimName(this.#self));
    try {
      disk.create(claim, '');
      const rival = this.#otherClaim() ?? lockHolder(disk, this.#root);
      if (rival) return rival;
      this.#take();
    } finally {
      disk.remove(claim);
    }
    this.#hideFromGit();
    return undefined;
  }

  #take(): void {
    const file = join(this.#folder, LOCK);
    this.#disk.remove(file);
    try {
      this.#disk.create(file, `${JSON.stringify(this.#self)}\n`);
    } catch (error) {
      // Only while the claim stands is a half-written lock certain to be our own.
      this.#disk.remove(file);
      throw error;
    }
    this.#held = true;
  }

  #hideFromGit(): void {
    const file = join(this.#folder, IGNORE_FILE);
    const found = this.#disk.stat(file);
    if (found?.size === IGNORE_ALL.length) return;
    this.#hidForeignJournal = !found && this.#made === undefined && hasJournal(this.#disk, this.#root);
    this.#disk.remove(file);
    this.#disk.create(file, IGNORE_ALL);
  }

  #otherClaim(): Rival | undefined {
    for (const { name } of this.#disk.list(this.#folder)) {
      const holder = parseClaim(name);
      if (!holder || holder.token === this.#self.token) continue;
      const file = join(this.#folder, name);
      if (!isGone(holder)) return { holder, file };
      this.#disk.remove(file);
    }
    return undefined;
  }
}

function lockedBy({ holder: { pid, host = '?' }, file }: Rival): Refusal {
  return new Refusal(
    'locked',
    t(
      `Process ${pid} on host ${host} is still writing to this project. Try again when it has finished. If it no longer runs, remove ${file}.`,
      `主机 ${host} 上的进程 ${pid} 仍在写入此项目。请等它结束后重试；如果它已不再运行，请删除 ${file}。`,
    ),
  );
}
