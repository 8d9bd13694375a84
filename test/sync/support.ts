import { runSync } from '../../server/engine/operations/run-sync.ts';
import { BASE, type Files } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

/** The base project on disk, with these files laid over it. */
export function projectWith(files: Files = {}) {
  const root = scratchFolder();
  writeFiles(root, { ...BASE, ...files });
  return {
    root,
    files: () => readFiles(root),
    read: (file: string) => readFiles(root)[file],
    write: (more: Files) => writeFiles(root, more),
    sync: (platforms: string[] = [], hooks = false) => runSync(root, { platforms, hooks }),
    async drift() {
      const { created, updated, deleted } = await runSync(root, {}, { dryRun: true });
      return [...created, ...updated, ...deleted];
    },
  };
}
