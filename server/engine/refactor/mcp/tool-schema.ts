import { type Field, MCP } from '../../model/fields.ts';
import { Project } from '../../model/project.ts';
import { serverFile, toolFinder } from './server.ts';
import { toolsIn } from '../../model/mcp-tools.ts';
import { redactData } from '../../secrets/redact.ts';
import { stringAt, listAt } from '../../base/data.ts';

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
export function toolSchemaOf(project: Project, id: string, tool: string): ToolSchema {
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
}
