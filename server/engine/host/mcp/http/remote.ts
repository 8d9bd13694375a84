import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { RemoteConnection } from '../connection.ts';
import { inAnyRevision, type Open } from '../handshake.ts';
import { Authorizer } from '../oauth/authorizer.ts';
import { type Conversation, isRevisionFailure, protocolFailure, type Talk, unsupportedRevision } from '../session.ts';
import { attempt } from './attempt.ts';
import { HttpFailure, httpFailure } from './failures.ts';
import { type Network, openNetwork } from './network.ts';

/** Finds the transport that the server speaks, and authorizes as it demands. */
export async function talkToRemote<Result>(
  connection: RemoteConnection,
  conversation: Conversation,
  talk: Talk<Result>,
): Promise<Result> {
  const network = openNetwork(conversation.env);
  try {
    return await negotiate(connection, conversation, network, talk);
  } catch (error) {
    throw error instanceof HttpFailure
      ? rejection(error, connection, conversation)
      : protocolFailure(error, conversation.mask);
  } finally {
    await network.close();
  }
}

async function negotiate<Result>(
  connection: RemoteConnection,
  conversation: Conversation,
  network: Network,
  talk: Talk<Result>,
): Promise<Result> {
  const { limit } = conversation;
  const authorizer = connection.oauth && new Authorizer(connection.url, connection.oauth, conversation, network);
  await authorizer?.resume();
  let kind = connection.transport ?? 'http';
  let mayFallBack = connection.transport === undefined;
  let mayRestart = true;
  let beforeFallback: HttpFailure | undefined;
  const talkOnceGreeted: Talk<Result> = (session) => {
    mayFallBack = false;
    beforeFallback = undefined;
    return talk(session);
  };
  for (;;) {
    try {
      const accessToken = authorizer?.accessToken;
      const open: Open<Result> = (greeting, talkNow) =>
        attempt({ connection, network, limit, kind, greeting, accessToken }, talkNow);
      // SSE was given up before revision 2026-07-28.
      return await (kind === 'sse'
        ? open({ mode: 'legacy' }, talkOnceGreeted)
        : inAnyRevision(limit, open, talkOnceGreeted));
    } catch (error) {
      if (!(error instanceof HttpFailure)) throw error;
      if (error.status === 404 && error.inSession && mayRestart) {
        // The server has forgotten our session, and the specification asks for a new one.
        mayRestart = false;
      } else if (mayFallBack && suggestsOtherTransport(error)) {
        mayFallBack = false;
        beforeFallback = error;
        kind = 'sse';
      } else if (beforeFallback && suggestsOtherTransport(error)) {
        // It speaks no SSE either, so its first answer is the one that tells why.
        throw beforeFallback;
      } else if (!(await authorizer?.answer(error))) throw error;
    }
  }
}

function suggestsOtherTransport({ status, isJsonRpc, inSession }: HttpFailure): boolean {
  return [400, 404, 405].includes(status) && !isJsonRpc && !inSession;
}

function rejection(failure: HttpFailure, connection: RemoteConnection, { mask }: Conversation): Refusal {
  const summary = failure.summary(mask);
  if (isRevisionFailure(failure)) return unsupportedRevision(summary);
  if (failure.status !== 401 && failure.status !== 403) return httpFailure(failure, mask);
  const variables = connection.credentialVariables.join(', ');
  const fix = variables
    ? t(`Check the value of ${variables}.`, `请检查 ${variables} 的值。`)
    : t('Check "auth" and "headers", and what the account may do.', '请检查 "auth"、"headers" 以及账号的权限。');
  return new Refusal('mcp-unauthorized', t(`It answered ${summary}. ${fix}`, `它返回了 ${summary}。${fix}`));
}
