import {
  Client,
  isJSONRPCResultResponse,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SUPPORTED_PROTOCOL_VERSIONS,
  specTypeSchemas,
  type Transport,
  type VersionNegotiationOptions,
} from '@modelcontextprotocol/client';
import { version } from '../../../../package.json';
import { listAt, recordAt, stringAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { errorMessage, Refusal } from '../../base/refusal.ts';
import { HttpFailure } from './http/failures.ts';
import type { Mask } from './mask.ts';
import type { Environment } from '../user-folders.ts';
import type { TimeLimit } from './time-limit.ts';
import type { Host } from '../../base/host.ts';

/** What one `connect` or `discover` carries along. */
export interface Conversation {
  readonly id: string;
  readonly env: Environment;
  readonly host: Host;
  readonly limit: TimeLimit;
  readonly mask: Mask;
  /** How long a person may take to log in. Absent when nobody may be asked to. */
  readonly loginSeconds: number | undefined;
}

export interface Route {
  readonly transport: 'stdio' | 'http' | 'sse';
  readonly authenticated: boolean;
}

/** A server that has completed the handshake. */
export interface Session extends Route {
  readonly protocol: string;
  readonly server: { readonly name: string; readonly version: string };
  readonly offersTools: boolean;
  /** Unchecked, because the SDK's own `listTools` rejects a whole page for one odd tool. */
  toolsPage(cursor: string | undefined): Promise<Record<string, unknown>>;
}

/** May run more than once, from the start, when a login or a session has to be renewed. */
export type Talk<Result> = (session: Session) => Promise<Result>;

/** The conversation's own limit is the only clock. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };

export const NEWEST_REVISION = '2026-07-28';

const UNSUPPORTED_REVISION: number = ProtocolErrorCode.UnsupportedProtocolVersion;

/** The caller closes the transport. */
export async function talkOver<Result>(
  transport: Transport,
  route: Route,
  versionNegotiation: VersionNegotiationOptions,
  talk: Talk<Result>,
): Promise<Result> {
  // From 2026-07-28 the SDK checks a page whatever schema it is given, so the page is also taken as it arrives.
  let lastResult: Record<string, unknown> = {};
  transport.onmessage = (message) => {
    if (isJSONRPCResultResponse(message)) lastResult = message.result;
  };
  const client = new Client({ name: 'trismind-lsp', version }, { versionNegotiation });
  await client.connect(transport, NO_TIMEOUT);
  const server = client.getServerVersion();
  return talk({
    ...route,
    protocol: client.getNegotiatedProtocolVersion() ?? '',
    server: { name: server?.name ?? '', version: server?.version ?? '' },
    offersTools: client.getServerCapabilities()?.tools !== undefined,
    toolsPage: (cursor) => {
      const request = { method: 'tools/list', ...(cursor !== undefined && { params: { cursor } }) };
      lastResult = {};
      return client.request(request, specTypeSchemas.Result, NO_TIMEOUT).catch((error: unknown) => {
        if (isSdkError(error, SdkErrorCode.InvalidResult) && Array.isArray(lastResult.tools)) return lastResult;
        throw error;
      });
    },
  });
}

export function isSdkError(error: unknown, code: SdkErrorCode): boolean {
  return error instanceof SdkError && error.code === code;
}

/** The code of the JSON-RPC error that the server answered with, if that is what `error` is. */
export function answeredCode(error: unknown): number | undefined {
  return error instanceof ProtocolError ? error.code : undefined;
}

/** Whether the server refused our revision, or answered in a revision that we do not speak. */
export function isRevisionFailure(error: unknown): boolean {
  const answer = error instanceof HttpFailure ? recordAt(error.json, 'error') : error;
  if (answer instanceof SdkError) return false;
  return (
    valueAt(answer, ['code']) === UNSUPPORTED_REVISION || /protocol version/i.test(stringAt(answer, 'message') ?? '')
  );
}

/** Says what went wrong in the exchange of messages, whatever carried them. */
export function protocolFailure(error: unknown, mask: Mask): Refusal {
  if (error instanceof Refusal) return error;
  const said = mask.excerpt(errorMessage(error).replace(/^(MCP error -?\d+: )+/, ''));
  const code = answeredCode(error);
  if (isRevisionFailure(error)) return unsupportedRevision(said);
  if (code !== undefined) {
    return new Refusal('mcp-error', t(`It answered with error ${code}: ${said}`, `它返回了错误 ${code}：${said}`));
  }
  if (isSdkError(error, SdkErrorCode.ConnectionClosed)) return connectionClosed();
  const [issue] = listAt(error, 'issues');
  const cause = issue ? `${listAt(issue, 'path').join('.')} ${stringAt(issue, 'message')}`.trim() : said;
  return new Refusal('mcp-protocol', t(`Its answer is not valid MCP: ${cause}`, `它的应答不符合 MCP：${cause}`));
}

export function connectionClosed(): Refusal {
  return new Refusal('mcp-closed', t('It closed the connection before it answered.', '它在应答之前关闭了连接。'));
}

export function unsupportedRevision(said: string): Refusal {
  const revisions = [NEWEST_REVISION, ...SUPPORTED_PROTOCOL_VERSIONS].join(', ');
  return new Refusal(
    'mcp-revision',
    t(
      `It speaks none of the protocol revisions that trismind-lsp does (${revisions}): ${said}`,
      `它不支持 trismind-lsp 所支持的任何协议版本（${revisions}）：${said}`,
    ),
  );
}
