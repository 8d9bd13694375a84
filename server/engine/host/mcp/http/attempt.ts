import { setTimeout as sleep } from 'node:timers/promises';
import {
  type FetchLike,
  isJSONRPCRequest,
  isJSONRPCResponse,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type VersionNegotiationOptions,
} from '@modelcontextprotocol/client';
import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { RemoteConnection } from '../connection.ts';
import { connectionClosed, type Talk, talkOver } from '../session.ts';
import type { TimeLimit } from '../time-limit.ts';
import { HttpFailure } from './failures.ts';
import type { Network } from './network.ts';

const GOODBYE_MS = 1000;

export interface Attempt {
  readonly connection: RemoteConnection;
  readonly network: Network;
  readonly limit: TimeLimit;
  readonly kind: 'http' | 'sse';
  readonly greeting: VersionNegotiationOptions;
  readonly accessToken: string | undefined;
}

/** One session over one transport, with one token. An HTTP error comes out as an `HttpFailure`. */
export async function attempt<Result>(options: Attempt, talk: Talk<Result>): Promise<Result> {
  const { connection, limit, kind, greeting, accessToken } = options;
  // The transports turn a failure into text, or only log it and leave the request waiting.
  let fail: (error: unknown) => void = () => undefined;
  const failed = new Promise<never>((_resolve, reject) => {
    fail = reject;
  });
  let redirect: HttpFailure | undefined;
  const fetch = serverFetch(options, fail, (last) => (redirect = last));
  const transport =
    kind === 'sse'
      ? new SSEClientTransport(connection.url, { fetch })
      : new StreamableHTTPClientTransport(connection.url, { fetch });
  transport.onerror = (error) => {
    if (redirect || error instanceof SseError) fail(redirect ?? connectionClosed());
  };
  if (transport instanceof StreamableHTTPClientTransport) failIfUnanswered(transport, fail);
  const authenticated = accessToken !== undefined || connection.hasCredential;
  try {
    const talking = talkOver(transport, { transport: kind, authenticated }, greeting, talk);
    return await limit.race(Promise.race([failed, talking]));
  } finally {
    if (transport instanceof StreamableHTTPClientTransport && !limit.signal.aborted) {
      const goodbye = transport.terminateSession().catch(() => undefined);
      await Promise.race([goodbye, sleep(GOODBYE_MS, undefined, { ref: false })]);
    }
    await transport.close();
  }
}

/** `noteRedirect` learns whether the last answer was one: only the SDK knows if it will follow it. */
function serverFetch(
  { connection, network, kind, accessToken }: Attempt,
  fail: (error: unknown) => void,
  noteRedirect: (redirect: HttpFailure | undefined) => void,
): FetchLike {
  return async (url, init) => {
    const headers = new Headers(init?.headers);
    for (const [name, value] of connection.headers) if (!headers.has(name)) headers.set(name, value);
    if (accessToken !== undefined) headers.set('authorization', `Bearer ${accessToken}`);
    const method = init?.method ?? 'GET';
    // The stream that Streamable HTTP opens for the server's own messages is optional, and so is the goodbye.
    const matters = kind === 'sse' || method === 'POST' || headers.has('last-event-id');
    const awaitsAnswer = kind === 'http' && typeof init?.body === 'string' && isJSONRPCRequest(JSON.parse(init.body));
    try {
      const response = await network.fetch(url, { ...init, headers });
      if (!matters) return response;
      const isRedirect = response.status >= 300 && response.status < 400;
      noteRedirect(isRedirect ? new HttpFailure(response, '', false) : undefined);
      if (isRedirect) return response;
      if (!response.ok) throw new HttpFailure(response, await response.text(), headers.has('mcp-session-id'));
      if (awaitsAnswer || method === 'GET') assertMcpContent(response, method);
      return response;
    } catch (error) {
      if (matters && !init?.signal?.aborted) fail(error);
      throw error;
    }
  };
}

function assertMcpContent(response: Response, method: string): void {
  const type = response.headers.get('content-type')?.toLowerCase() ?? '';
  if (type.startsWith('text/event-stream')) return;
  if (method === 'POST' && (response.status === 202 || type.startsWith('application/json'))) return;
  throw new Refusal(
    'mcp-protocol',
    t(
      `It answered with "${type}", not with MCP. Check "url" and "transport".`,
      `它返回的是 "${type}"，而不是 MCP。请检查 "url" 和 "transport"。`,
    ),
  );
}

/** A stream that ends for good with no answer would leave its request waiting for the time limit. */
function failIfUnanswered(transport: StreamableHTTPClientTransport, fail: (error: unknown) => void): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message)) return send(message, options);
    let isAnswered = false;
    const { onmessage } = transport;
    transport.onmessage = (answer) => {
      if (isJSONRPCResponse(answer) && answer.id === message.id) {
        isAnswered = true;
        transport.onmessage = onmessage;
      }
      onmessage?.(answer);
    };
    return send(message, { ...options, onRequestStreamEnd: () => isAnswered || fail(connectionClosed()) });
  };
}
