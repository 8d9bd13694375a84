import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 25;

/** Returns a function to await in a long loop, so that signals, requests and progress get their turn. */
export function pacer(): () => Promise<void> {
  let due = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < due) return;
    await setImmediate();
    due = performance.now() + SLICE_MS;
  };
}
