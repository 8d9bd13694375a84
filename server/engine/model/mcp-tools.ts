import { MCP, type Field } from './fields.ts';
import type { Values } from './values.ts';
import type { View } from './view.ts';
import { viewOf } from './views.ts';
import { memoized } from './project.ts';
import { type LiteralCredential, findLiteralCredentials } from '../secrets/credentials.ts';
import { listAt } from '../base/data.ts';

export type McpToolValues = NonNullable<NonNullable<Values<'mcp'>['tools']>[number]>;

export interface McpTool {
  readonly name: string;
  /** Its place in the server's `tools` list. */
  readonly index: number;
  readonly enabled: boolean;
  /** Its `enabled` is neither true nor false. That is the schema's fault to report, and not one more at each use. */
  readonly isUndecided: boolean;
  readonly values: McpToolValues;
}

/** Every item that has a name, repeated ones too. */
export function toolsIn(server: View<'mcp'>): McpTool[] {
  const written = server.raw(MCP.tools) as readonly { readonly enabled?: unknown }[];
  return (server.values.tools ?? []).flatMap((values, index) => {
    if (values?.name === undefined) return [];
    const isUndecided = values.enabled === undefined && written[index]?.enabled !== undefined;
    return { name: values.name, index, enabled: values.enabled === true, isUndecided, values };
  });
}

/** A server's tools by name, or `undefined` while its file is too broken to say. */
export const mcpToolsOf = memoized((project, server): ReadonlyMap<string, McpTool> | undefined => {
  const view = viewOf(project, 'mcp', server);
  if (!view.isMap || view.isWrong(MCP.tools)) return undefined;
  const tools = new Map<string, McpTool>();
  for (const tool of toolsIn(view)) if (!tools.has(tool.name)) tools.set(tool.name, tool);
  return tools;
});

/** Such an item is the schema's fault to report, and may be the tool that a reference means. */
export const hasNamelessTool = memoized(
  (project, server) => viewOf(project, 'mcp', server).values.tools?.some((tool) => tool?.name === undefined) ?? false,
);

/** Each with its field, and with the path at which it is written. */
export function literalCredentialsIn(server: View<'mcp'>): (LiteralCredential & { readonly field: Field })[] {
  return findLiteralCredentials(server.unchecked).map((credential) => {
    const field = { fileKind: 'mcp', steps: credential.path } as const;
    return { ...credential, field, path: server.pathOf(field) };
  });
}

/** As text, those that the schema rejects too. */
export function permissionsOf(server: View<'mcp'>, { index }: McpTool): string[] {
  return listAt(server.raw(MCP.tools.at(index).permissions)).map(String);
}

/** Whether a tool must say what it can do before it is enabled. Not in a project that has no field for that. */
export function needsPermissions({ spelling }: View<'mcp'>): boolean {
  return !spelling.lacks(MCP.tools.at().permissions);
}

/** The permissions that a tool can declare, in the project's words. */
export function permissionWordsOf({ spelling }: View<'mcp'>): [string, string, string, string] {
  const word = (ours: string): string => spelling.wordFor(MCP.tools.at().permissions, ours);
  return [word('read'), word('write'), word('destructive'), word('network')];
}
