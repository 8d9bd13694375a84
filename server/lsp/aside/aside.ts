/**
 * In a large project, every write and every long query runs on another thread, so that no request waits for it.
 * That thread reads the disk. The live index tells it what it need not read, and what it need not check.
 */
import { type Change, changeOf, type Host, isWithin } from '../../engine/api/base.ts';
import { bystandersOf, tracedResources } from '../../engine/api/editor.ts';
import { idsOf, openProject, type Resource } from '../../engine/api/index.ts';
import {
  loadOperation,
  type OperationName,
  parseInput,
  requireSaved,
  type Write,
  type WriteName,
} from '../../engine/api/operations.ts';
import { indexed, letMessagesThrough, startSlice } from '../slices.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import type { WriteTerms } from './messages.ts';
import { runOnThread, type WriteHooks } from './thread.ts';

/** Below these, the work is over before a thread would have started. */
const MANY_ABILITIES = 20;
const MANY_RESOURCES = 200;

export function isLarge({ project, findings }: ServedProject): boolean {
  return idsOf(project, 'ability').length >= MANY_ABILITIES || findings.progress.total >= MANY_RESOURCES;
}

export function queryAside(served: ServedProject, name: OperationName, input: unknown, host: Host): Promise<unknown> {
  return runOnThread({ root: served.project.root, name, input, unsaved: served.unsavedTexts() }, host);
}

/** Plans, checks and commits a write for which this thread holds the lock. */
export async function finishAside(
  served: ServedProject,
  name: WriteName,
  input: unknown,
  terms: WriteTerms,
  host: Host,
  { guard, editsOnDisk }: Pick<WriteHooks, 'guard'> & { readonly editsOnDisk: boolean },
): Promise<unknown> {
  const operation = (await loadOperation(name)) as Write<unknown>;
  const parsed = parseInput(operation.input, input);
  // A program that has just written a file can be quicker than the watch.
  const isCurrent =
    served.isPrompt && !served.recovery && !editsOnDisk && !terms.turn?.hasWaited && terms.turn?.recovery.length === 0;
  const names = isCurrent ? operation.searchesFor?.(parsed) : undefined;
  const write = { ...terms, bystanders: names && (await bystandersFor(served, names)) };
  return runOnThread({ root: served.project.root, name, input, unsaved: served.unsavedTexts(), write }, host, {
    guard(paths) {
      // The user may have typed since the plan was begun.
      requireSaved(served.project, paths, operation.removes?.(parsed));
      guard(paths);
    },
    reachOf: (change) => (isCurrent ? reachOf(served, change) : undefined),
  });
}

async function bystandersFor(served: ServedProject, names: readonly string[]): Promise<Set<string>> {
  await letMessagesThrough();
  served.refresh([]);
  await indexed(served.project);
  const folders = new Set<string>();
  let shouldPause = startSlice();
  for (const folder of bystandersOf(served.project, names)) {
    // The index knows the editor's text, and the write is planned on the disk's.
    if (folder !== undefined && !served.project.store.unsavedFiles.some((file) => isWithin(folder, file)))
      folders.add(folder);
    if (!shouldPause()) continue;
    await letMessagesThrough();
    shouldPause = startSlice();
  }
  return folders;
}

/** The traces are of the editor's text, from which the disk differs at the unsaved files, before and after. */
function reachOf(served: ServedProject, change: Change): Resource[] | undefined {
  served.refresh([]);
  const { project } = served;
  const unsaved = served.project.store.unsavedFiles;
  if (unsaved.length === 0) return tracedResources(project, project.after(change), change);
  const saved = openProject(project.root);
  const before = tracedResources(project, saved, changeOf({}), unsaved);
  return before?.concat(tracedResources(project, saved.after(change), change, unsaved) ?? []);
}
