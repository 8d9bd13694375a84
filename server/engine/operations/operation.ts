import * as z from 'zod/mini';
import type { Change, Notice, Plan, WriteSummary } from '../base/change.ts';
import type { Resource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import type { FolderKind } from '../base/kinds.ts';
import type { Phrase } from '../base/language.ts';
import type { Host } from '../base/host.ts';

export type ObjectSchema<Value> = z.ZodMiniType<Value> & { readonly shape: z.core.$ZodShape };

interface Definition<Input> {
  /** What it does, in whole sentences. A coding agent reads this, if the operation is one of its tools. */
  readonly description: Phrase;
  readonly input: ObjectSchema<Input>;
  /** What its `id` names, if the input has no `kind` and that is no Ability or Node. */
  readonly idKind?: FolderKind;
  /** The schema of a query's result, or of what a write adds to `WRITE_OUTPUT`. A tool of the agent server needs one. */
  readonly output?: z.ZodMiniType;
}

/** An operation that changes nothing in the project. Its result is the public JSON. */
export interface Query<Input = never, Result = unknown> extends Definition<Input> {
  /** Whether, in a large project, it would compute long without a pause. A server then runs it on another thread. */
  isLong?(project: Project, input: Input): boolean;
  run(project: Project, input: Input, host: Host): Result | Promise<Result>;
}

/** An operation that changes the project. It only plans: `runWrite` checks the plan and commits it. */
export interface Write<Input = never, Details = unknown, Prepared = unknown> extends Definition<Input> {
  /** Slow work that must not hold the lock, such as asking a server for its tools. It gives plain data. */
  prepare?(project: Project, input: Input, host: Host): Promise<Prepared>;
  /** The resources whose ids go away, which unsaved text must therefore not name. */
  removes?(input: Input): readonly Resource[];
  /** The names that its plan searches the project for. It must have no business with a resource that holds none. */
  searchesFor?(input: Input): string[] | undefined;
  /** Reads only `project` and `seen`, and either may stand in memory. */
  plan(project: Project, input: Input, prepared: Prepared, seen?: Project): Plan<Details>;
  /** Stands in for `plan` in a step of `apply`, and leaves out what is only right to ask of the end state. */
  step?(project: Project, input: Input): Plan<Details>;
}

export interface WriteOptions extends Host {
  readonly dryRun?: boolean;
  /** What the history calls the operation. */
  readonly name?: string;
  /** Commits only the plan with this id. */
  readonly expectPlan?: string;
  /** The project as an editor shows it, unsaved text included. A write that would undo that text is refused. */
  readonly seen?: Project;
  /** The front's own conditions, such as no open file. Throws a `Refusal` to stop the write. */
  readonly guard?: (change: Change, project: Project) => void | Promise<void>;
  /** Does the rest of a write once it has its turn, as on another thread: by the same call, with `turn` set. */
  readonly finish?: (turn: Turn) => Promise<unknown>;
  readonly turn?: Turn;
  /** Whether to use the user's cache, for a write that would otherwise search and check the whole project. */
  readonly cache?: boolean;
  /** What a live project can tell: the folders to pass over, and the resources whose checks a change reaches. */
  readonly bystanders?: ReadonlySet<string>;
  readonly reachOf?: (change: Change) => Promise<readonly Resource[] | undefined>;
}

/** A write that is prepared and, unless it is a dry run, holds the lock. */
export interface Turn {
  readonly prepared: unknown;
  readonly recovery: readonly Notice[];
  /** Whether another writer came first, whose changes a watcher may not have reported yet. */
  readonly hasWaited: boolean;
}

/** What a workspace command or a method that writes takes beside the operation's own input. */
export const WRITE_FLAGS = z.looseObject({
  dryRun: z.nullish(z.boolean()),
  confirmed: z.nullish(z.boolean()),
  expectPlan: z.nullish(z.string()),
});

export type WriteResult<Details> = WriteSummary & Details;

export function defineQuery<Input, Result>(query: Query<Input, Result>): Query<Input, Result> {
  return query;
}

export function defineWrite<Input, Details, Prepared = undefined>(
  write: Write<Input, Details, Prepared>,
): Write<Input, Details, Prepared> {
  return write;
}

/** The words are chosen when the schema is shown, by which time the language is known. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, phrase: Phrase): Schema {
  const copy = schema.clone();
  z.globalRegistry.add(copy, {
    get description() {
      return phrase();
    },
  });
  return copy;
}

/** The fields of a `ReportedRange`, for outputs. */
export const RANGE = {
  file: z.string(),
  line: z.number(),
  column: z.number(),
  endLine: z.number(),
  endColumn: z.number(),
};
