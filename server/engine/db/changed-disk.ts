import { isAbsolutePath, isWithin, joinPath, parentOf } from '../base/paths.ts';
import { applyEdits, withoutBom } from '../base/text.ts';
import type { Change, FileEdit } from '../base/change.ts';
import { decodeText } from '../syntax/encoding.ts';
import { AddedEntries, contentOfText } from './added-entries.ts';
import { type Disk, EMPTY_LISTING, type Entry, FILE, type FileContent, type Listing, MISSING } from './disk.ts';
import type { Store } from './store.ts';

/** The files as they would be after a change, which has not touched the disk. */
export class ChangedDisk implements Disk {
  readonly realRoot: string;
  readonly #base: Store;
  readonly #change: Change;
  readonly #edits: Map<string, FileEdit>;
  readonly #created: Map<string, string | Uint8Array>;
  readonly #movedFrom: Map<string, string>;
  readonly #vacated: Set<string>;
  readonly #added = new AddedEntries();

  constructor(base: Store, change: Change) {
    this.realRoot = base.disk.realRoot;
    this.#base = base;
    this.#change = change;
    this.#edits = new Map(change.edits.map((edit) => [edit.path, edit]));
    this.#created = new Map(change.creations.map(({ path, content }) => [path, content]));
    this.#movedFrom = new Map(change.moves.map(({ from, to }) => [to, from]));
    this.#vacated = new Set([...change.deletions, ...this.#movedFrom.values()]);
    for (const path of this.#created.keys()) this.#added.add(path, FILE);
    for (const { from, to } of change.moves) {
      const entry = base.entry(from);
      if (entry) this.#added.add(to, entry);
    }
  }

  list(folder: string): Listing {
    if (isAbsolutePath(folder)) return this.#base.list(folder);
    const origin = this.#originOf(folder);
    if (origin === undefined) return this.#added.over(folder, EMPTY_LISTING);
    const before = this.#base.list(origin);
    const entries = new Map<string, Entry>();
    for (const [name, entry] of before.entries) {
      if (!this.#vacated.has(joinPath(origin, name)))
        entries.set(name, entry.link ? this.#relinked(entry, entry.link) : entry);
    }
    return this.#added.over(folder, { ...before, entries });
  }

  entryAt(path: string): Entry | undefined {
    return this.#base.entry(path);
  }

  read(path: string): FileContent {
    const created = this.#created.get(path);
    if (typeof created === 'string') return contentOfText(path, withoutBom(created));
    if (created) {
      const text = decodeText(created);
      return text === undefined ? { status: 'undecodable' } : contentOfText(path, text);
    }
    const origin = isAbsolutePath(path) ? path : this.#originOf(path);
    if (origin === undefined) return MISSING;
    const edit = this.#edits.get(origin);
    return edit ? contentOfText(path, applyEdits(edit.before, edit.edits)) : this.#base.fileOnce(origin);
  }

  /** Where what is at `path` afterwards was before. */
  #originOf(path: string): string | undefined {
    for (let outer = path; outer !== ''; outer = parentOf(outer)) {
      const from = this.#movedFrom.get(outer);
      if (from !== undefined) return from + path.slice(outer.length);
      if (this.#vacated.has(outer)) return undefined;
    }
    return path;
  }

  /** A link from one place in a moved folder to another moves with it. */
  #relinked(entry: Entry, link: string): Entry {
    for (const { from, to } of this.#change.moves) {
      const old = joinPath(this.realRoot, from);
      if (isWithin(old, link)) return { ...entry, link: joinPath(this.realRoot, to) + link.slice(old.length) };
    }
    return entry;
  }
}
