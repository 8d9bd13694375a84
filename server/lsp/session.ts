import { type CancellationToken, type Connection, ErrorCodes, ResponseError } from 'vscode-languageserver';
import { Refusal, t } from '../engine/api/base.ts';
import type { Publisher } from './diagnostics/publisher.ts';
import type { Scheduler } from './diagnostics/scheduler.ts';
import { responseErrorOf, throwIfCancelled } from './errors.ts';
import type { Client } from './feature.ts';
import type { Lifetime } from './lifetime.ts';
import type { Messages } from './messages.ts';
import type { Workspace } from './workspace/workspace.ts';

/** What exists from the start of the process. */
export interface Link {
  readonly connection: Connection;
  readonly lifetime: Lifetime;
  readonly messages: Messages;
}

/** What exists once the client has introduced itself. */
export interface Session extends Link {
  readonly client: Client;
  readonly workspace: Workspace;
  readonly publisher: Publisher;
  readonly scheduler: Scheduler;
}

/** Every request runs through here: after any recovery, and with its failure turned into an answer. */
export async function answer<Result>(
  { lifetime, workspace, messages }: Session,
  token: CancellationToken,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    if (lifetime.shutdownReceived)
      throw new ResponseError(ErrorCodes.InvalidRequest, t('The server has been shut down.', '服务器已关闭。'));
    await workspace.recovered();
    throwIfCancelled(token);
    return await work();
  } catch (error) {
    if (error instanceof Refusal && error.code === 'cancelled') throwIfCancelled(token);
    throw responseErrorOf(error, messages.failure);
  }
}
