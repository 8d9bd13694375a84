import { type ConnectionState, itemOf, type ManagedKind, type ResourceItem } from './kind.ts';
import { planMcpServer } from '../mcp/add.ts';
import { endpointOf } from '../mcp/endpoint.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import { idsOf } from '../../model/resources.ts';
import { viewOf } from '../../model/views.ts';
import { redactedViewOf } from '../../model/redacted-data.ts';

export interface McpItem extends ResourceItem<'mcp'>, ConnectionState {
  readonly type: 'remote' | 'local' | null;
  /** The URL or command line, with its secrets masked. */
  readonly endpoint: string | null;
  readonly tools: number;
  readonly enabled: number;
}

export const mcp: ManagedKind<McpItem> = {
  list: (project, { connectionOf }) =>
    idsOf(project, 'mcp').map((id) => {
      const view = viewOf(project, 'mcp', id);
      const type = (['remote', 'local'] as const).find((known) => known === view.values.type) ?? null;
      const tools = [...(mcpToolsOf(project, id)?.values() ?? [])];
      return {
        ...itemOf('mcp', id),
        type,
        endpoint: endpointOf(redactedViewOf(project, view).unchecked),
        ...connectionOf(id, view.unchecked),
        tools: tools.length,
        enabled: tools.filter(({ enabled }) => enabled).length,
      };
    }),

  create: (project, id, { config }) => planMcpServer(project, id, config),
};
