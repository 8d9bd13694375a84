import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  LATEST_PROTOCOL_VERSION,
  McpError,
  ResultSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../../package.json';
import { listAt, stringAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { errorMessage, Refusal } from '../../base/refusal.ts';
import type { Host } from '../../operations/operation.ts';
import type { Mask } from './mask.ts';
import type { Environment } from './state-folder.ts';
import type { TimeLimit } from './time-limit.ts';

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

/** The error that revision 2026-07-28 defines. */
const UNSUPPORTED_REVISION = -32022;

/** The caller closes the transport. */
export async function talkOver<Result>(transport: Transport, route: Route, talk: Talk<Result>): Promise<Result> {
  let protocol: string = LATEST_PROTOCOL_VERSION;
  const setProtocolVersion = transport.setProtocolVersion?.bind(transport);
  transport.setProtocolVersion = (agreed) => {
    protocol = agreed;
    setProtocolVersion?.(agreed);
  };
  const client = new Client({ name: 'trismind-lsp', version });
  await client.connect(transport, NO_TIMEOUT);
  const server = client.getServerVersion();
  return talk({
    ...route,
    protocol,
    server: { name: server?.name ?? '', version: server?.version ?? '' },
    offersTools: client.getServerCapabilities()?.tools !== undefined,
    toolsPage: (cursor) =>
      client.request(
        { method: 'tools/list', ...(cursor !== undefined && { params: { cursor } }) },
        ResultSchema,
        NO_TIMEOUT,
      ),
  });
}

/** The code of the JSON-RPC error that the server answered with, if that is what `error` is. */
export function answeredCode(error: unknown): number | undefined {
  const closed: number = ErrorCode.ConnectionClosed;
  if (!(error instanceof McpError)) return undefined;
  // Servers use the SDK's code for a closed connection too, as their general error.
  return error.code === closed && error.message.endsWith(': Connection closed') ? undefined : error.code;
}

/** Says what went wrong in the exchange of messages, whatever carried them. */
export function protocolFailure(error: unknown, mask: Mask): Refusal {
  if (error instanceof Refusal) return error;
  const said = mask.excerpt(errorMessage(error).replace(/^(MCP error -?\d+: )+/, ''));
  const code = answeredCode(error);
  if (code === UNSUPPORTED_REVISION || /protocol version/i.test(said)) return unsupportedRevision(said);
  if (code !== undefined) {
    return new Refusal('mcp-error', t(`It answered with error ${code}: ${said}`, `它返回了错误 ${code}：${said}`));
  }
  if (error instanceof McpError) return connectionClosed();
  const [issue] = listAt(error, 'issues');
  const cause = issue ? `${listAt(issue, 'path').join('.')} ${stringAt(issue, 'message')}`.trim() : said;
  return new Refusal('mcp-protocol', t(`Its answer is not valid MCP: ${cause}`, `它的应答不符合 MCP：${cause}`));
}

export function connectionClosed(): Refusal {
  return new Refusal('mcp-closed', t('It closed the connection before it answered.', '它在应答之前关闭了连接。'));
}

export function unsupportedRevision(said: string): Refusal {
  const revisions = SUPPORTED_PROTOCOL_VERSIONS.join(', ');
  return new Refusal(
    'mcp-revision',
    t(
      `It speaks none of the protocol revisions that trismind-lsp does (${revisions}): ${said}`,
      `它不支持 trismind-lsp 所支持的任何协议版本（${revisions}）：${said}`,
    ),
  );
}
