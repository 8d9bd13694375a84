import type { Change } from '../../base/change.ts';
import type { Project } from '../../model/project.ts';
import { systemDisk } from './disk.ts';
import { planSteps } from './steps.ts';

/**
 * For a change that an editor will apply. Refuses what a write would: a read-only file, or a name that another folder
 * has in another case.
 */
export async function rehearse({ root, store }: Project, change: Change): Promise<void> {
  const unsaved = new Set(store.unsavedFiles);
  await planSteps(systemDisk, root, { ...change, edits: change.edits.filter(({ path }) => !unsaved.has(path)) });
}
