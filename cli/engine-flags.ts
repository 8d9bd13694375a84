import { setFlagsFromString } from 'node:v8';

const IS_NODE_20 = process.versions.v8.startsWith('11.3.');

/**
 * In a run of half a second, V8's optimiser takes more from the parser's thread than it gives back, so it is told to
 * wait for hotter code. The flag is Node 20's: later versions have a cheaper tier instead.
 */
export function delayOptimiser(): void {
  if (IS_NODE_20) setFlagsFromString('--interrupt-budget=600000');
}

/** For the end of a run: V8 takes compiled code only under the flags it was kept with. Python's parser sets the last two. */
export function resetEngineFlags(): void {
  if (IS_NODE_20) setFlagsFromString('--interrupt-budget=67584');
  setFlagsFromString('--wasm-tier-up');
  setFlagsFromString('--wasm-dynamic-tiering');
}
