import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { parentOf } from '../../base/paths.ts';
import { applyEdits, BOM } from '../../base/text.ts';
import type { Change, FileCreation, FileEdit, Move } from '../../base/change.ts';
import { type Content, contentsOf, fingerprintOf } from './contents.ts';
import type { Disk } from './disk.ts';
import { hashOf } from '../../base/hash.ts';
import type { Step } from './journal.ts';
import { mergeChanges } from '../../edit/merge.ts';
import { pacer } from './pace.ts';
import { ancestorsOf, foldName } from '../../base/paths.ts';
import { isProjectPath } from './paths.ts';
import { about, fileChanged, notUtf8, outsideRoot, readOnly, targetExists, throughLink } from '../../edit/refusals.ts';
import { type Entry, Rehearsal } from './rehearsal.ts';

export interface PlannedStep {
  readonly step: Step;
  /** What a replaced or created file will hold. */
  readonly content?: string | Uint8Array;
  /** All that a deletion takes away. */
  readonly removes?: readonly Content[];
}

/**
 * The renames that make a change, found by rehearsing it. Only reads, and throws the refusal for whatever is in the way.
 * With `onReadOnly`, read-only files and folders are reported instead.
 */
export async function planSteps(
  disk: Disk,
  root: string,
  change: Change,
  onReadOnly?: (path: string) => void,
): Promise<PlannedStep[]> {
  const { edits, deletions, moves, creations } = mergeChanges([change]);
  const planner = new StepPlanner(disk, root, onReadOnly);
  const deleted = new Set(deletions);
  const inDeletedFolder = (path: string): boolean => ancestorsOf(path).some((folder) => deleted.has(folder));
  const pace = pacer();
  const each = async <Item>(items: readonly Item[], plan: (item: Item) => void): Promise<void> => {
    for (const item of items) {
      plan(item);
      await pace();
    }
  };
  await each(
    edits.filter(({ path }) => !deleted.has(path) && !inDeletedFolder(path)),
    (edit) => planner.edit(edit),
  );
  await each(
    deletions.filter((path) => !inDeletedFolder(path)),
    (path) => planner.delete(path),
  );
  await each(moves, (move) => planner.move(move));
  await each(creations, (creation) => planner.create(creation));
  return planner.steps;
}

class StepPlanner {
  readonly steps: PlannedStep[] = [];
  readonly #disk: Disk;
  readonly #root: string;
  readonly #tree: Rehearsal;
  readonly #onReadOnly: ((path: string) => void) | undefined;
  readonly #checked = new Set<string>();

  constructor(disk: Disk, root: string, onReadOnly?: (path: string) => void) {
    this.#disk = disk;
    this.#root = root;
    this.#tree = new Rehearsal(disk, root);
    this.#onReadOnly = onReadOnly;
  }

  edit({ path, before, edits }: FileEdit): void {
    const entry = this.#existing(path);
    if (entry.kind === 'link') throw throughLink(path, path);
    if (entry.kind !== 'file') throw fileChanged(path);
    const bytes = about(path, () => this.#disk.read(join(this.#root, path)));
    const text = bytes.toString();
    const bom = text.startsWith(BOM) ? BOM : '';
    if (!isUtf8(bytes)) throw notUtf8(path);
    if (text !== bom + before) throw fileChanged(path);
    const content = bom + applyEdits(before, edits);
    if (content === text) return;
    this.#requireMovable(path, entry);
    this.steps.push({ step: { do: 'replace', path, old: hashOf(bytes), new: hashOf(content) }, content });
  }

  delete(path: string): void {
    this.#requireMovable(path, this.#existing(path));
    const contents = contentsOf(this.#disk, this.#root, path);
    for (const item of contents) {
      // Git keeps its objects read-only, and a Skill is often a clone.
      if (item.kind === 'folder' || (item.kind === 'file' && !item.path.includes('/.git/'))) {
        this.#requireWritable(item.path);
      }
    }
    this.#tree.remove(path);
    this.steps.push({ step: { do: 'delete', path, old: fingerprintOf(contents) }, removes: contents });
  }

  move({ from, to }: Move): void {
    if (from === to) return;
    if (to.startsWith(`${from}/`)) throw new Error(`${from} cannot move into itself.`);
    if (foldName(from) === foldName(to)) {
      // Some disks that ignore case take a rename to the same name as done already.
      const detour = `${from}.trismind-lsp-moving`;
      this.move({ from, to: detour });
      this.move({ from: detour, to });
      return;
    }
    this.#requireMovable(from, this.#existing(from));
    this.#makeRoomFor(to);
    this.#tree.move(from, to);
    this.steps.push({ step: { do: 'move', path: from, to } });
  }

  create({ path, content }: FileCreation): void {
    this.#makeRoomFor(path);
    this.#tree.add(path, { kind: 'file' });
    this.steps.push({ step: { do: 'create', path, new: hashOf(content) }, content });
  }

  #existing(path: string): Entry {
    if (!isProjectPath(path)) throw outsideRoot(path);
    const entry = this.#tree.find(path);
    if (!entry) throw fileChanged(path);
    return entry;
  }

  #makeRoomFor(path: string): void {
    if (!isProjectPath(path)) throw outsideRoot(path);
    for (const folder of ancestorsOf(path)) {
      const kind = this.#tree.find(folder)?.kind;
      if (kind === 'link') throw throughLink(path, folder);
      if (kind === 'folder') continue;
      this.#requireVacant(folder);
      this.#tree.add(folder, { kind: 'folder' });
      this.steps.push({ step: { do: 'mkdir', path: folder } });
    }
    this.#requireVacant(path);
  }

  #requireVacant(path: string): void {
    const occupant = this.#tree.occupant(path);
    if (occupant !== undefined) throw targetExists(path, occupant);
    this.#requireWritable(this.#tree.find(parentOf(path))?.source);
  }

  #requireMovable(path: string, entry: Entry): void {
    if (entry.kind !== 'link') this.#requireWritable(entry.source);
    this.#requireWritable(this.#tree.find(parentOf(path))?.source);
  }

  #requireWritable(path: string | undefined): void {
    if (path === undefined || this.#checked.has(path)) return;
    this.#checked.add(path);
    const shown = path || this.#root;
    if (about(shown, () => this.#disk.mayWrite(join(this.#root, path)))) return;
    if (!this.#onReadOnly) throw readOnly(shown);
    this.#onReadOnly(shown);
  }
}
