import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findRoot, parentFolderOf, startLoadingPython, TraceCache } from '../server/engine/api/index.ts';

export function hasTraces(cwd: string): boolean {
  const root = findRoot(cwd);
  return root !== undefined && TraceCache.of(root, process.env)?.exists === true;
}

/** Python's parser takes longer to load than all the rest, so it starts on its thread before the engine is loaded. */
export function startParserIfNeeded(cwd: string): void {
  const root = findRoot(cwd);
  if (root === undefined || !existsSync(join(root, parentFolderOf('tool')))) return;
  // After a first run, it is needed only if a Tool has changed.
  if (!hasTraces(root)) startLoadingPython();
}
