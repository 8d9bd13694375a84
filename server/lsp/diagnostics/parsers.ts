import { joinPath } from '../../engine/api/base.ts';
import { folderOf, type Project, type Resource, warmScriptParsers } from '../../engine/api/index.ts';

// The worker belongs to the process, and so does the knowledge that it has loaded.
let loading: Promise<void> | undefined;
let loaded = false;

export function loadParsers(): Promise<void> {
  loading ??= warmScriptParsers().then(() => {
    loaded = true;
  });
  return loading;
}

/** Whether checking this resource now would block the event loop until Python's parser has loaded. */
export function waitsForParsers(project: Project, resource: Resource | undefined): boolean {
  return !loaded && resource !== undefined && hasScripts(project, resource);
}

export function hasScripts(project: Project, resource: Resource): boolean {
  if (resource.kind !== 'skill') return resource.kind === 'tool';
  return project.store.entry(joinPath(folderOf(resource), 'scripts')) !== undefined;
}
