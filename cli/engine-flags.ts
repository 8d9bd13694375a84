import { setFlagsFromString } from 'node:v8';

const IS_NODE_20 = process.versions.v8.startsWith('11.3.');
/** Once a flag has changed, Node compiles its own modules anew, which doubles the time that a thread needs to start. */
const THREADS_START_MS = 100;
const SHORT_RUN_MS = 600;
const USUAL_BUDGET = 67_584;

/**
 * Left alone, V8's optimiser makes large units of code, most of which come too late for a run of a few seconds. So it is
 * told to inline less, to wait for hotter code at first, and to hurry once the run turns out to be long. The flags are
 * Node 20's: later versions have a cheaper tier instead.
 */
export function tuneOptimiser(shouldBeShort: boolean): void {
  if (shouldBeShort) setOptimiser(600_000, 100);
  else setTimeout(() => setOptimiser(150_000, 100), THREADS_START_MS).unref();
  setTimeout(() => setOptimiser(45_000, 100), shouldBeShort ? 2 * SHORT_RUN_MS : SHORT_RUN_MS).unref();
}

/** For a write, whose length nothing tells. It leaves more of the other core to the thread that reads ahead. */
export function inlineLess(): void {
  setOptimiser(USUAL_BUDGET, 100);
}

function setOptimiser(budget: number, inlinedBytes: number): void {
  if (IS_NODE_20)
    setFlagsFromString(`--interrupt-budget=${budget} --max-inlined-bytecode-size-cumulative=${inlinedBytes}`);
}

/** For the end of a run: V8 takes compiled code only under the flags it was kept with. Python's parser sets the last three. */
export function resetEngineFlags(): void {
  setOptimiser(USUAL_BUDGET, 920);
  setFlagsFromString('--wasm-tier-up --wasm-dynamic-tiering --no-wasm-lazy-validation');
}
