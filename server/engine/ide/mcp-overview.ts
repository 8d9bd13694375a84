import { stringAt } from '../base/data.ts';
import { rangeOf } from '../check/findings.ts';
import { type Control, decisionFor } from '../model/controls.ts';
import { MCP } from '../model/fields.ts';
import { mcpToolsOf, permissionsOf } from '../model/mcp-tools.ts';
import type { Project } from '../model/project.ts';
import { redactedViewOf } from '../model/redacted-data.ts';
import { controlCaveatOf } from '../model/unread.ts';
import { endpointOf } from '../refactor/mcp/endpoint.ts';
import { serverFile } from '../refactor/mcp/server.ts';
import { summaryLine } from './summary-line.ts';

export interface ListedTool {
  readonly name: string;
  readonly description: string;
  readonly enabled: boolean;
  /** Null while the Policy cannot be read. */
  readonly control: Control | null;
  /** Only when a key of the Policy that is not understood names the tool. */
  readonly caveat?: string;
  readonly permissions: readonly string[];
  readonly line: number;
}

/** What starting a server would run, and its tools as the project lists them. Secrets are masked. */
export interface McpOverview {
  readonly id: string;
  readonly file: string;
  readonly type: string | null;
  readonly endpoint: string | null;
  readonly cwd: string | null;
  /** The names of the variables that its config sets. */
  readonly env: readonly string[];
  readonly tools: readonly ListedTool[];
}

export function mcpOverviewOf(project: Project, id: string): McpOverview {
  const { view, path } = serverFile(project, id);
  const shown = redactedViewOf(project, view);
  return {
    id,
    file: path,
    type: view.values.type ?? null,
    endpoint: endpointOf(shown.unchecked),
    cwd: stringAt(shown.unchecked.cwd) ?? null,
    env: Object.keys(view.values.env ?? {}),
    tools: Array.from(mcpToolsOf(project, id)?.values() ?? [], (tool) => ({
      name: tool.name,
      description: summaryLine(shown.values.tools?.[tool.index]?.description ?? ''),
      enabled: tool.enabled,
      control: decisionFor(project, `${id}/${tool.name}`)?.control ?? null,
      caveat: controlCaveatOf(project, `${id}/${tool.name}`),
      permissions: permissionsOf(view, tool),
      line: rangeOf(project, view.valueLocation(MCP.tools.at(tool.index).name)).line,
    })),
  };
}
