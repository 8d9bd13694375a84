import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Project } from '../../model/project.ts';
import type { Plan } from '../../base/change.ts';
import { editServer, serverFile, toolFinder } from './server.ts';
import { toolsIn, needsPermissions, permissionsOf, permissionWordsOf } from '../../model/mcp-tools.ts';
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

/** `*` stands for every listed tool. */
export function planSwitch(project: Project, id: string, names: readonly string[], enabled: boolean): Plan<Switched> {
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
  const bare =
    enabled && needsPermissions(server.view) ? changed.find(({ permissions }) => permissions.length === 0) : undefined;
  if (bare) {
    const { path } = server;
    const [read, write, destructive, network] = permissionWordsOf(server.view);
    throw new Refusal(
      'mcp-permissions',
      t(
        `"${bare.name}" declares no permissions, so it cannot be enabled. List them in ${path}, from ${read}, ${write}, ${destructive} and ${network}.`,
        `"${bare.name}" 没有声明权限，不能启用。请在 ${path} 中从 ${read}、${write}、${destructive} 和 ${network} 里选择填写。`,
      ),
    );
  }
  return {
    change: editServer(
      server,
      changed.flatMap(({ index }) => server.view.set(MCP.tools.at(index).enabled, enabled)),
    ),
    notices: [],
    mayAdd: enabled ? [] : ['mcp-tool-disabled', 'ref-unresolved'],
    details: { id, tools: tools.map(({ index: _index, ...tool }) => tool) },
  };
}
