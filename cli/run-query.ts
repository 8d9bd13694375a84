import type { Context } from './context.ts';
import { type InputOf, query, type QueryName, type ResultOf } from '../server/engine/api/operations.ts';

export interface JsonOptions {
  readonly json?: boolean;
}

/** Runs a query on the current project, and prints its result: as JSON, or as the lines that `render` makes. */
export async function printQuery<Name extends QueryName>(
  context: Context,
  name: Name,
  input: InputOf<Name>,
  options: JsonOptions,
  render: (result: ResultOf<Name>) => readonly string[],
): Promise<ResultOf<Name>> {
  const result = await query(await context.project(), name, input, context.host);
  if (options.json) context.out.json(result);
  else context.out.print(render(result));
  return result;
}
