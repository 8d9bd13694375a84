import { join } from 'node:path';
import { groupBy } from '../../base/data.ts';
import { nameOf, parentOf } from '../../base/paths.ts';
import type { Disk, EntryKind } from './disk.ts';
import { foldName } from '../../base/paths.ts';
import { about, throughLink } from '../../edit/refusals.ts';

export interface Entry {
  name: string;
  readonly kind: EntryKind;
  /** Where it really is now. Absent for what exists only in the rehearsal. */
  readonly source?: string;
  /** By folded name, and read when first needed. */
  children?: Map<string, Entry[]>;
}

/**
 * The project's tree, on which a write or its undoing is tried before the disk is touched.
 * Names match in exact case on every system, and a path that leads through a link is refused.
 */
export class Rehearsal {
  readonly #disk: Disk;
  readonly #root: string;
  readonly #top: Entry;

  constructor(disk: Disk, root: string) {
    this.#disk = disk;
    this.#root = root;
    const exists = about(root, () => disk.stat(root)) !== undefined;
    this.#top = { name: '', kind: 'folder', source: exists ? '' : undefined };
  }

  find(path: string): Entry | undefined {
    let entry: Entry | undefined = this.#top;
    const names = path === '' ? [] : path.split('/');
    for (const [depth, name] of names.entries()) {
      if (entry?.kind === 'link') throw throughLink(path, names.slice(0, depth).join('/'));
      if (entry?.kind !== 'folder') return undefined;
      entry = this.#childrenOf(entry)
        .get(foldName(name))
        ?.find((child) => child.name === name);
    }
    return entry;
  }

  /** The path of whatever has this name in any letter case. */
  occupant(path: string): string | undefined {
    if (this.find(path)) return path;
    const name = nameOf(path);
    const [other] = this.#siblingsOf(path)?.get(foldName(name)) ?? [];
    return other && path.slice(0, -name.length) + other.name;
  }

  isEmpty(folder: Entry): boolean {
    return [...this.#childrenOf(folder).values()].every((entries) => entries.length === 0);
  }

  add(path: string, entry: Omit<Entry, 'name'>): void {
    const name = nameOf(path);
    const siblings = this.#siblingsOf(path);
    siblings?.set(foldName(name), [...(siblings.get(foldName(name)) ?? []), { ...entry, name }]);
  }

  remove(path: string): void {
    const name = nameOf(path);
    const siblings = this.#siblingsOf(path);
    siblings?.set(foldName(name), siblings.get(foldName(name))?.filter((entry) => entry.name !== name) ?? []);
  }

  move(from: string, to: string): void {
    const entry = this.find(from);
    this.remove(from);
    if (entry) this.add(to, entry);
  }

  #siblingsOf(path: string): Map<string, Entry[]> | undefined {
    const parent = this.find(parentOf(path));
    return parent?.kind === 'folder' ? this.#childrenOf(parent) : undefined;
  }

  #childrenOf(folder: Entry): Map<string, Entry[]> {
    if (folder.children) return folder.children;
    const { source } = folder;
    const listed =
      source === undefined ? [] : about(source || this.#root, () => this.#disk.list(join(this.#root, source)));
    const entries = listed.map(({ name, kind }) => ({ name, kind, source: source ? `${source}/${name}` : name }));
    folder.children = groupBy(entries, (entry) => foldName(entry.name));
    return folder.children;
  }
}
