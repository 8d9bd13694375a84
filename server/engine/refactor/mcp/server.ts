import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Change, changeOf } from '../../base/change.ts';
import { editYaml, type YamlOperation } from '../../edit/yaml/edit.ts';
import { mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { requireResource } from '../../model/require.ts';
import { View } from '../../model/view.ts';
import type { Unchecked } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import { CONNECTION_FIELDS, isWithinField } from '../../model/fields.ts';
import type { McpTool } from '../../model/mcp-tools.ts';

/** A server's `config.yaml`, which parses. */
export interface ServerFile {
  readonly id: string;
  readonly path: string;
  readonly text: string;
  readonly view: View<'mcp'>;
  readonly config: Unchecked<'mcp'>;
}

export function serverFile(project: Project, id: string): ServerFile {
  const path = mainFileOf(requireResource(project, 'mcp', id));
  const text = project.store.text(path);
  const view = viewOf(project, 'mcp', id);
  if (text === undefined || !view.parsed) {
    throw new Refusal(
      'mcp-config-invalid',
      t(
        `${path} is missing or does not parse. \`mcp validate ${id}\` says why.`,
        `${path} 不存在或无法解析。运行 \`mcp validate ${id}\` 查看原因。`,
      ),
    );
  }
  return { id, path, text, view, config: view.unchecked };
}

/** A server whose connection fields can be used. Faults elsewhere in the file do not matter. */
export function reachableServer(project: Project, id: string): ServerFile {
  const server = serverFile(project, id);
  const fault = project.facts(server.path).faults.find(({ code, path = [], missingKey }) => {
    const place = path.length === 0 && missingKey !== undefined ? [missingKey] : path;
    const field = server.view.fieldAt(place);
    return (
      code === 'schema' && (field?.steps.length === 0 || CONNECTION_FIELDS.some((each) => isWithinField(field, each)))
    );
  });
  if (fault)
    throw new Refusal('mcp-config-invalid', t(`${server.path}: ${fault.message}`, `${server.path}：${fault.message}`));
  return server;
}

/** A tool may also be given as a reference spells it, `server/tool`. */
export function toolFinder({ id }: ServerFile, tools: readonly McpTool[]): (name: string) => McpTool {
  const byName = new Map(tools.toReversed().map((tool) => [tool.name, tool]));
  return (name) => {
    const tool = byName.get(name) ?? (name.startsWith(`${id}/`) ? byName.get(name.slice(id.length + 1)) : undefined);
    if (tool) return tool;
    const hint =
      didYouMean(nearMisses(name, byName.keys())) ||
      t(` \`mcp discover ${id}\` refreshes the list.`, `可运行 \`mcp discover ${id}\` 更新工具清单。`);
    throw new Refusal(
      'not-found',
      t(`The MCP server "${id}" lists no tool "${name}".${hint}`, `MCP 服务器 "${id}" 没有工具 "${name}"。${hint}`),
    );
  };
}

export function editServer({ path, text }: ServerFile, operations: readonly YamlOperation[]): Change {
  const edits = operations.length === 0 ? [] : editYaml(path, text, operations);
  return changeOf({ edits: edits.length === 0 ? [] : [{ path, before: text, edits }] });
}
