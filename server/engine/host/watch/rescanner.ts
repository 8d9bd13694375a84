import { readdirSync, statSync } from 'node:fs';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { joinPath } from '../../base/paths.ts';

const MIN_PAUSE_MS = 1000;
/** Rescanning takes at most about a tenth of the time. */
const PAUSE_PER_SCAN_TIME = 10;
const FOLDERS_PER_SLICE = 100;

/** A stamp for each path, which changes when the file does. */
type Snapshot = ReadonlyMap<string, string>;

interface Scan {
  readonly look: () => Snapshot;
  last: Snapshot;
}

/** Finds changes in places that the system would not watch, by looking at them again and again. */
export class Rescanner {
  readonly #changed: (path: string) => void;
  readonly #folders = new Map<string, Scan>();
  readonly #names = new Map<string, Scan>();
  readonly #closing = new AbortController();
  #running = false;

  constructor(changed: (path: string) => void) {
    this.#changed = changed;
  }

  addFolder(folder: string, absolute: string): void {
    this.#add(this.#folders, folder, () => snapshotOf(folder, absolute));
  }

  addName(path: string, absolute: string): void {
    this.#add(this.#names, path, () => new Map([[path, stampOf(absolute)]]));
  }

  hasFolder(folder: string): boolean {
    return this.#folders.has(folder);
  }

  remove(path: string): void {
    this.#folders.delete(path);
    this.#names.delete(path);
  }

  close(): void {
    this.#folders.clear();
    this.#names.clear();
    this.#closing.abort();
  }

  #add(scans: Map<string, Scan>, path: string, look: () => Snapshot): void {
    scans.set(path, { look, last: look() });
    if (!this.#running) void this.#run();
  }

  async #run(): Promise<void> {
    this.#running = true;
    for (let pause = MIN_PAUSE_MS; this.#folders.size + this.#names.size > 0; ) {
      await setTimeout(pause, undefined, { signal: this.#closing.signal }).catch(() => {});
      let spent = 0;
      for (const [index, scan] of [...this.#names.values(), ...this.#folders.values()].entries()) {
        if (index % FOLDERS_PER_SLICE === 0) await setImmediate();
        const started = performance.now();
        this.#compare(scan);
        spent += performance.now() - started;
      }
      pause = Math.max(MIN_PAUSE_MS, spent * PAUSE_PER_SCAN_TIME);
    }
    this.#running = false;
  }

  #compare(scan: Scan): void {
    const before = scan.last;
    scan.last = scan.look();
    for (const path of new Set([...before.keys(), ...scan.last.keys()])) {
      if (before.get(path) !== scan.last.get(path)) this.#changed(path);
    }
  }
}

function snapshotOf(folder: string, absolute: string): Snapshot {
  try {
    return new Map(readdirSync(absolute).map((name) => [joinPath(folder, name), stampOf(joinPath(absolute, name))]));
  } catch {
    return new Map();
  }
}

function stampOf(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isDirectory()
      ? `${stats.ino}:${stats.birthtimeMs}:${stats.mode}`
      : `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}
