/**
 * In a large project, every write, long query and rename runs on another thread, so that no request waits for it.
 * That thread reads the disk. The live index tells it what it need not read, and what it need not check.
 */
import {
  type Change,
  changeOf,
  type Host,
  isWithin,
  letMessagesThrough,
  nameOf,
  isFolderKind,
} from '../../engine/api/base.ts';
import { type Applier, bystandersOf, type EditorChange, tracedResources } from '../../engine/api/editor.ts';
import { idsOf, openProject, type Resource, type SymbolId } from '../../engine/api/index.ts';
import { loadOperation, parseInput, requireSaved, type Write, type WriteName } from '../../engine/api/operations.ts';
import type { Encoded } from '../encoded.ts';
import { collectInSlices, indexed } from '../slices.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import type { ArgumentsOf, ResultOfTask, TaskName, WriteTerms } from './tasks.ts';
import { runOnThread, type TaskHooks } from './thread.ts';

/** Below these, the work is over before a thread would have started. */
const MANY_ABILITIES = 20;
const MANY_RESOURCES = 200;

export function isLarge({ project, findings }: ServedProject): boolean {
  return idsOf(project, 'ability').length >= MANY_ABILITIES || findings.progress.total >= MANY_RESOURCES;
}

export function runAside<Name extends TaskName>(
  served: ServedProject,
  task: Name,
  args: ArgumentsOf<Name>,
  { host = {}, bystanders, ...hooks }: TaskHooks & { host?: Host; bystanders?: ReadonlySet<string> } = {},
): Promise<Encoded<ResultOfTask<Name>>> {
  return runOnThread(
    { root: served.project.root, unsaved: served.unsavedTexts(), bystanders, task, args },
    host,
    hooks,
  );
}

/** A rename that the editor will apply, and that is therefore planned on the editor's text. */
export async function renameAside(
  served: ServedProject,
  symbol: SymbolId,
  newName: string,
  applier: Applier,
): Promise<EditorChange> {
  const { project } = served;
  const names = isFolderKind(symbol.kind) ? [nameOf(symbol.id), nameOf(newName)] : undefined;
  const planned = await runAside(served, 'rename', [symbol, newName, applier], {
    bystanders: names && (await bystandersFor(served, names)),
    reachOf: (change) => tracedResources(project, project.after(change), change),
  });
  return planned.parse();
}

/** Plans, checks and commits a write for which this thread holds the lock. */
export async function finishAside(
  served: ServedProject,
  name: WriteName,
  input: unknown,
  terms: WriteTerms,
  host: Host,
  { guard, editsOnDisk }: Required<Pick<TaskHooks, 'guard'>> & { readonly editsOnDisk: boolean },
): Promise<unknown> {
  const operation = (await loadOperation(name)) as Write<unknown>;
  const parsed = parseInput(operation.input, input);
  // A program that has just written a file can be quicker than the watch.
  const isCurrent =
    served.isPrompt && !served.recovery && !editsOnDisk && !terms.turn?.hasWaited && terms.turn?.recovery.length === 0;
  const names = isCurrent ? operation.searchesFor?.(parsed) : undefined;
  const write = { ...terms, bystanders: names && (await bystandersFor(served, names)) };
  const result = await runAside(served, 'write', [name, input, write], {
    host,
    guard(paths) {
      // The user may have typed since the plan was begun.
      requireSaved(served.project, paths, operation.removes?.(parsed));
      guard(paths);
    },
    reachOf: (change) => (isCurrent ? reachOf(served, change) : undefined),
  });
  return result.parse();
}

export async function bystandersFor(served: ServedProject, names: readonly string[]): Promise<Set<string>> {
  await letMessagesThrough();
  served.refresh([]);
  await indexed(served.project);
  const found = await collectInSlices(bystandersOf(served.project, names));
  // The index knows the editor's text, and a write is planned on the disk's.
  const { unsavedFiles } = served.project.store;
  return new Set(
    found
      .filter((folder) => folder !== undefined)
      .filter((folder) => !unsavedFiles.some((file) => isWithin(folder, file))),
  );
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
