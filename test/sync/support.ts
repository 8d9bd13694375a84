import { write } from '../../server/engine/operations/run.ts';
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
    sync: (platforms: string[] = [], hooks = false) => write(root, 'sync', { platforms, hooks }),
    async drift() {
      const { created, updated, deleted } = await write(root, 'sync', {}, { dryRun: true });
      return [...created, ...updated, ...deleted];
    },
  };
}
