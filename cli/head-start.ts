import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { findRoot, parentFolderOf, startLoadingPython, TraceCache } from '../server/engine/api/index.ts';

/** Python's parser takes longer to load than all the rest, so it starts on its thread before the engine is loaded. */
export function startParserIfNeeded(cwd: string): void {
  const root = findRoot(cwd);
  if (root === undefined || !existsSync(join(root, parentFolderOf('tool')))) return;
  // After a first run, it is needed only if a Tool has changed.
  if (!TraceCache.of(root, process.env)?.exists) startLoadingPython();
}

/**
 * In a run of half a second, V8's optimiser takes more from the parser's thread than it gives back, so it is told to
 * wait for hotter code. The flag is Node 20's: later versions have a cheaper tier instead.
 */
export function delayOptimiser(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=600000');
}
