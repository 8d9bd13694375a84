import { basename } from 'node:path';
import { version } from '../../../package.json';
import { compareText, FOLDER_KINDS } from '../../engine/api/base.ts';
import { idsOf, viewOf } from '../../engine/api/index.ts';
import type { Session } from '../session.ts';
import { mapInSlices } from '../slices.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { chooseProject } from './choose-project.ts';

export interface ProjectStatus {
  readonly root: string;
  readonly name: string;
  readonly errors: number;
  readonly warnings: number;
  /** How many there are of each kind. */
  readonly resources: Readonly<Record<string, number>>;
  readonly unsaved: readonly string[];
}

export async function statusOf(
  session: Session,
  root: string | undefined,
): Promise<{ version: string; projects: ProjectStatus[] }> {
  const projects = root === undefined ? await session.workspace.discovered() : [await chooseProject(session, root)];
  await session.scheduler.settled();
  return {
    version,
    projects: (await Promise.all(projects.map(projectStatusOf))).sort((a, b) => compareText(a.root, b.root)),
  };
}

async function projectStatusOf(served: ServedProject): Promise<ProjectStatus> {
  const { project, findings, root } = served;
  const all = (await mapInSlices(findings.files(), (file) => findings.known(file)))
    .flat()
    .filter(({ isHint }) => !isHint);
  const errors = all.filter(({ reported }) => reported.severity === 'error').length;
  return {
    root: root.uri,
    name: viewOf(project, 'config').values.metadata?.name || basename(root.path),
    errors,
    warnings: all.length - errors,
    resources: Object.fromEntries(FOLDER_KINDS.map((kind) => [kind, idsOf(project, kind).length])),
    unsaved: served.project.store.unsavedFiles.map((file) => served.uriOf(file)),
  };
}
