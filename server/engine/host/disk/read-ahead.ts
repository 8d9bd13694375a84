import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { joinPath } from '../../base/paths.ts';
import { FILE, type FileContent, type Listing } from '../../db/disk.ts';

export interface ReadAheadJob {
  readonly root: string;
  readonly folders: readonly string[];
  readonly port: MessagePort;
  /** The place of the first folder that is still worth reading. */
  readonly wantedFrom: Int32Array;
}

/** A folder that holds only small text files: its place in the job, and each file's name and text. */
export type ReadFolder = readonly [index: number, names: readonly string[], texts: readonly string[]];

/** A caller that has caught up reads this many folders for itself, so that the two threads share the work. */
const LEAD = 100;

const RUN_FROM_SOURCE = import.meta.url.endsWith('.ts');
const WORKER = RUN_FROM_SOURCE ? '../../../../dist/read-ahead-worker.js' : './read-ahead-worker.js';

/**
 * Reads folders on another core, in the order in which they will be asked for. It is only ever a shortcut:
 * nothing waits for it, and whatever it has not delivered, or found unusual, the caller reads itself.
 */
export class ReadAhead {
  readonly #port: MessagePort;
  readonly #folders: readonly string[];
  /** The folders that have not been asked for yet. */
  readonly #indexes: Map<string, number>;
  readonly #delivered = new Map<number, ReadFolder>();
  readonly #texts = new Map<string, string>();
  readonly #wantedFrom = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #lastDelivered = -1;

  constructor(root: string, folders: readonly string[]) {
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    this.#folders = folders;
    this.#indexes = new Map(folders.map((folder, index) => [folder, index]));
    const workerData: ReadAheadJob = { root, folders, port, wantedFrom: this.#wantedFrom };
    try {
      new Worker(new URL(WORKER, import.meta.url), { workerData, transferList: [port], execArgv: [] })
        .on('error', () => {})
        .unref();
    } catch {
      // Where threads are forbidden, nothing is ever delivered.
    }
  }

  takeListing(folder: string): Listing | undefined {
    const index = this.#indexes.get(folder);
    if (index === undefined) return undefined;
    Atomics.store(this.#wantedFrom, 0, index + LEAD);
    this.#receiveUpTo(index);
    this.#indexes.delete(folder);
    const [, names, texts = []] = this.#delivered.get(index) ?? [];
    if (!names) return undefined;
    this.#delivered.delete(index);
    for (const [at, name] of names.entries()) this.#texts.set(joinPath(folder, name), texts[at] ?? '');
    return { entries: new Map(names.map((name) => [name, FILE])) };
  }

  takeFile(path: string): FileContent | undefined {
    const text = this.#texts.get(path);
    return this.#texts.delete(path) && text !== undefined ? { status: 'text', text } : undefined;
  }

  #receiveUpTo(index: number): void {
    while (this.#lastDelivered < index) {
      const batch = receiveMessageOnPort(this.#port)?.message as ReadFolder[] | undefined;
      if (!batch) return;
      for (const read of batch) {
        this.#lastDelivered = read[0];
        if (this.#indexes.has(this.#folders[read[0]] ?? '')) this.#delivered.set(read[0], read);
      }
    }
  }
}
