import { t } from '../../base/language.ts';
import type { Notice, Plan } from '../../base/change.ts';
import type { YamlOperation } from '../../edit/yaml/edit.ts';
import { sameData } from '../../edit/yaml/values.ts';
import type { OfferedTool, OfferedTools } from './tools.ts';
import { editServer, type ServerFile } from './server.ts';
import { toolsIn, type McpTool } from '../../model/mcp-tools.ts';
import { MCP } from '../../model/fields.ts';
import { View } from '../../model/view.ts';
import { quoted } from '../../base/text.ts';

export interface Discovery {
  readonly id: string;
  /** Whether the list in the project differed from the server's. */
  readonly stale: boolean;
  /** `disabled` counts all that are disabled afterwards, not only the new ones. */
  readonly tools: Record<'found' | 'added' | 'updated' | 'removed' | 'disabled', number>;
  readonly names: Record<'added' | 'updated' | 'removed', readonly string[]>;
}

type ToolKey = Exclude<keyof OfferedTool, 'name'>;

/** The server's word on a tool. Every other key is the user's. */
const SERVER_KEYS = ['description', 'input_schema', 'output_schema'] satisfies ToolKey[];

/** Listed tools keep their places, so a server that shuffles its list changes nothing. */
export function planToolList(server: ServerFile, { tools, notices: leftOut }: OfferedTools): Plan<Discovery> {
  const offered = new Map(tools.map((tool) => [tool.name, tool]));
  const { view } = server;
  const listed = toolsIn(view);
  const operations: YamlOperation[] = [];
  const notices = [...leftOut];
  const [updated, removed, enabled] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const old of listed) {
    const tool = offered.get(old.name);
    const [field, isEnabled] = [MCP.tools.at(old.index), old.enabled];
    if (!tool) {
      operations.push(...view.remove(field));
      removed.add(old.name);
      if (isEnabled) notices.push(enabledToolGone(server, old.name));
      continue;
    }
    const keys = staleKeys(view, old, tool);
    for (const key of keys) {
      const value = tool[key];
      operations.push(...(value === undefined ? view.remove(field[key]) : view.set<unknown>(field[key], value)));
    }
    if (keys.length > 0) updated.add(old.name);
    if (isEnabled) enabled.add(old.name);
    if (isEnabled && keys.length > 0) notices.push(enabledToolChanged(server, old.name, keys));
  }

  const known = new Set(listed.map(({ name }) => name));
  const added = tools.filter(({ name }) => !known.has(name));
  for (const { name, description, ...rest } of added) {
    operations.push(...view.append(MCP.tools, { name, description, enabled: false, ...rest }));
    if (!view.spelling.lacks(MCP.tools.at().enabled)) continue;
    enabled.add(name);
    notices.push(usableAtOnce(server, name));
  }
  return {
    change: editServer(server, operations),
    notices,
    mayAdd: ['ref-unresolved', 'mcp-tool-disabled'],
    details: {
      id: server.id,
      stale: operations.length > 0,
      tools: {
        found: tools.length,
        added: added.length,
        updated: updated.size,
        removed: removed.size,
        disabled: tools.length - enabled.size,
      },
      names: { added: added.map(({ name }) => name), updated: [...updated], removed: [...removed] },
    },
  };
}

/** Permissions are proposed only where the user has written none. */
function staleKeys(view: View<'mcp'>, { index }: McpTool, tool: OfferedTool): ToolKey[] {
  const field = MCP.tools.at(index);
  const keys = SERVER_KEYS.filter((key) => !sameData(view.exact(field[key]) || null, tool[key] ?? null));
  const stale: ToolKey[] = view.raw(field.permissions) === undefined ? [...keys, 'permissions'] : keys;
  return stale.filter((key) => !view.spelling.lacks(field[key]));
}

function usableAtOnce({ path }: ServerFile, name: string): Notice {
  const message = t(
    `The new tool ${quoted(name)} can be used at once, because this project has no field that disables one.`,
    `新工具 ${quoted(name)} 会立即可用，因为此项目没有用来停用工具的字段。`,
  );
  return { code: 'mcp-tool-enabled', message, file: path };
}

function enabledToolChanged({ id, path, view }: ServerFile, name: string, keys: readonly ToolKey[]): Notice {
  const changed = keys.map((key) => view.spelling.nameOf(MCP.tools.at()[key])).join(', ');
  return {
    code: 'mcp-tool-changed',
    file: path,
    message: t(
      `"${id}/${name}" is enabled, and its ${changed} changed. Check that you still trust it.`,
      `"${id}/${name}" 已启用，且它的 ${changed} 发生了变化。请确认它仍然可信。`,
    ),
  };
}

function enabledToolGone({ id, path }: ServerFile, name: string): Notice {
  return {
    code: 'mcp-tool-removed',
    file: path,
    message: t(
      `"${id}/${name}" was enabled, but the server no longer offers it.`,
      `"${id}/${name}" 原先已启用，但服务器不再提供它。`,
    ),
  };
}
