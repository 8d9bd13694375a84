import type * as z from 'zod/mini';
import type { OnProgress } from '../base/progress.ts';
import type { Change, Move, Notice } from '../base/change.ts';
import type { Project } from '../model/project.ts';

/** What a front lends to an operation that may take long. */
export interface Host {
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
  /** Variables for `${NAME}`. Default: the process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Shows a link that the user must open, such as a login page. */
  readonly showLink?: (url: string) => void;
  /** Asks for a line of text, until the signal says that it is no longer needed. */
  readonly askLine?: (question: string, signal: AbortSignal) => Promise<string | undefined>;
}

/** An operation that changes nothing in the project. Its result is the public JSON. */
export interface Query<Input = never, Result = unknown> {
  /** The workspace command is `trismind.` and this. */
  readonly name: string;
  readonly input: z.ZodMiniType<Input>;
  run(project: Project, input: Input, host: Host): Result | Promise<Result>;
}

/** Brings what is kept outside the project in line with a committed write. Its failure is only a notice. */
export type AfterCommit = (env: NonNullable<Host['env']>) => void;

export interface Plan<Details> {
  readonly change: Change;
  readonly notices: readonly Notice[];
  /** Fields that the result has beside those of every write. */
  readonly details: Details;
  /** Codes of the errors that this write may add. Each added one becomes a notice; any other refuses the write. */
  readonly mayAdd?: readonly string[];
  readonly afterCommit?: AfterCommit;
}

/** An operation that changes the project. It only plans: `runWrite` checks the plan and commits it. */
export interface Write<Input = never, Details = unknown, Prepared = unknown> {
  readonly name: string;
  readonly input: z.ZodMiniType<Input>;
  /** Slow work that must not hold the lock, such as asking a server for its tools. */
  prepare?(project: Project, input: Input, host: Host): Promise<Prepared>;
  plan(project: Project, input: Input, prepared: Prepared): Plan<Details>;
}

export interface WriteOptions extends Host {
  readonly dryRun?: boolean;
  /** Commits only the plan with this id. */
  readonly expectPlan?: string;
  /** The front's own conditions, such as no unsaved file. Throws a `Refusal` to stop the write. */
  readonly guard?: (change: Change, project: Project) => void;
}

export interface WriteSummary {
  readonly created: readonly string[];
  readonly updated: readonly string[];
  readonly deleted: readonly string[];
  readonly moved: readonly Move[];
  readonly diff: string;
  readonly planId: string;
  readonly notices: readonly Notice[];
}

export type WriteResult<Details> = WriteSummary & Details;

export function defineQuery<Input, Result>(query: Query<Input, Result>): Query<Input, Result> {
  return query;
}

export function defineWrite<Input, Details, Prepared = undefined>(
  write: Write<Input, Details, Prepared>,
): Write<Input, Details, Prepared> {
  return write;
}
