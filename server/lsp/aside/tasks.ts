// What the worker can be asked to do. Arguments and results are plain data.
import { type Change, type Host, type Move, pathsOf } from '../../engine/api/base.ts';
import {
  type Applier,
  checkedForEditor,
  type EditorChange,
  type Mended,
  mendForDeletions,
  mendForMoves,
  planUncheckedRename,
} from '../../engine/api/editor.ts';
import type { Project, Resource, SymbolId } from '../../engine/api/index.ts';
import { query, type QueryName, write, type WriteName, type WriteOptions } from '../../engine/api/operations.ts';

export interface TaskContext {
  /** The disk's files, with the editor's unsaved text over them. */
  readonly project: Project;
  readonly host: Host;
  /** These two ask the server's thread. */
  readonly guard: (paths: readonly string[]) => Promise<void>;
  readonly reachOf: (change: Change) => Promise<readonly Resource[] | undefined>;
}

export type WriteTerms = Pick<WriteOptions, 'dryRun' | 'expectPlan' | 'turn' | 'bystanders'>;

export const TASKS = {
  query: ({ project, host }: TaskContext, name: QueryName, input: unknown): Promise<unknown> =>
    query(project, name, input as never, host),

  write: (
    { project, host, guard, reachOf }: TaskContext,
    name: WriteName,
    input: unknown,
    terms: WriteTerms,
  ): Promise<unknown> =>
    write(project.root, name, input as never, {
      ...host,
      ...terms,
      seen: project,
      guard: (change) => guard(pathsOf(change)),
      reachOf,
    }),

  async rename(
    { project, reachOf }: TaskContext,
    symbol: SymbolId,
    newName: string,
    applier: Applier,
  ): Promise<EditorChange> {
    const plan = planUncheckedRename(project, symbol, newName, applier);
    return checkedForEditor(project, plan, await reachOf(plan.change));
  },

  mendForMoves: ({ project }: TaskContext, moves: readonly Move[]): Mended => mendForMoves(project, moves),
  mendForDeletions: ({ project }: TaskContext, paths: readonly string[]): Mended => mendForDeletions(project, paths),
};

export type TaskName = keyof typeof TASKS;
export type ArgumentsOf<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type ResultOfTask<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
