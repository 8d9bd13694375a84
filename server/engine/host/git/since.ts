import type { WithoutOld } from '../../check/validate/validate.ts';
import type { Project } from '../../model/project.ts';

/** What `--since` gives to a validation. git's reader is loaded only if there is a revision. */
export async function sinceRevision(project: Project, revision: string | undefined): Promise<WithoutOld | undefined> {
  if (revision === undefined) return undefined;
  const [{ openSince }, { oldFaultFilter }] = await Promise.all([
    import('./open-sides.ts'),
    import('../../ide/review/old-faults.ts'),
  ]);
  return oldFaultFilter(openSince(project, revision));
}
