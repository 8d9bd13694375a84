import { join } from 'node:path';
import { Discovery, type DiscoveryEvents, isRoot } from '../../engine/api/index.ts';
import { type Place, pathOfUri, placeNear } from '../uris.ts';
import { locate, pathUnder, type Root, rootAt } from './locate.ts';

/** The workspace folders, and the projects that are in them or around them. */
export class Folders {
  readonly #events: DiscoveryEvents;
  readonly #byPath = new Map<string, { place: Place; discovery: Discovery }>();

  constructor(events: DiscoveryEvents) {
    this.#events = events;
  }

  add(uri: string): void {
    const path = pathOfUri(uri);
    if (path === undefined || this.#byPath.has(path)) return;
    this.#byPath.set(path, { place: { path, uri }, discovery: new Discovery(path, this.#events) });
  }

  remove(uri: string): void {
    const path = pathOfUri(uri) ?? '';
    this.#byPath.get(path)?.discovery.close();
    this.#byPath.delete(path);
  }

  roots(): Root[] {
    return [...this.#byPath.values()].flatMap(({ place, discovery }) => {
      const around = locate(place)?.root;
      const inside = [...discovery.roots].map((root) => join(place.path, root)).filter(isRoot);
      return [...(around ? [around] : []), ...inside.map((path) => rootAt(placeNear(place, path)))];
    });
  }

  /** Whether a path lies in a workspace folder, searched or not. */
  hold(path: string): boolean {
    return [...this.#byPath.keys()].some((folder) => pathUnder(folder, path) !== undefined);
  }

  async searched(): Promise<void> {
    for (const { discovery } of this.#byPath.values()) await discovery.finished();
  }

  searchAgain(): void {
    for (const { discovery } of this.#byPath.values()) discovery.restart();
  }

  close(): void {
    for (const { place } of this.#byPath.values()) this.remove(place.uri);
  }
}
