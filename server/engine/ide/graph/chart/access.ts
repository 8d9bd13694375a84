import { t } from '../../../base/language.ts';
import { summaryLine } from '../../summary-line.ts';
import { decisionFor } from '../../../model/controls.ts';
import { mcpToolsOf } from '../../../model/mcp-tools.ts';
import type { Project } from '../../../model/project.ts';
import { ALL_TOOLS, splitMember } from '../../../model/reference.ts';
import type { Row } from '../drawing/chart.ts';
import { KIND_LABELS, type Vertex } from '../graph.ts';

export interface Grant {
  /** As a card shows it. */
  readonly row: Row;
  /** All that it gives, with a wildcard expanded. */
  readonly gives: readonly Row[];
}

/** What naming a resource gives to a Node. This is the drawing's only view of tools and of the Policy. */
export function grantOf(project: Project, resource: Vertex): Grant {
  const { kind, id, label, missing } = resource;
  const named = { tag: KIND_LABELS[kind], text: label };
  const only = (row: Row): Grant => ({ row, gives: [row] });
  if (missing) return only({ ...named, mark: t('missing', '不存在'), tone: 'error' });
  if (kind !== 'tool' && kind !== 'mcp-tool') return only(named);

  const toolRow = (tool: string): Row => {
    const control = decisionFor(project, tool)?.control;
    return { ...named, text: summaryLine(tool), mark: control, tone: control };
  };
  if (kind === 'tool') return only(toolRow(id));
  const { owner, name } = splitMember({ kind, id });
  const tools = mcpToolsOf(project, owner);
  if (name !== ALL_TOOLS)
    return only(tools?.get(name)?.enabled === false ? { ...named, mark: t('disabled', '未启用') } : toolRow(id));
  const gives = [...(tools?.values() ?? [])]
    .filter(({ enabled }) => enabled)
    .map((tool) => toolRow(`${owner}/${tool.name}`));
  const laxest = (['allow', 'ask', 'deny'] as const).find((control) => gives.some(({ tone }) => tone === control));
  if (!laxest) return only({ ...named, mark: tools && gives.length === 0 ? t('none enabled', '均未启用') : undefined });
  const count = gives.filter(({ tone }) => tone === laxest).length;
  const share = count === gives.length ? `${count}` : `${count}/${gives.length}`;
  return { row: { ...named, mark: `${share} ${laxest}`, tone: laxest }, gives };
}
