import { setFlagsFromString } from 'node:v8';

const IS_NODE_20 = process.versions.v8.startsWith('11.3.');

/**
 * With its defaults, V8's optimiser takes a third of a run's time on the other core, and most of its code comes too late.
 * These make it wait a little and then compile less. They are Node 20's, which has no cheaper tier: each value, and its default.
 */
const QUICK_OPTIMISER = {
  'interrupt-budget': [120000, 67584],
  'max-inlined-bytecode-size-cumulative': [100, 920],
};

function setOptimiser(column: 0 | 1): void {
  if (!IS_NODE_20) return;
  for (const [flag, values] of Object.entries(QUICK_OPTIMISER)) setFlagsFromString(`--${flag}=${values[column]}`);
}

export const tuneOptimiser = (): void => setOptimiser(0);

/** For the end of a run: V8 takes compiled code only under the flags it was kept with. Python's parser sets the last two. */
export function resetEngineFlags(): void {
  setOptimiser(1);
  setFlagsFromString('--wasm-tier-up');
  setFlagsFromString('--wasm-dynamic-tiering');
}
