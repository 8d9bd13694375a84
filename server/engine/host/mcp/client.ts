import { onCommandLine } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Host } from '../../base/host.ts';
import { redactUrls } from '../../secrets/redact.ts';
import { resolveConnection } from './connection.ts';
import { DEFAULT_LOGIN_SECONDS, DEFAULT_TIMEOUT_SECONDS } from '../../refactor/mcp/limits.ts';
import { listTools } from './list-tools.ts';
import { Mask } from './mask.ts';
import { answeredCode, type Conversation, type Session, type Talk } from './session.ts';
import { TimeLimit } from './time-limit.ts';
import { type OfferedTools, readOfferedTools } from '../../refactor/mcp/tools.ts';

// This module loads the SDK: import it only when a server is about to be asked.

export interface Server {
  readonly root: string;
  readonly id: string;
  /** The data of its `config.yaml`. */
  readonly config: unknown;
}

export type Handshake = Pick<Session, 'transport' | 'authenticated' | 'protocol' | 'server'>;

/** Completes the handshake, logging in if the server asks. */
export function shakeHands(server: Server, host: Host, timeout?: number): Promise<Handshake> {
  const mask = new Mask();
  const times = { seconds: timeout ?? DEFAULT_TIMEOUT_SECONDS, loginSeconds: timeout ?? DEFAULT_LOGIN_SECONDS };
  return converse(server, host, mask, times, async (session) => {
    const { transport, authenticated, protocol } = session;
    // Many servers greet anyone, and ask for credentials only when they are asked for something.
    if (transport !== 'stdio' && session.offersTools) {
      await session.toolsPage(undefined).catch((error: unknown) => {
        if (answeredCode(error) === undefined) throw error;
      });
    }
    const [name, version] = [mask.excerpt(session.server.name), mask.excerpt(session.server.version)];
    return { transport, authenticated, protocol, server: { name, version } };
  });
}

/** Reads the whole list of tools. It renews a stored login, but never asks anybody to log in. */
export function fetchTools(server: Server, host: Host, timeout?: number): Promise<OfferedTools> {
  const mask = new Mask();
  const times = { seconds: timeout ?? DEFAULT_TIMEOUT_SECONDS, loginSeconds: undefined };
  const onPage = (count: number): void => host.onProgress?.(t('Reading tools', '正在读取工具'), count, 0);
  return converse(server, host, mask, times, async (session) =>
    readOfferedTools(await listTools(session, onPage), (text) => mask.withoutCredentials(text)),
  );
}

async function converse<Result>(
  { root, id, config }: Server,
  host: Host,
  mask: Mask,
  { seconds, loginSeconds }: { seconds: number; loginSeconds: number | undefined },
  talk: Talk<Result>,
): Promise<Result> {
  const env = host.env ?? process.env;
  const expired = (): Refusal =>
    new Refusal(
      'mcp-timeout',
      t(`It did not answer within ${seconds} s.`, `它在 ${seconds} 秒内没有应答。`) +
        onCommandLine(t(' If it is only slow, allow more with --timeout.', '如果只是较慢，可用 --timeout 延长等待。')),
    );
  const limit = new TimeLimit(seconds, expired, host.signal);
  const conversation: Conversation = { id, env, host, limit, mask, loginSeconds };
  try {
    const connection = resolveConnection(root, config, env, mask);
    limit.signal.throwIfAborted();
    host.onProgress?.(t(`Connecting to ${id}`, `正在连接 ${id}`), 0, 0);
    if (connection.type === 'local') {
      const { talkToLocal } = await import('./stdio/local.ts');
      return await talkToLocal(connection, conversation, talk);
    }
    const { talkToRemote } = await import('./http/remote.ts');
    return await talkToRemote(connection, conversation, talk);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'cancelled') throw error;
    const cause = redactUrls(mask.withoutValues(error.message));
    throw new Refusal(error.code, t(`The MCP server "${id}" failed. ${cause}`, `MCP 服务器 "${id}" 出错。${cause}`));
  } finally {
    limit.dispose();
  }
}
