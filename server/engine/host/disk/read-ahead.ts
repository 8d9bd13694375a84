import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { nameOf, parentOf } from '../../base/paths.ts';
import { type Entry, FILE, type FileContent, type Listing } from '../../db/disk.ts';

export interface ReadAheadJob {
  readonly root: string;
  readonly folders: readonly string[];
  readonly trees: ReadonlySet<string>;
  readonly foldersPerBatch: number;
  readonly port: MessagePort;
  /** The place of the first folder that is still worth reading. */
  readonly wantedFrom: Int32Array;
}

/** A folder's place in the job, and its tree or, if it holds only small text files, each one's name and text in turn. */
export type ReadFolder = readonly [index: number, content: string | (string | undefined)[]];

const BATCHES = 200;
/** A caller that has caught up reads this many batches for itself, so that the two threads share the work. */
const LEAD = 2;

const RUN_FROM_SOURCE = import.meta.url.endsWith('.ts');
const WORKER = RUN_FROM_SOURCE ? '../../../../dist/read-ahead-worker.js' : './read-ahead-worker.js';

/**
 * Reads folders on another core, in the order in which they will be asked for. It is only ever a shortcut:
 * nothing waits for it, and whatever it has not delivered, or found unusual, the caller reads itself.
 */
export class ReadAhead {
  readonly #port: MessagePort;
  readonly #trees: ReadonlySet<string>;
  readonly #lead: number;
  readonly #indexes: ReadonlyMap<string, number>;
  /** By place: what is still to be taken. Of a folder that the caller has had to read itself, that is `null`. */
  readonly #delivered: (ReadFolder[1] | null | undefined)[];
  readonly #wantedFrom = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #lastDelivered = -1;

  constructor(root: string, folders: readonly string[], trees: ReadonlySet<string> = new Set()) {
    const foldersPerBatch = Math.ceil(folders.length / BATCHES);
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    this.#delivered = folders.map(() => undefined);
    this.#trees = trees;
    this.#lead = LEAD * foldersPerBatch;
    this.#indexes = new Map(folders.map((folder, index) => [folder, index]));
    const workerData: ReadAheadJob = { root, folders, trees, foldersPerBatch, port, wantedFrom: this.#wantedFrom };
    try {
      new Worker(new URL(WORKER, import.meta.url), { workerData, transferList: [port], execArgv: [] })
        .on('error', () => {})
        .unref();
    } catch {
      // Where threads are forbidden, nothing is ever delivered.
    }
  }

  takeTree(folder: string): string | undefined {
    const index = this.#indexes.get(folder);
    const tree = index !== undefined && this.#trees.has(folder) && this.#reach(index);
    if (index === undefined || typeof tree !== 'string') return undefined;
    this.#delivered[index] = null;
    return tree;
  }

  takeListing(folder: string): Listing | undefined {
    const index = this.#indexes.get(folder);
    const files = index !== undefined && !this.#trees.has(folder) && this.#reach(index);
    if (!Array.isArray(files)) return undefined;
    const entries = new Map<string, Entry>();
    for (let at = 0; at < files.length; at += 2) entries.set(files[at] as string, FILE);
    return { entries };
  }

  takeFile(path: string): FileContent | undefined {
    const index = this.#indexes.get(parentOf(path));
    const files = index !== undefined && this.#delivered[index];
    if (!Array.isArray(files)) return undefined;
    const name = nameOf(path);
    for (let at = 0; at < files.length; at += 2) {
      const text = files[at] === name ? files[at + 1] : undefined;
      if (text === undefined) continue;
      files[at + 1] = undefined;
      return { status: 'text', text };
    }
    return undefined;
  }

  #reach(index: number): ReadFolder[1] | null {
    Atomics.store(this.#wantedFrom, 0, index + this.#lead);
    this.#receiveUpTo(index);
    return (this.#delivered[index] ??= null);
  }

  #receiveUpTo(index: number): void {
    while (this.#lastDelivered < index) {
      const batch = receiveMessageOnPort(this.#port)?.message as ReadFolder[] | undefined;
      if (!batch) return;
      for (const [at, content] of batch) {
        this.#lastDelivered = at;
        if (this.#delivered[at] === undefined) this.#delivered[at] = content;
      }
    }
  }
}
