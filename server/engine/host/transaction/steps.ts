import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { parentOf } from '../../base/paths.ts';
import { applyEdits, BOM } from '../../base/text.ts';
import type { Change, FileCreation, FileEdit, Move } from '../../base/change.ts';
import { type Content, contentsOf, contentsOfCreations, fingerprintOf } from './contents.ts';
import type { Disk } from './disk.ts';
import { hashOf } from '../../base/hash.ts';
import type { Step } from './journal.ts';
import { mergeChanges } from '../../edit/merge.ts';
import { inOrder } from './order.ts';
import { relocator } from '../../base/relocation.ts';
import { pacer } from '../../base/pace.ts';
import { ancestorsOf, isWithin } from '../../base/paths.ts';
import { isProjectPath } from './paths.ts';
import { about, fileChanged, notUtf8, outsideRoot, readOnly, targetExists, throughLink } from '../../edit/refusals.ts';
import { type Entry, Rehearsal } from './rehearsal.ts';

export interface PlannedStep {
  readonly step: Step;
  /** What a replaced or created file will hold. */
  readonly content?: string | Uint8Array;
  /** All that a creation brings, outermost first. A folder comes whole, in one rename. */
  readonly brings?: readonly FileCreation[];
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
  const merged = mergeChanges([change]);
  const planner = new StepPlanner(disk, root, onReadOnly);
  const relocate = relocator(merged);
  const pace = pacer();
  for (const edit of merged.edits) {
    if (relocate(edit.path) !== undefined) planner.edit(edit);
    await pace();
  }
  for (const deed of inOrder(merged)) {
    if (deed.do === 'delete') planner.delete(deed.path, deed.except);
    else if (deed.do === 'move') planner.move(deed);
    else if (deed.do === 'mkdir') planner.makeFolder(deed.folder);
    else planner.create(deed.items);
    await pace();
  }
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

  /** `except` has left the folder by then. */
  delete(path: string, except: readonly string[]): void {
    this.#requireMovable(path, this.#existing(path));
    const stays = (item: Content): boolean => !except.some((gone) => isWithin(gone, item.path));
    const contents = contentsOf(this.#disk, this.#root, path).filter(stays);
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
    this.#requireMovable(from, this.#existing(from));
    this.#makeRoomFor(to);
    this.#tree.move(from, to);
    this.steps.push({ step: { do: 'move', path: from, to } });
  }

  makeFolder(folder: FileCreation): void {
    this.#makeRoomFor(folder.path);
    this.#tree.add(folder.path, { kind: 'folder' });
    this.steps.push({ step: { do: 'mkdir', path: folder.path }, brings: [folder] });
  }

  create(items: readonly [FileCreation, ...FileCreation[]]): void {
    const [{ path, kind = 'file', content }] = items;
    this.#makeRoomFor(path);
    this.#tree.add(path, { kind });
    const fingerprint = fingerprintOf(contentsOfCreations(items));
    this.steps.push({ step: { do: 'create', path, new: fingerprint }, content, brings: items });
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
