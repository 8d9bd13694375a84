import * as z from 'zod/mini';
import { listAt, stringAt } from '../base/data.ts';
import { redactData } from '../secrets/redact.ts';
import { defineQuery } from './operation.ts';
import { serverFile, toolFinder } from '../refactor/mcp/server.ts';
import { toolsIn } from '../model/mcp-tools.ts';
import { MCP, type Field } from '../model/fields.ts';

export interface ToolSchema {
  readonly id: string;
  readonly name: string;
  readonly description: string | null;
  readonly enabled: boolean;
  readonly permissions: readonly string[];
  readonly input_schema: unknown;
  readonly output_schema: unknown;
}

/** Reads the list in the project, and never connects. */
export const mcpToolSchema = defineQuery({
  name: 'mcp.schema',
  input: z.object({ id: z.string(), tool: z.string() }),
  run(project, { id, tool }): ToolSchema {
    const server = serverFile(project, id);
    const { view } = server;
    const found = toolFinder(server, toolsIn(view))(tool);
    const field = MCP.tools.at(found.index);
    const shown = (each: Field): unknown => redactData(view.exact(each), String(each.steps.at(-1))) ?? null;
    return {
      id,
      name: found.name,
      description: stringAt(shown(field.description)) ?? null,
      enabled: found.enabled,
      permissions: listAt(shown(field.permissions)).map(String),
      input_schema: shown(field.input_schema),
      output_schema: shown(field.output_schema),
    };
  },
});
