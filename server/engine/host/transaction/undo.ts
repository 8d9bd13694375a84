import { join } from 'node:path';
import { t } from '../../base/language.ts';
import { parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { contentsOf, fingerprintOf } from './contents.ts';
import type { Disk } from './disk.ts';
import type { Step } from './journal.ts';
import { pacer } from './pace.ts';
import { BACKUP_FOLDER, JOURNAL_FILE, newSlot, oldSlot, STATE_FOLDER } from './paths.ts';
import { about } from '../../edit/refusals.ts';
import { Rehearsal } from './rehearsal.ts';

/** A rename. Without `from` it makes an empty file, which marks a step as not begun. */
interface Action {
  readonly from?: string;
  readonly to: string;
  readonly overwrites?: boolean;
}

/**
 * Takes back whichever of the steps were made, last first.
 * Renames need no free space, and each leaves a state from which this can start again.
 * It is all rehearsed first, so a file that was edited since stops it before anything moves.
 */
export async function undoSteps(disk: Disk, root: string, steps: readonly Step[]): Promise<void> {
  const pace = pacer();
  const planner = new UndoPlanner(disk, root);
  for (const [index, step] of [...steps.entries()].reverse()) {
    planner.undo(step, index);
    await pace();
  }
  for (const { from, to, overwrites } of planner.actions) {
    about(to, () => {
      // On a disk that ignores case, this finds what the rehearsal did not.
      if (!overwrites && disk.stat(join(root, to))) throw editedSince(root, to);
      if (from === undefined) disk.create(join(root, to), '');
      else disk.rename(join(root, from), join(root, to));
    });
    await pace();
  }
}

function editedSince(root: string, path: string): Refusal {
  const backups = join(root, BACKUP_FOLDER);
  return new Refusal(
    'recovery-stopped',
    t(
      `An interrupted write cannot be undone, because ${path} has changed since. The backups are kept in ${backups}, and ${JOURNAL_FILE} says which file each belongs to. Restore what you need, then remove ${STATE_FOLDER}.`,
      `无法撤销被中断的写入：${path} 在那之后被修改过。备份保留在 ${backups}，${JOURNAL_FILE} 记录了每份备份对应的文件。请恢复需要的内容，然后删除 ${STATE_FOLDER}。`,
    ),
  );
}

class UndoPlanner {
  readonly actions: Action[] = [];
  readonly #disk: Disk;
  readonly #root: string;
  readonly #tree: Rehearsal;

  constructor(disk: Disk, root: string) {
    this.#disk = disk;
    this.#root = root;
    this.#tree = new Rehearsal(disk, root);
  }

  undo(step: Step, index: number): void {
    try {
      this.#undo(step, oldSlot(index), newSlot(index));
    } catch (error) {
      const throughLink = error instanceof Refusal && error.code === 'write-through-link';
      throw throughLink ? editedSince(this.#root, step.path) : error;
    }
  }

  #undo(step: Step, backup: string, staged: string): void {
    const tree = this.#tree;
    const { path } = step;
    if (step.do === 'replace') {
      if (this.#holds(path, step.old)) return;
      this.#require(this.#holds(path, step.new), path);
      this.#require(this.#holds(backup, step.old), backup);
      this.#rename(backup, path, true);
    } else if (step.do === 'delete') {
      // It may be back already, from git for example. If both are gone, the user removed it.
      if (tree.find(backup) && !this.#holds(path, step.old)) this.#rename(backup, path);
    } else if (!tree.find(staged)) {
      if (step.do === 'move') this.#moveBack(step.path, step.to, backup, staged);
      else this.#takeOut(step, staged);
    }
  }

  #moveBack(from: string, to: string, begun: string, staged: string): void {
    if (this.#tree.find(to) || !this.#tree.find(from)) this.#rename(to, from);
    this.#rename(begun, staged);
  }

  #takeOut(step: Step & { do: 'create' | 'mkdir' }, staged: string): void {
    const entry = this.#tree.find(step.path);
    if (entry && step.do === 'create') this.#require(this.#holds(step.path, step.new), step.path);
    // A folder stays if someone has put something in it.
    const isOurs = entry && (step.do === 'create' || (entry.kind === 'folder' && this.#tree.isEmpty(entry)));
    if (isOurs) return this.#rename(step.path, staged);
    this.#require(this.#tree.find(BACKUP_FOLDER)?.kind === 'folder', BACKUP_FOLDER);
    this.actions.push({ to: staged });
  }

  #rename(from: string, to: string, overwrites = false): void {
    const tree = this.#tree;
    this.#require(tree.find(from) !== undefined && !to.startsWith(`${from}/`), from);
    this.#require(tree.find(parentOf(to))?.kind === 'folder' && (overwrites || !tree.find(to)), to);
    tree.remove(to);
    tree.move(from, to);
    this.actions.push({ from, to, overwrites });
  }

  #holds(path: string, fingerprint: string): boolean {
    const source = this.#tree.find(path)?.source;
    if (source === undefined) return false;
    return fingerprintOf(contentsOf(this.#disk, this.#root, source)) === fingerprint;
  }

  #require(condition: boolean, path: string): void {
    if (!condition) throw editedSince(this.#root, path);
  }
}
