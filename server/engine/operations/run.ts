import type { Query, Write, WriteOptions, WriteResult } from './operation.ts';
import {
  type QueryName,
  type InputOf,
  type ResultOf,
  loadOperation,
  type WriteName,
  type DetailsOf,
} from './registry.ts';
import { Project } from '../model/project.ts';
import type { Host } from '../base/host.ts';
import { parseInput } from './input.ts';
import { withPlainIds } from '../model/plain-ids.ts';

/** Checks the input, which may come from any client, and answers from `project`. */
export async function query<Name extends QueryName>(
  project: Project,
  name: Name,
  input: InputOf<Name>,
  host: Host = {},
): Promise<ResultOf<Name>> {
  const operation = (await loadOperation(name)) as Query<unknown, ResultOf<Name>>;
  return operation.run(project, plainInputOf(project, operation, input), host);
}

export function plainInputOf(project: Project, operation: Query<unknown>, input: unknown): unknown {
  return withPlainIds(project, parseInput(operation.input, input), operation.idKind);
}

/** Plans on the files under `root`, checks the plan and commits it. */
export async function write<Name extends WriteName>(
  root: string,
  name: Name,
  input: InputOf<Name>,
  options?: WriteOptions,
): Promise<WriteResult<DetailsOf<Name>>> {
  const [operation, { runWrite }] = await Promise.all([loadOperation(name), import('./run-write.ts')]);
  return runWrite(root, operation as Write<unknown, DetailsOf<Name>>, input, { ...options, name });
}
