import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { joinPath } from '../../base/paths.ts';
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
export type ReadFolder = readonly [index: number, content: string | readonly string[]];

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
  readonly #folders: readonly string[];
  readonly #trees: ReadonlySet<string>;
  readonly #lead: number;
  /** The folders that have not been asked for yet. */
  readonly #indexes: Map<string, number>;
  readonly #delivered = new Map<number, ReadFolder[1]>();
  readonly #texts = new Map<string, string>();
  readonly #wantedFrom = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #lastDelivered = -1;

  constructor(root: string, folders: readonly string[], trees: ReadonlySet<string> = new Set()) {
    const foldersPerBatch = Math.ceil(folders.length / BATCHES);
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    this.#folders = folders;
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
    return this.#trees.has(folder) ? (this.#take(folder) as string | undefined) : undefined;
  }

  takeListing(folder: string): Listing | undefined {
    const files = this.#trees.has(folder) ? undefined : this.#take(folder);
    if (!files) return undefined;
    const entries = new Map<string, Entry>();
    for (let at = 0; at < files.length; at += 2) {
      const name = files[at] as string;
      entries.set(name, FILE);
      this.#texts.set(joinPath(folder, name), files[at + 1] as string);
    }
    return { entries };
  }

  takeFile(path: string): FileContent | undefined {
    const text = this.#texts.get(path);
    return this.#texts.delete(path) && text !== undefined ? { status: 'text', text } : undefined;
  }

  #take(folder: string): ReadFolder[1] | undefined {
    const index = this.#indexes.get(folder);
    if (index === undefined) return undefined;
    Atomics.store(this.#wantedFrom, 0, index + this.#lead);
    this.#receiveUpTo(index);
    this.#indexes.delete(folder);
    const content = this.#delivered.get(index);
    this.#delivered.delete(index);
    return content;
  }

  #receiveUpTo(index: number): void {
    while (this.#lastDelivered < index) {
      const batch = receiveMessageOnPort(this.#port)?.message as ReadFolder[] | undefined;
      if (!batch) return;
      for (const [at, content] of batch) {
        this.#lastDelivered = at;
        if (this.#indexes.has(this.#folders[at] ?? '')) this.#delivered.set(at, content);
      }
    }
  }
}
