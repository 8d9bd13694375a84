import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { LocalConnection } from '../connection.ts';
import { inAnyRevision, type Open } from '../handshake.ts';
import { type Conversation, protocolFailure, type Talk, talkOver } from '../session.ts';
import { ProcessTransport } from './transport.ts';

/** Starts the server, talks to it, and returns only when it and all its children are gone. */
export async function talkToLocal<Result>(
  connection: LocalConnection,
  conversation: Conversation,
  talk: Talk<Result>,
): Promise<Result> {
  const { limit, mask } = conversation;
  let transport = new ProcessTransport(connection);
  const open: Open<Result> = async (greeting, talkNow) => {
    await transport.close();
    limit.signal.throwIfAborted();
    transport = new ProcessTransport(connection);
    return limit.race(talkOver(transport, { transport: 'stdio', authenticated: false }, greeting, talkNow));
  };
  try {
    return await inAnyRevision(limit, open, talk);
  } catch (error) {
    const failure = transport.failure ?? protocolFailure(error, mask);
    if (failure.code === 'cancelled') throw failure;
    const stderr = mask.endOf(transport.stderr);
    const stdout = mask.endOf(transport.strayOutput);
    const lines = [failure.message];
    if ([...connection.args, ...Object.values(connection.env)].some((text) => /(?:^|=)~[\\/]/.test(text)))
      lines.push(
        t(
          'No shell expands a "~" in its "args" or "env". Write ${HOME} instead.',
          '"args" 和 "env" 中的 "~" 不会被 shell 展开，请改写为 ${HOME}。',
        ),
      );
    if (stderr) lines.push(t('The end of its stderr:', '它的 stderr 末尾：'), stderr);
    if (stdout) lines.push(t('Its stdout held text that is not MCP:', '它的 stdout 中有不属于 MCP 的内容：'), stdout);
    throw new Refusal(failure.code, lines.join('\n'));
  } finally {
    await transport.close();
  }
}
