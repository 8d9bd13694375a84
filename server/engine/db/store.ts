import { isDeepStrictEqual } from 'node:util';
import type { FileCreation } from '../base/change.ts';
import { ancestorsOf, isAbsolutePath, joinPath, nameOf, parentOf } from '../base/paths.ts';
import { withoutBom } from '../base/text.ts';
import { type Cell, type MemoGraph, MemoTable } from './memo.ts';
import { ENTRY_NAMING, FAILURE_NAMING, FILE_NAMING, LISTING_NAMING, TREE_NAMING } from './naming.ts';
import { treeText } from './tree.ts';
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

const FEW_FILES = 8;

interface HasStore {
  readonly store: Store;
}

/**
 * The project's files: unsaved text over the disk, read on demand and remembered.
 * A path is only reached through the listings of its parents, so its case is exact on every system.
 */
export class Store {
  readonly disk: Disk;
  /** By the names that traces know them by. */
  readonly tables: ReadonlyMap<string, { get(path: string): unknown }>;
  readonly #graph: MemoGraph;
  readonly #unsaved = new Map<string, string>();
  #unsavedEntries = new AddedEntries();
  readonly #entries: MemoTable<Entry | undefined>;
  readonly #listings: MemoTable<Listing>;
  readonly #files: MemoTable<FileContent>;
  readonly #failures: MemoTable<ReadFailure | undefined>;
  readonly #trees: MemoTable<string | undefined>;
  /** By parent. The parent's own listing will not do: it may have been read again while a subfolder was away. */
  readonly #listedFolders = new Map<string, Set<string>>();
  readonly #externalPaths = new Set<string>();
  readonly #foldersWithLinks = new Set<string>();

  constructor(disk: Disk, graph: MemoGraph) {
    this.disk = disk;
    this.#graph = graph;
    this.#entries = new MemoTable(graph, (path) => this.#findEntry(path), isDeepStrictEqual);
    this.#listings = new MemoTable(graph, (folder) => this.#readListing(folder), isDeepStrictEqual);
    this.#files = new MemoTable(graph, (path) => this.#read(path, this.#findEntry(path), true), isDeepStrictEqual);
    this.#failures = new MemoTable(graph, (path) => this.#tryReading(path), isDeepStrictEqual);
    this.#trees = new MemoTable(graph, (folder) => this.#readTree(folder));
    this.#trees.comparedBy((other: HasStore, folder) => other.store.tree(folder));
    this.#entries.comparedBy((other: HasStore, path) => other.store.entry(path));
    this.#listings.comparedBy((other: HasStore, folder) => other.store.list(folder));
    this.#files.comparedBy((other: HasStore, path) => other.store.file(path));
    this.#failures.comparedBy((other: HasStore, path) => other.store.failure(path));
    this.tables = new Map<string, { get(path: string): unknown }>([
      [ENTRY_NAMING.table, this.#entries.named(ENTRY_NAMING)],
      [LISTING_NAMING.table, this.#listings.named(LISTING_NAMING)],
      [FILE_NAMING.table, this.#files.named(FILE_NAMING)],
      [FAILURE_NAMING.table, this.#failures.named(FAILURE_NAMING)],
      [TREE_NAMING.table, this.#trees.named(TREE_NAMING)],
    ]);
  }

  entry(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  /** Empty for anything that is not a folder. */
  list(folder: string): Listing {
    return this.#listings.get(folder);
  }

  file(path: string): FileContent {
    return this.#files.get(path);
  }

  text(path: string): string | undefined {
    const content = this.file(path);
    return content.status === 'text' ? content.text : undefined;
  }

  /** See `treeText`. It remembers no file, and so is only for a store that is never told of a change. */
  tree(folder: string): string | undefined {
    return this.#trees.get(folder);
  }

  /** As `file`, but a file that nothing else needs is not kept in memory. */
  fileOnce(path: string): FileContent {
    // A computation that is traced must depend on what it read.
    return this.#files.peek(path) || this.#graph.reading ? this.file(path) : this.#read(path, this.entry(path));
  }

  /** Why a file cannot be read as text, without keeping its text. */
  failure(path: string): ReadFailure | undefined {
    return this.#failures.get(path);
  }

  /** A file, link or folder as a copy of it would be made. A disk that has only text gives that. */
  exact(path: string, mostBytes: number): FileCreation | ReadFailure {
    if (this.disk.exact) return this.disk.exact(path, mostBytes);
    if (this.entry(path)?.kind === 'folder') return { path, kind: 'folder', content: '' };
    const content = this.fileOnce(path);
    return content.status === 'text' ? { path, content: content.text } : content;
  }

  /** A file's size and time, which no memo may depend on. One that is not on a real disk has its text's size. */
  stamp(path: string): FileStamp {
    this.#graph.readOutside();
    const stamp = this.disk.stamp?.(path);
    if (stamp) return stamp;
    const content = this.fileOnce(path);
    return { size: content.status === 'text' ? Buffer.byteLength(content.text) : 0 };
  }

  /** The absolute path with every link on the way resolved. */
  realPath(path: string): string {
    if (path === '') return this.disk.realRoot;
    return (
      this.entry(path)?.link ?? (isAbsolutePath(path) ? path : joinPath(this.realPath(parentOf(path)), nameOf(path)))
    );
  }

  get unsavedFiles(): string[] {
    return [...this.#unsaved.keys()];
  }

  /** Lays an editor's text over a file, which need not exist; `undefined` takes it away again. */
  setUnsaved(path: string, text: string | undefined): void {
    const wasOpen = this.#unsaved.has(path);
    if (text === undefined) this.#unsaved.delete(path);
    else this.#unsaved.set(path, withoutBom(text));
    this.#graph.changeNarrowly(() => {
      this.#files.invalidate(path);
      this.#failures.invalidate(path);
    });
    if (wasOpen === (text !== undefined)) return;
    this.#unsavedEntries = new AddedEntries();
    for (const open of this.#unsaved.keys()) this.#unsavedEntries.add(open, FILE);
    for (let inner = path; inner !== ''; inner = parentOf(inner)) this.#listings.recheck(parentOf(inner));
  }

  /** Says that these paths, and all under them, may have changed on the disk. The empty path means everything. */
  refresh(paths: Iterable<string>): void {
    const all = [...paths];
    const forget = (): void => {
      for (const path of all) this.#forget(path);
      if (all.includes('')) for (const external of this.#externalPaths) this.#forget(external);
    };
    const isSmall = all.length <= FEW_FILES && all.every((path) => path !== '' && !this.#listings.peek(path));
    if (!isSmall) forget();
    // Otherwise a new name in the root, such as a write's lock, would put every resource under suspicion.
    this.#graph.changeNarrowly(() => {
      if (isSmall) forget();
      for (const folder of new Set(all.filter((path) => path !== '').map(parentOf))) this.#listings.recheck(folder);
    });
  }

  /** What was read of the disk, and may be different once these paths are written, removed or filled. */
  inputsAt(paths: readonly string[]): Cell<unknown>[] {
    const inner = new Set(paths);
    for (const path of inner)
      for (const name of this.#listings.peek(path)?.entries.keys() ?? []) inner.add(joinPath(path, name));
    const folders = ['', ...inner, ...paths.flatMap(ancestorsOf), ...this.#foldersWithLinks];
    return [
      ...folders.flatMap((folder) => [this.#listings.cellAt(folder), this.#trees.cellAt(folder)]),
      ...[...inner].flatMap((path) => [this.#files.cellAt(path), this.#failures.cellAt(path)]),
    ].filter((cell) => cell !== undefined);
  }

  #forget(path: string): void {
    this.#files.invalidate(path);
    this.#failures.invalidate(path);
    if (isAbsolutePath(path)) this.#entries.invalidate(path);
    this.#listings.invalidate(path);
    const inner = this.#listedFolders.get(path) ?? new Set();
    this.#listedFolders.delete(path);
    this.#listedFolders.get(parentOf(path))?.delete(path);
    for (const name of this.#listings.peek(path)?.entries.keys() ?? []) inner.add(joinPath(path, name));
    for (const each of inner) this.#forget(each);
  }

  #findEntry(path: string): Entry | undefined {
    if (path === '') return FOLDER;
    if (!isAbsolutePath(path)) return this.list(parentOf(path)).entries.get(nameOf(path));
    this.#externalPaths.add(path);
    this.#graph.readOutside();
    return this.disk.entryAt(path);
  }

  #readListing(folder: string): Listing {
    if (this.entry(folder)?.kind !== 'folder') return EMPTY_LISTING;
    if (this.#graph.tracks && folder !== '') {
      const siblings = this.#listedFolders.get(parentOf(folder)) ?? new Set();
      this.#listedFolders.set(parentOf(folder), siblings.add(folder));
    }
    const listing = this.disk.list(folder);
    // It went away after its parent was listed.
    if (listing === EMPTY_LISTING) this.#graph.readOutside();
    if (this.#graph.tracks && [...listing.entries.values()].some(({ link }) => link))
      this.#foldersWithLinks.add(folder);
    return this.#unsavedEntries.over(folder, listing);
  }

  #readTree(top: string): string | undefined {
    if (this.entry(top)?.kind !== 'folder') return undefined;
    const list = (folder: string): Listing => this.#listings.peek(folder) ?? this.disk.list(folder);
    return this.disk.takeTree?.(top) ?? treeText({ list, read: (path) => this.disk.read(path) }, top);
  }

  #read(path: string, entry: Entry | undefined, isKept = false): FileContent {
    if (!entry) return MISSING;
    if (entry.kind !== 'file') return { status: 'unreadable', cause: entry.kind };
    const unsaved = this.#unsaved.size === 0 ? undefined : this.#unsaved.get(path);
    const content = unsaved === undefined ? this.disk.read(path, isKept) : contentOfText(path, unsaved);
    if (content.status === 'missing') this.#graph.readOutside();
    return content;
  }

  #tryReading(path: string): ReadFailure | undefined {
    const entry = this.entry(path);
    if (entry?.kind === 'file' && !this.#unsaved.has(path) && this.disk.failure) return this.disk.failure(path);
    const content = this.#read(path, entry);
    return content.status === 'text' ? undefined : content;
  }
}
