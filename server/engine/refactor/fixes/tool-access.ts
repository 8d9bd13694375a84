import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { mcpToolsOf, needsPermissions } from '../../model/mcp-tools.ts';
import { splitMember } from '../../model/reference.ts';
import type { Proposer } from './fix.ts';
import { viewOf } from '../../model/views.ts';

/** A tool that declares no permissions cannot be enabled. */
export const enableTool: Proposer = (project, { reference }) => {
  if (!reference) return [];
  const { owner, name } = splitMember(reference.target);
  const declared = mcpToolsOf(project, owner)?.get(name)?.values.permissions;
  if (!declared?.length && needsPermissions(viewOf(project, 'mcp', owner))) return [];
  const tool = quoted(reference.target.id);
  return [
    {
      id: 'enable',
      title: t(`Enable the MCP tool ${tool}`, `启用 MCP 工具 ${tool}`),
      operation: { name: 'mcp.enable', input: { id: owner, tools: [name] } },
      plan: () => {},
    },
  ];
};
