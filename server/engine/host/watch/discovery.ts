import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { isIgnoredName } from '../../base/paths.ts';
import { isRoot } from '../root.ts';
import { WatchedDisk, type WatchFunction } from './watched-disk.ts';
import { PUBLIC_KINDS, KINDS } from '../../base/kinds.ts';
import { isEnvironment } from '../../db/walk.ts';

export interface DiscoveryEvents {
  /** `roots` has changed. */
  changed(): void;
  limitReached(): void;
}

/** Each folder searched also costs a watch, so a home folder must not be searched whole. Shallow ones come first. */
export const MAX_FOLDERS = 4000;
export const MAX_DEPTH = 8;
const SLICE_MS = 3;
const SETTLE_MS = 15;
const MARKER_FOLDER = 'trismind';
const RESOURCE_FOLDERS = new Set(
  PUBLIC_KINDS.filter((kind) => kind !== 'node' && KINDS[kind].folder !== MARKER_FOLDER).map(
    (kind) => KINDS[kind].folder.split('/')[0],
  ),
);

/** Finds the projects in and under a folder, in slices, and follows them as they come and go. */
export class Discovery {
  /** Relative to the folder. */
  readonly roots = new Set<string>();
  readonly #disk: WatchedDisk;
  readonly #events: DiscoveryEvents;
  /** Each folder searched, with the subfolders that were worth searching. */
  readonly #searched = new Map<string, readonly string[]>();
  readonly #waiting = new Set<string>();
  readonly #links = new Set<string>();
  #search: Promise<void> | undefined;
  #rootsChanged = false;
  #closed = false;

  constructor(folder: string, events: DiscoveryEvents, watchFunction?: WatchFunction) {
    this.#events = events;
    const changed = (path: string): void => this.#pathChanged(path);
    this.#disk = new WatchedDisk(folder, { changed, limitReached: () => events.limitReached() }, watchFunction);
    this.#waiting.add('');
    this.#search = this.#run(setImmediate());
  }

  async finished(): Promise<void> {
    await this.#search;
  }

  restart(): void {
    this.#disk.distrust('');
  }

  close(): void {
    this.#closed = true;
    this.#waiting.clear();
    this.#disk.close();
  }

  #pathChanged(path: string): void {
    if (this.#closed || isIgnoredName(nameOf(path))) return;
    this.#forget(path);
    const parent = parentOf(path);
    if (path === '' || this.#searched.has(parent)) this.#waiting.add(parent);
    if (nameOf(parent) === MARKER_FOLDER) this.#waiting.add(parentOf(parent));
    this.#search ??= this.#run(sleep(SETTLE_MS));
  }

  async #run(start: Promise<unknown>): Promise<void> {
    await start;
    let pauseAt = performance.now() + SLICE_MS;
    for (const folder of this.#waiting) {
      this.#waiting.delete(folder);
      this.#visit(folder);
      if (performance.now() < pauseAt) continue;
      await setImmediate();
      pauseAt = performance.now() + SLICE_MS;
    }
    this.#search = undefined;
    if (this.#rootsChanged && !this.#closed) this.#events.changed();
    this.#rootsChanged = false;
  }

  #visit(folder: string): void {
    if (folder !== '' && !this.#searched.has(parentOf(folder))) return;
    if (this.#searched.size >= MAX_FOLDERS && !this.#searched.has(folder)) return;
    const { entries } = this.#disk.list(folder);
    // Watched before it is looked into, so that a Config written just now is not missed.
    if (entries.has(MARKER_FOLDER)) this.#disk.list(joinPath(folder, MARKER_FOLDER));
    const holdsProject = entries.has(MARKER_FOLDER) && isRoot(this.#disk.absolute(folder));
    this.#setRoot(folder, holdsProject);

    // A link may lead anywhere, or in a circle: it is followed only straight to a project.
    const goesDeeper =
      (folder === '' || !isEnvironment({ entries })) &&
      !this.#links.has(folder) &&
      folder.split('/').length < MAX_DEPTH;
    const subfolders: string[] = [];
    for (const [name, { kind, link }] of goesDeeper ? entries : []) {
      if (kind !== 'folder' || isIgnoredName(name) || name === 'site-packages') continue;
      if (holdsProject && RESOURCE_FOLDERS.has(name)) continue;
      subfolders.push(joinPath(folder, name));
      if (link === undefined) this.#links.delete(joinPath(folder, name));
      else this.#links.add(joinPath(folder, name));
    }
    const kept = new Set(subfolders);
    for (const old of this.#searched.get(folder) ?? []) if (!kept.has(old)) this.#forget(old);
    this.#searched.set(folder, subfolders);
    for (const subfolder of subfolders) if (!this.#searched.has(subfolder)) this.#waiting.add(subfolder);
  }

  #forget(folder: string): void {
    for (const subfolder of this.#searched.get(folder) ?? []) this.#forget(subfolder);
    this.#searched.delete(folder);
    this.#links.delete(folder);
    this.#setRoot(folder, false);
  }

  #setRoot(folder: string, holdsProject: boolean): void {
    if (this.roots.has(folder) === holdsProject) return;
    if (holdsProject) this.roots.add(folder);
    else this.roots.delete(folder);
    this.#rootsChanged = true;
  }
}
