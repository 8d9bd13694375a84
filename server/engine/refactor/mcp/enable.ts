import * as z from 'zod/mini';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Project } from '../../model/project.ts';
import { defineWrite, type Plan } from '../../operations/operation.ts';
import { editServer, serverFile, toolFinder } from './server.ts';
import { toolsIn, permissionsOf } from '../../model/mcp-tools.ts';
import { MCP } from '../../model/fields.ts';

export interface Switched {
  readonly id: string;
  /** Those that were asked for; `changed` says which were not so already. */
  readonly tools: readonly {
    readonly name: string;
    readonly permissions: readonly string[];
    readonly changed: boolean;
  }[];
}

const input = z.object({ id: z.string(), tools: z.array(z.string()).check(z.minLength(1)) });

export const enableMcpTools = defineWrite({
  name: 'mcp.enable',
  input,
  plan: (project, { id, tools }) => planSwitch(project, id, tools, true),
});

export const disableMcpTools = defineWrite({
  name: 'mcp.disable',
  input,
  plan: (project, { id, tools }) => ({
    ...planSwitch(project, id, tools, false),
    mayAdd: ['mcp-tool-disabled', 'ref-unresolved'],
  }),
});

/** `*` stands for every listed tool. */
function planSwitch(project: Project, id: string, names: readonly string[], enabled: boolean): Plan<Switched> {
  const server = serverFile(project, id);
  const listed = toolsIn(server.view);
  const find = toolFinder(server, listed);
  const chosen = new Set(names.flatMap((name) => (name === '*' && listed.length > 0 ? listed : [find(name)])));
  const tools = Array.from(chosen, (tool) => ({
    index: tool.index,
    name: tool.name,
    permissions: permissionsOf(server.view, tool),
    changed: tool.enabled !== enabled || tool.isUndecided,
  }));
  const changed = tools.filter((tool) => tool.changed);
  const bare = enabled ? changed.find(({ permissions }) => permissions.length === 0) : undefined;
  if (bare) {
    const { path } = server;
    throw new Refusal(
      'mcp-permissions',
      t(
        `"${bare.name}" declares no permissions, so it cannot be enabled. List them in ${path}, from read, write, destructive and network.`,
        `"${bare.name}" 没有声明权限，不能启用。请在 ${path} 中从 read、write、destructive 和 network 里选择填写。`,
      ),
    );
  }
  return {
    change: editServer(
      server,
      changed.flatMap(({ index }) => server.view.set(MCP.tools.at(index).enabled, enabled)),
    ),
    notices: [],
    details: { id, tools: tools.map(({ index: _index, ...tool }) => tool) },
  };
}
