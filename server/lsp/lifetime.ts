import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { InitializeParams, WatchDog } from 'vscode-languageserver';
import { errorCode } from '../engine/api/base.ts';

const CLIENT_POLL_MS = 1000;
/** How long a running command gets to undo its write, or to stop the process that it started. */
const GRACE_MS = 5000;

/** Ends the process with its client. Unlike the library's own watchdog, it never exits in the middle of a write. */
export class Lifetime implements WatchDog {
  shutdownReceived = false;
  readonly #ending = new AbortController();
  readonly #tasks = new Set<Promise<unknown>>();

  /** Aborted when the server is about to exit. */
  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  initialize({ processId }: InitializeParams): void {
    // A client in another container names a process that was never visible from here.
    if (typeof processId !== 'number' || processId <= 0 || !isRunning(processId)) return;
    setInterval(() => isRunning(processId) || this.exit(), CLIENT_POLL_MS).unref();
  }

  /** Delays the exit until the task has ended. */
  async hold<Result>(task: Promise<Result>): Promise<Result> {
    this.#tasks.add(task);
    try {
      return await task;
    } finally {
      this.#tasks.delete(task);
    }
  }

  exit(code = this.shutdownReceived ? 0 : 1): void {
    if (this.signal.aborted) return;
    this.#ending.abort();
    void Promise.race([Promise.allSettled(this.#tasks), sleep(GRACE_MS)])
      .then(() => setImmediate())
      .then(() => process.exit(code));
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
