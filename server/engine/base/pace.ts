import { setImmediate } from 'node:timers/promises';
import type { Host } from './host.ts';

/** Called after each step of a long loop. Now and then it gives a promise to await, which may throw a cancellation. */
export type Pace = (done: number, total: number) => Promise<void> | undefined;

const SLICE_MS = 25;

export function pacer(host: Host, label: string): Pace {
  let pauseAt = performance.now() + SLICE_MS;
  const pause = async (done: number, total: number): Promise<void> => {
    host.onProgress?.(label, done, total);
    await setImmediate();
    host.signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  };
  return (done, total) => (performance.now() < pauseAt ? undefined : pause(done, total));
}
