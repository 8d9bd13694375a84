import { join } from 'node:path';
import { t } from '../../base/language.ts';
import { parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { contentsOf, fingerprintOf } from './contents.ts';
import type { Disk } from './disk.ts';
import type { Journal, Step } from './journal.ts';
import { pacer } from '../../base/pace.ts';
import { BACKUP_FOLDER, JOURNAL_FILE, newSlot, oldSlot, STATE_FOLDER } from './paths.ts';
import { about } from '../../edit/refusals.ts';
import { Rehearsal } from './rehearsal.ts';
import { checkoutOf } from './checkout.ts';
import { firstStepByOthers } from './outside-changes.ts';

/** A rename. Without `from` it makes an empty file, which marks a step as not begun. */
interface Action {
  readonly from?: string;
  readonly to: string;
  readonly overwrites?: boolean;
}

/**
 * Undoes a write whose process died, if the project then ends wholly as before. Otherwise nothing moves.
 * False when others have made the change, and none of it is the write's own doing.
 */
export async function undoInterrupted(disk: Disk, root: string, { steps, head }: Journal): Promise<boolean> {
  const planner = await new UndoPlanner(disk, root, false).plan(steps);
  const theirs = planner.stepByOthers(steps);
  if (planner.actions.length === 0) return theirs === undefined;
  if (theirs !== undefined) throw editedSince(root, theirs.path);
  // If every step was made, the project looked finished to whoever has committed since.
  const committed = head !== undefined && checkoutOf(root).head !== head;
  if (committed && planner.undone === steps.length) throw stopped(root, anotherCommit());
  await perform(disk, root, planner.actions);
  return true;
}

/**
 * Takes back the steps that this process has just begun. A file that another program has overwritten stays theirs.
 * `overtaken` is given when another program has stopped the write: it may have brought the same change.
 */
export async function undoOwnSteps(
  disk: Disk,
  root: string,
  steps: readonly Step[],
  begun: number,
  overtaken?: { readonly byCheckout: boolean },
): Promise<void> {
  const planner = await new UndoPlanner(disk, root, true).plan(steps.slice(0, begun));
  const theirs = overtaken && planner.actions.length > 0 ? planner.stepByOthers(steps) : undefined;
  // A path that is merely taken, or gone, says nothing of the files that were already written.
  if (theirs && (overtaken?.byCheckout || theirs.do === 'replace')) throw editedSince(root, theirs.path);
  await perform(disk, root, planner.actions);
}

/** Renames need no free space, and each leaves a state from which the undoing can start again. */
async function perform(disk: Disk, root: string, actions: readonly Action[]): Promise<void> {
  const pace = pacer();
  for (const { from, to, overwrites } of actions) {
    about(to, () => {
      // On a disk that ignores case, this finds what the rehearsal did not.
      if (!overwrites && disk.stat(join(root, to))) throw editedSince(root, to);
      if (from === undefined) disk.create(join(root, to), '');
      else disk.rename(join(root, from), join(root, to));
    });
    await pace();
  }
}

function anotherCommit(): string {
  return t('git has moved to another commit since', 'git 在那之后已切换到另一个提交');
}

function editedSince(root: string, path: string): Refusal {
  return stopped(root, t(`${path} has changed since`, `${path} 在那之后被修改过`));
}

function stopped(root: string, reason: string): Refusal {
  const [backups, folder] = [join(root, BACKUP_FOLDER), join(root, STATE_FOLDER)];
  return new Refusal(
    'recovery-stopped',
    t(
      `An interrupted write is left as it stands, because ${reason}. If the project is as you want it, remove ${folder}. If not, first restore what you need from git or from the backups in ${backups}: ${JOURNAL_FILE} says which file each belongs to.`,
      `被中断的写入保持原样，因为 ${reason}。如果项目已是你想要的样子，请删除 ${folder}；否则请先从 git 或 ${backups} 中的备份恢复需要的内容，${JOURNAL_FILE} 记录了每份备份对应的文件。`,
    ),
  );
}

/** Rehearses the whole undoing, last step first, so that an obstacle stops it before anything moves. */
class UndoPlanner {
  readonly actions: Action[] = [];
  /** How many steps need an action. */
  undone = 0;
  readonly #disk: Disk;
  readonly #root: string;
  readonly #tree: Rehearsal;
  readonly #sparesOverwritten: boolean;

  constructor(disk: Disk, root: string, sparesOverwritten: boolean) {
    this.#disk = disk;
    this.#root = root;
    this.#tree = new Rehearsal(disk, root);
    this.#sparesOverwritten = sparesOverwritten;
  }

  async plan(steps: readonly Step[]): Promise<this> {
    const pace = pacer();
    for (const [index, step] of [...steps.entries()].reverse()) {
      const known = this.actions.length;
      try {
        this.#undo(step, oldSlot(index), newSlot(index));
      } catch (error) {
        const throughLink = error instanceof Refusal && error.code === 'write-through-link';
        throw throughLink ? editedSince(this.#root, step.path) : error;
      }
      if (this.actions.length > known) this.undone++;
      await pace();
    }
    return this;
  }

  stepByOthers(steps: readonly Step[]): Step | undefined {
    return firstStepByOthers(this.#disk, this.#root, this.#tree, steps);
  }

  #undo(step: Step, backup: string, staged: string): void {
    const tree = this.#tree;
    const { path } = step;
    if (step.do === 'delete') {
      // It may be back already, from git for example.
      if (tree.find(backup) && !this.#holds(path, step.old)) this.#rename(backup, path);
    } else if (tree.find(staged)) return;
    else if (step.do === 'replace') this.#putBack(step, backup);
    else if (step.do === 'move') this.#moveBack(path, step.to, backup, staged);
    else this.#takeOut(step, staged);
  }

  #putBack({ path, old, new: written }: Step & { do: 'replace' }, backup: string): void {
    if (this.#holds(path, written)) {
      this.#require(this.#holds(backup, old), backup);
      this.#rename(backup, path, true);
    } else if (!this.#sparesOverwritten) {
      // Without its backup, it was put back by a recovery that was interrupted in its turn.
      this.#require(!this.#tree.find(backup) || this.#holds(path, old), path);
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
