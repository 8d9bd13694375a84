import { type Discovery, planToolList } from '../../refactor/mcp/discover.ts';
import type { shakeHands } from './client.ts';
import type { ConnectionState } from '../../refactor/kinds/kind.ts';
import { Project } from '../../model/project.ts';
import type { Host } from '../../base/host.ts';
import { reachableServer, serverFile } from '../../refactor/mcp/server.ts';
import { errorCode, Refusal } from '../../base/refusal.ts';
import { forgetConnection, rememberConnection, connectionStateOf, connectionFingerprint } from './connection-state.ts';
import { endpointOf } from '../../refactor/mcp/endpoint.ts';
import type { OfferedTools } from '../../refactor/mcp/tools.ts';
import type { Plan } from '../../base/change.ts';
import { t } from '../../base/language.ts';

type Handshake = Awaited<ReturnType<typeof shakeHands>>;
export type Connected = { id: string; endpoint: string } & ConnectionState & Omit<Handshake, 'authenticated'>;

/** The client names a server's fields as we do. */
function respelt(project: Project, error: unknown): unknown {
  if (error instanceof Refusal) error.message = project.spellingOf('mcp').respell(error.message);
  return error;
}

/** Changes nothing in the project: the outcome is kept in the user's state folder. */
export async function connectServer(
  project: Project,
  id: string,
  timeout: number | undefined,
  host: Host,
): Promise<Connected> {
  const { root } = project;
  const { config } = reachableServer(project, id);
  const env = host.env ?? process.env;
  const client = await import('./client.ts');
  const { authenticated, ...handshake } = await client
    .shakeHands({ root, id, config }, host, timeout)
    .catch((error: unknown) => {
      if (errorCode(error) !== 'cancelled') forgetConnection(root, id, env);
      throw respelt(project, error);
    });
  rememberConnection(root, id, config, authenticated, env);
  return { id, ...connectionStateOf(root, id, config, env), endpoint: endpointOf(config) ?? '', ...handshake };
}

/** A server's tools, and the connection fields by which it was reached. */
export interface Offer {
  readonly offered: OfferedTools;
  readonly fingerprint: string;
}

export async function askForTools(
  project: Project,
  id: string,
  timeout: number | undefined,
  host: Host,
): Promise<Offer> {
  const { config } = reachableServer(project, id);
  const { fetchTools } = await import('./client.ts');
  const offered = await fetchTools({ root: project.root, id, config }, host, timeout).catch((error: unknown) => {
    throw respelt(project, error);
  });
  return { offered, fingerprint: connectionFingerprint(config) };
}

export function planDiscovery(project: Project, id: string, { offered, fingerprint }: Offer): Plan<Discovery> {
  const server = serverFile(project, id);
  if (connectionFingerprint(server.config) === fingerprint) return planToolList(server, offered);
  throw new Refusal(
    'mcp-config-changed',
    t(
      `The connection fields in ${server.path} changed while the server was being asked. Nothing was written; discover it again.`,
      `查询服务器期间，${server.path} 的连接字段发生了变化。未写入任何内容，请重新发现。`,
    ),
  );
}
