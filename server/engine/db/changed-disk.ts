import { posix } from 'node:path';
import { type Change, editedContent, type FileCreation, type FileEdit } from '../base/change.ts';
import { isAbsolutePath, isWithin, joinPath, nameOf, parentOf, withSlashes } from '../base/paths.ts';
import { originator, relocator } from '../base/relocation.ts';
import { applyEdits, withoutBom } from '../base/text.ts';
import { decodeText } from '../syntax/encoding.ts';
import { AddedEntries, contentOfText } from './added-entries.ts';
import {
  type Disk,
  EMPTY_LISTING,
  type Entry,
  FILE,
  type FileContent,
  type FileStamp,
  FOLDER,
  type Listing,
  MISSING,
  type ReadFailure,
} from './disk.ts';
import type { Store } from './store.ts';

/** As many as Linux follows. */
const MOST_LINKS = 40;

/** The files as they would be after a change, which has not touched the disk. */
export class ChangedDisk implements Disk {
  readonly realRoot: string;
  readonly #base: Store;
  readonly #edits: Map<string, FileEdit>;
  readonly #created: Map<string, FileCreation>;
  readonly #createdLinks: FileCreation[];
  readonly #relocate: (path: string) => string | undefined;
  readonly #originOf: (path: string) => string | undefined;
  readonly #vacated: Set<string>;
  readonly #added = new AddedEntries();

  constructor(base: Store, change: Change) {
    this.realRoot = base.disk.realRoot;
    this.#base = base;
    this.#edits = new Map(change.edits.map((edit) => [edit.path, edit]));
    this.#created = new Map(change.creations.map((creation) => [creation.path, creation]));
    this.#createdLinks = change.creations.filter(({ kind }) => kind === 'link');
    this.#relocate = relocator(change);
    this.#originOf = originator(change);
    this.#vacated = new Set([...change.deletions, ...change.moves.map(({ from }) => from)]);
    for (const { path, kind } of change.creations) if (kind !== 'link') this.#added.add(path, kind ? FOLDER : FILE);
    for (const { from, to } of change.moves) {
      const entry = base.entry(from);
      if (entry) this.#added.add(to, entry);
    }
    for (const { path } of this.#createdLinks) this.#added.add(path, this.#entryOfLink(path));
  }

  list(folder: string): Listing {
    folder = this.#throughLinks(folder);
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

  read(path: string, isKept = false): FileContent {
    path = this.#throughLinks(path);
    const created = this.#created.get(path)?.content;
    if (typeof created === 'string') return contentOfText(path, withoutBom(created));
    if (created) {
      const text = decodeText(created);
      return text === undefined ? { status: 'undecodable' } : contentOfText(path, text);
    }
    const origin = isAbsolutePath(path) ? path : this.#originOf(path);
    if (origin === undefined) return MISSING;
    const edit = this.#edits.get(origin);
    if (edit) return contentOfText(path, applyEdits(edit.before, edit.edits));
    // The base is asked for a kept file again, for its facts.
    return isKept ? this.#base.file(origin) : this.#base.fileOnce(origin);
  }

  failure(path: string): ReadFailure | undefined {
    const isUntouched =
      this.#throughLinks(path) === path &&
      !this.#created.has(path) &&
      !this.#edits.has(path) &&
      (isAbsolutePath(path) || this.#originOf(path) === path);
    if (isUntouched) return this.#base.failure(path);
    const content = this.read(path);
    return content.status === 'text' ? undefined : content;
  }

  stamp(path: string): FileStamp | undefined {
    const created = this.#created.get(path);
    if (created && !created.kind) return { size: Buffer.byteLength(created.content) };
    const origin = isAbsolutePath(path) ? path : this.#originOf(path);
    return origin === undefined || this.#edits.has(origin) ? undefined : this.#base.disk.stamp?.(origin);
  }

  exact(path: string, mostBytes: number): FileCreation | ReadFailure {
    const origin = this.#originOf(path);
    const found =
      this.#created.get(path) ??
      (origin !== undefined && this.#base.entry(origin)
        ? this.#base.exact(origin, mostBytes)
        : ({ path, kind: 'folder', content: '' } as const));
    if ('status' in found) return found;
    const edit = origin === undefined ? undefined : this.#edits.get(origin);
    return { ...found, path, content: edit ? editedContent(found.content, edit) : found.content };
  }

  /** A link from one place in a moved folder to another moves with it. */
  #relinked(entry: Entry, link: string): Entry {
    const inner = this.#fromRoot(link);
    const moved = inner === link ? undefined : this.#relocate(inner);
    return moved === undefined || moved === inner ? entry : { ...entry, link: joinPath(this.realRoot, moved) };
  }

  #fromRoot(absolute: string): string {
    return isWithin(this.realRoot, absolute) ? absolute.slice(joinPath(this.realRoot, '').length) : absolute;
  }

  /** The path with the links that the change makes resolved. */
  #throughLinks(path: string): string {
    for (let count = 0; count < MOST_LINKS; count++) {
      const link = this.#createdLinks.find((each) => isWithin(each.path, path));
      if (!link) break;
      const target = withSlashes(link.content.toString());
      const folder = isAbsolutePath(target) ? '' : joinPath(this.realRoot, parentOf(link.path));
      path = this.#fromRoot(posix.join(folder, target, path.slice(link.path.length)).replace(/(?<=.)\/$/, ''));
    }
    return path;
  }

  #entryOfLink(path: string): Entry {
    const target = this.#throughLinks(path);
    const isOutside = isAbsolutePath(target);
    const entry = isOutside ? this.#base.entry(target) : this.list(parentOf(target)).entries.get(nameOf(target));
    const link = entry?.link ?? (isOutside ? target : joinPath(this.realRoot, target));
    return entry && entry.kind !== 'broken' ? { kind: entry.kind, link } : { kind: 'broken' };
  }
}
