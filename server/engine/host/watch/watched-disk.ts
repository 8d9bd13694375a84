import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isAbsolutePath, joinPath, parentOf, withSlashes } from '../../base/paths.ts';
import { errorCode } from '../../base/refusal.ts';
import type { Entry, Listing } from '../../db/disk.ts';
import { SystemDisk } from '../disk/system-disk.ts';
import { isIgnoredName } from '../../base/paths.ts';
import { namesOnTheWay } from './links.ts';
import { Rescanner } from './rescanner.ts';

export type WatchFunction = (
  path: string,
  options: { recursive: boolean },
  listener: (event: string, name: string | null) => void,
) => FSWatcher;

export interface WatchEvents {
  /** This path, or something under it, may have changed. */
  changed(path: string): void;
  /** The system gives no more watches, so some folders are now rescanned. Called once. */
  limitReached(): void;
}

// These two watch a tree natively. On Windows, a watch on a subfolder would also stop its parent from being renamed.
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

/**
 * A disk that starts to watch each folder just before listing it. So no change falls between the two,
 * links and external sources are followed, and a `.venv` or `node_modules` costs no watches.
 */
export class WatchedDisk extends SystemDisk {
  readonly #events: WatchEvents;
  readonly #watch: WatchFunction;
  readonly #rescanner: Rescanner;
  /** By the path that each reports on. */
  readonly #folders = new Map<string, FSWatcher | undefined>();
  readonly #names = new Map<string, FSWatcher[]>();
  readonly #subpaths = new Map<string, Set<string>>();
  readonly #linkedFolders = new Set<string>();
  #limitReached = false;
  #closed = false;

  constructor(root: string, events: WatchEvents, watchFunction: WatchFunction = watch) {
    super(root);
    this.#events = events;
    this.#watch = watchFunction;
    this.#rescanner = new Rescanner((path) => this.#report(path));
  }

  override list(folder: string): Listing {
    // A root that is removed and made again, or replaced, shows only in its parent.
    if (folder === '') this.#watchName('');
    this.#watchFolder(folder);
    const listing = super.list(folder);
    for (const [name, { kind, link }] of listing.entries) {
      if ((link === undefined && kind !== 'broken') || isIgnoredName(name)) continue;
      this.#watchName(joinPath(folder, name));
      if (kind === 'folder') this.#linkedFolders.add(joinPath(folder, name));
    }
    return listing;
  }

  override entryAt(path: string): Entry | undefined {
    if (!this.#folders.has(parentOf(path))) this.#watchName(path);
    return super.entryAt(path);
  }

  /** Reports a path as changed, and so renews the watches under it. */
  distrust(path: string): void {
    this.#report(path);
  }

  close(): void {
    this.#closed = true;
    for (const watcher of [...this.#folders.values(), ...[...this.#names.values()].flat()]) watcher?.close();
    this.#rescanner.close();
  }

  #watchFolder(folder: string): void {
    if (this.#folders.has(folder)) return;
    const isOwnTree =
      folder === '' ||
      this.#linkedFolders.has(folder) ||
      (isAbsolutePath(folder) && !this.#folders.has(parentOf(folder)));
    this.#remember(folder);
    if (WATCHES_TREES && !isOwnTree && !this.#rescanner.hasFolder(parentOf(folder)))
      return void this.#folders.set(folder, undefined);
    const absolute = this.absolute(folder);
    const watcher = this.#start(absolute, WATCHES_TREES, (event, name) => {
      const path = name === null ? folder : joinPath(folder, withSlashes(name));
      // Windows reports a folder as changed along with each file in it.
      if (process.platform === 'win32' && event === 'change' && name !== null && this.#folders.has(path)) return;
      if (name === null || this.#folders.has(parentOf(path))) this.#report(path);
    });
    if (watcher === 'limit') this.#rescanner.addFolder(folder, absolute);
    // A tree's parent is not watched, so nothing else would tell when a root that has gone is back.
    else if (WATCHES_TREES && !watcher && !this.#closed) this.#rescanner.addName(folder, absolute);
    this.#folders.set(folder, watcher === 'limit' ? undefined : watcher);
  }

  /** Watches where a path leads, which need not exist, and each link on the way there. */
  #watchName(path: string): void {
    if (this.#names.has(path) || (WATCHES_TREES && path === '')) return;
    this.#remember(path);
    const absolute = this.absolute(path);
    const watchers = namesOnTheWay(absolute).map((step) => {
      // An event that names the watched folder itself says that it has gone.
      const names = [basename(step), basename(dirname(step))];
      return this.#start(dirname(step), false, (_, name) => {
        if (name === null || names.includes(name)) this.#report(path);
      });
    });
    if (watchers.includes('limit')) this.#rescanner.addName(path, absolute);
    this.#names.set(
      path,
      watchers.filter((watcher) => typeof watcher === 'object'),
    );
  }

  #start(path: string, recursive: boolean, listener: Parameters<WatchFunction>[2]): FSWatcher | 'limit' | undefined {
    // A request that is still running may read a project that is no longer followed.
    if (this.#closed) return undefined;
    try {
      // Once the watched folder is deleted, Windows sends its absolute path without end (nodejs/node#61398).
      // Without a name, the listeners take all of the folder as changed, which closes the watch.
      const watcher = this.#watch(path, { recursive }, (event, name) =>
        listener(event, name !== null && isAbsolutePath(name) ? null : name),
      );
      return watcher.on('error', () => this.#report(''));
    } catch (error) {
      if (!['ENOSPC', 'EMFILE', 'ENFILE', 'ENOMEM', 'ENOSYS'].includes(errorCode(error) ?? '')) return undefined;
      if (!this.#limitReached) this.#events.limitReached();
      this.#limitReached = true;
      return 'limit';
    }
  }

  #remember(path: string): void {
    if (path === '') return;
    const siblings = this.#subpaths.get(parentOf(path)) ?? new Set();
    this.#subpaths.set(parentOf(path), siblings.add(path));
  }

  #report(path: string): void {
    if (this.#closed) return;
    this.#unwatch(path);
    this.#events.changed(path);
  }

  /** A watch stays with a folder that is moved away. The store lists all of it again, which renews the watches. */
  #unwatch(path: string): void {
    if (!this.#folders.has(path) && !this.#names.has(path)) return;
    for (const inner of this.#subpaths.get(path) ?? []) this.#unwatch(inner);
    this.#folders.get(path)?.close();
    this.#folders.delete(path);
    this.#rescanner.remove(path);
    this.#linkedFolders.delete(path);
    this.#subpaths.delete(path);
    for (const watcher of this.#names.get(path) ?? []) watcher.close();
    this.#names.delete(path);
    this.#subpaths.get(parentOf(path))?.delete(path);
  }
}
