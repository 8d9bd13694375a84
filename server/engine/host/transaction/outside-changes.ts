import { join } from 'node:path';
import type { Disk } from './disk.ts';
import { hashOf } from '../../base/hash.ts';
import type { Step } from './journal.ts';
import { pacer } from '../../base/pace.ts';
import { ancestorsOf } from '../../base/paths.ts';
import { newSlot, oldSlot } from './paths.ts';
import { about } from '../../edit/refusals.ts';
import { Rehearsal } from './rehearsal.ts';
import type { PlannedStep } from './steps.ts';

// What other programs, and people, have done to the paths of a write that has begun.

/** Whether `text` has every line that the edit from `before` to `after` brings in, whatever else has changed in it. */
function hasEdit(text: string, before: string, after: string): boolean {
  const linesOf = (whole: string): Set<string> => new Set(whole.split('\n').map((line) => line.trim()));
  const [old, now] = [linesOf(before), linesOf(text)];
  const added = [...linesOf(after)].filter((line) => !old.has(line));
  return added.length > 0 && added.every((line) => now.has(line));
}

/** Whether the file `source` has what the step with this number writes. */
function hasEffect(disk: Disk, root: string, source: string, step: Step, index: number, content?: string): boolean {
  const read = (path: string): Buffer | undefined =>
    about(path, () => (disk.stat(join(root, path))?.isFile() ? disk.read(join(root, path)) : undefined));
  const bytes = read(source);
  if (!bytes || step.do !== 'replace') return bytes !== undefined;
  const hash = hashOf(bytes);
  if (hash === step.new || hash === step.old) return hash === step.new;
  const [before, after] = [read(oldSlot(index)), content ?? read(newSlot(index))];
  return before !== undefined && after !== undefined && hasEdit(String(bytes), String(before), String(after));
}

/** The first path where a step that was made no longer holds, as after a `git checkout`. */
export async function firstLostStep(
  disk: Disk,
  root: string,
  planned: readonly PlannedStep[],
): Promise<string | undefined> {
  const tree = new Rehearsal(disk, root);
  const pace = pacer();
  // Last first, taking each back in the rehearsal, so that each step is judged as the tree stood just after it.
  for (const [index, { step, content }] of [...planned.entries()].reverse()) {
    const entry = tree.find(step.path);
    if (step.do === 'delete' || step.do === 'move') {
      if (entry) return step.path;
      if (step.do === 'move') {
        if (!tree.find(step.to)) return step.to;
        // It may have left a folder that was then deleted.
        for (const folder of ancestorsOf(step.path)) if (!tree.find(folder)) tree.add(folder, { kind: 'folder' });
        tree.move(step.to, step.path);
      }
    } else if (entry?.source === undefined) return step.path;
    else if (step.do !== 'replace') tree.remove(step.path);
    else if (!hasEffect(disk, root, entry.source, step, index, String(content))) return step.path;
    await pace();
  }
  return undefined;
}

/**
 * The first step of the write that someone else has made, on a `tree` from which the write's own doings are
 * gone. To undo only those would leave the project half changed.
 */
export function firstStepByOthers(disk: Disk, root: string, tree: Rehearsal, steps: readonly Step[]): Step | undefined {
  for (const [index, step] of steps.entries()) {
    const { path } = step;
    const folders = ancestorsOf(path).concat(step.do === 'move' ? ancestorsOf(step.to) : []);
    if (folders.some((folder) => tree.find(folder)?.kind === 'link')) return step;
    const entry = tree.find(path);
    if (step.do === 'replace') {
      if (entry?.source !== undefined && hasEffect(disk, root, entry.source, step, index)) return step;
    } else if (step.do === 'mkdir' || step.do === 'create') {
      if (!entry) tree.add(path, { kind: step.do === 'mkdir' ? 'folder' : 'file' });
      else if (step.do === 'create') return step;
    } else if (!entry) return step;
    else if (step.do === 'delete') tree.remove(path);
    else if (tree.find(step.to)) return step;
    else tree.move(path, step.to);
  }
  return undefined;
}
