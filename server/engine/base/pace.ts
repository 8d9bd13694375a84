import { setImmediate } from 'node:timers/promises';
import type { Host } from './host.ts';

/** Called after each step of a long loop. Now and then it gives a promise to await, which may throw a cancellation. */
export type Pace = (done?: number, total?: number) => Promise<void> | undefined;

const SLICE_MS = 10;
/** A message takes several turns of the event loop to read, decode and dispatch. An idle turn costs microseconds. */
const TURNS_BETWEEN_SLICES = 5;

/** Lets a waiting message be handled whole, so that it waits for one slice and not for one at each step. */
export async function letMessagesThrough(): Promise<void> {
  for (let turn = 0; turn < TURNS_BETWEEN_SLICES; turn++) await setImmediate();
}

/** Without a label, it reports no progress. */
export function pacer(host: Host = {}, label?: string): Pace {
  let pauseAt = performance.now() + SLICE_MS;
  const pause = async (done = 0, total = 0): Promise<void> => {
    if (label !== undefined) host.onProgress?.(label, done, total);
    await letMessagesThrough();
    host.signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  };
  return (done, total) => (performance.now() < pauseAt ? undefined : pause(done, total));
}
