import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';

export function cancelled(): Refusal {
  return new Refusal('cancelled', t('Cancelled.', '已取消。'));
}

/** One limit for a whole conversation. Its signal also follows the user's, and its reason is always a `Refusal`. */
export class TimeLimit {
  readonly seconds: number;
  readonly #controller = new AbortController();
  readonly #expire: () => void;
  readonly #cancel = (): void => this.#controller.abort(cancelled());
  readonly #outer: AbortSignal | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(seconds: number, expired: () => Refusal, outer: AbortSignal | undefined) {
    this.seconds = seconds;
    this.#outer = outer;
    this.#expire = () => this.#controller.abort(expired());
    if (outer?.aborted) this.#cancel();
    outer?.addEventListener('abort', this.#cancel);
    this.#start();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Settles as `work` does, or as soon as the time is up. Stopping the work is left to the caller. */
  race<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener('abort', stop);
      void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
    });
  }

  /** Stops the clock while a person is busy, and starts it afresh. */
  async paused<Result>(work: () => Promise<Result>): Promise<Result> {
    clearTimeout(this.#timer);
    try {
      return await work();
    } finally {
      this.#start();
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#outer?.removeEventListener('abort', this.#cancel);
  }

  #start(): void {
    this.#timer = setTimeout(this.#expire, this.seconds * 1000);
  }
}
