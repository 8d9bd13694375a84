import type { CancellationToken, ExecuteCommandParams, WorkDoneProgressReporter } from 'vscode-languageserver';
import * as z from 'zod/mini';
import { didYouMean, nearMisses, quoted, t, UsageError } from '../../engine/api/base.ts';
import {
  COMMAND_NAMES,
  isWrite,
  loadOperation,
  parseInput,
  plainInputOf,
  query,
  type QueryName,
  type WriteName,
} from '../../engine/api/operations.ts';
import { isLarge, runAside } from '../aside/aside.ts';
import type { Session } from '../session.ts';
import { indexed } from '../slices.ts';
import { withHost } from './host.ts';
import { runInit } from './init.ts';
import { inputOf } from './input.ts';
import { WORKSPACE_COMMANDS } from './names.ts';
import { statusOf } from './status.ts';
import { runWriteCommand } from './write.ts';

const ARGUMENT = z.looseObject({ root: z.nullish(z.string()) });

export async function executeCommand(
  session: Session,
  params: ExecuteCommandParams,
  token: CancellationToken,
  progress: WorkDoneProgressReporter,
): Promise<unknown> {
  const { command } = params;
  const { root, ...argument } = parseInput(ARGUMENT, argumentOf(params));
  if (command === 'trismind.init')
    return withHost(session, command, token, progress, (host) => runInit(session, { ...argument, root }, host));
  if (command === 'trismind.reload') await session.workspace.reload();
  if (command === 'trismind.reload' || command === 'trismind.status') return statusOf(session, root ?? undefined);

  const name = COMMAND_NAMES.find((each) => `trismind.${each}` === command);
  if (!name) {
    const message = t(`There is no command ${quoted(command)}.`, `没有名为 ${quoted(command)} 的命令。`);
    throw new UsageError('unknown-command', message + didYouMean(nearMisses(command, WORKSPACE_COMMANDS)));
  }
  const { served, input } = await inputOf(session, command, root ?? undefined, argument);
  return withHost(session, command, token, progress, async (host) => {
    const operation = await loadOperation(name);
    if (isWrite(operation)) return runWriteCommand(session, served, name as WriteName, input, host);
    served.refresh([]);
    const isLong = operation.isLong?.(served.project, plainInputOf(served.project, operation, input));
    if (isLong && isLarge(served)) return runAside(served, 'query', [name as QueryName, input], { host });
    await indexed(served.project, token);
    return (await query(served.project, name as QueryName, input, host)) ?? null;
  });
}

/** Lua cannot tell an empty object from an empty list. */
function argumentOf(params: ExecuteCommandParams): unknown {
  const argument: unknown = params.arguments?.[0];
  return Array.isArray(argument) && argument.length === 0 ? {} : argument;
}
