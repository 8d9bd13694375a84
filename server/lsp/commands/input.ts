import * as z from 'zod/mini';
import { parseInput } from '../../engine/api/operations.ts';
import type { Session } from '../session.ts';
import { pathOfUri } from '../uris.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { chooseProject } from './choose-project.ts';

const POSITION = z.object({ line: z.int(), character: z.int() });
const DIAGNOSTIC_PLACE = z.looseObject({ uri: z.string(), range: z.object({ start: POSITION, end: POSITION }) });

/** The project that a command is for, and its argument with the protocol's URIs and ranges in the engine's form. */
export async function inputOf(
  session: Session,
  command: string,
  root: string | undefined,
  argument: Record<string, unknown>,
): Promise<{ served: ServedProject; input: object }> {
  if (command === 'trismind.fix') {
    const { uri, range, ...rest } = parseInput(DIAGNOSTIC_PLACE, argument);
    const { start, end } = range;
    const served = await chooseProject(session, uri);
    const reported = {
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
    return { served, input: { ...rest, file: session.workspace.find(uri)?.file, range: reported } };
  }
  const path = typeof argument.path === 'string' ? pathOfUri(argument.path) : undefined;
  return { served: await chooseProject(session, root), input: path === undefined ? argument : { ...argument, path } };
}
