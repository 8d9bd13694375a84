import { t } from '../../../base/language.ts';
import { summaryLine } from '../../summary-line.ts';
import { CONTROLS, decisionFor } from '../../../model/controls.ts';
import { doubtMarkOf } from '../../../model/unread.ts';
import { toolsNamedBy } from '../../../model/access.ts';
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

/** What naming a resource gives to a Node. */
export function grantOf(project: Project, resource: Vertex): Grant {
  const { kind, id, label, missing } = resource;
  const named = { tag: KIND_LABELS[kind], text: label };
  const only = (row: Row): Grant => ({ row, gives: [row] });
  if (missing) return only({ ...named, mark: t('missing', '不存在'), tone: 'error' });
  if (kind !== 'tool' && kind !== 'mcp-tool') return only(named);

  const toolRow = (tool: string): Row => {
    const control = decisionFor(project, tool)?.control;
    return { ...named, text: summaryLine(tool), mark: control && control + doubtMarkOf(project, tool), tone: control };
  };
  const tools = toolsNamedBy(project, id);
  const isWildcard = kind === 'mcp-tool' && splitMember({ kind, id }).name === ALL_TOOLS;
  if (tools.length === 0)
    return only({ ...named, mark: isWildcard ? t('none enabled', '均未启用') : t('disabled', '未启用') });
  if (!isWildcard) return only(toolRow(id));
  const gives = tools.filter((tool) => tool !== id).map(toolRow);
  const laxest = CONTROLS.findLast((control) => gives.some(({ tone }) => tone === control));
  if (!laxest) return only(named);
  const count = gives.filter(({ tone }) => tone === laxest).length;
  const share = count === gives.length ? `${count}` : `${count}/${gives.length}`;
  return { row: { ...named, mark: `${share} ${laxest}${doubtMarkOf(project, id)}`, tone: laxest }, gives };
}
