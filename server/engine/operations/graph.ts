import * as z from 'zod/mini';
import { buildGraph } from '../ide/graph/build.ts';
import { toDot } from '../ide/graph/dot.ts';
import type { Chart } from '../ide/graph/drawing/chart.ts';
import type { ProjectGraph } from '../ide/graph/graph.ts';
import { toMermaid } from '../ide/graph/mermaid.ts';
import { defineQuery } from './operation.ts';
import { requireResource } from '../model/require.ts';
import { t } from '../base/language.ts';
import { nodesAround } from './scope.ts';

/** The layout takes far more than linear time. */
const QUICKLY_DRAWN = 15;

/**
 * The result is the graph itself, or the text of the format. `chart` is for an editor that holds the page of `html`: it
 * gives that page one sheet.
 */
export const graphQuery = defineQuery({
  description: () =>
    t(
      'Gives the order of Nodes, their data flow and their resources, as data or as a drawing.',
      '给出 Node 的顺序、数据流和资源，可以是数据，也可以是图。',
    ),
  input: z.object({
    ability: z.optional(z.string()),
    format: z.optional(z.enum(['json', 'mermaid', 'dot', 'svg', 'html', 'chart'])),
  }),
  isLong: (project, { ability }) => nodesAround(project, ability) > QUICKLY_DRAWN,
  async run(project, { ability, format }): Promise<ProjectGraph | Chart | string> {
    const id = ability === undefined ? undefined : requireResource(project, 'ability', ability).id;
    if (format === 'svg' || format === 'html' || format === 'chart') {
      const chart = (await import('../ide/graph/chart/build.ts')).buildChart(project, id, format !== 'chart');
      if (format === 'svg') return (await import('../ide/graph/drawing/svg.ts')).toSvg(chart);
      return format === 'html' ? (await import('../ide/graph/drawing/page.ts')).toPage(chart) : chart;
    }
    const graph = buildGraph(project, id);
    return format === 'mermaid' ? toMermaid(graph) : format === 'dot' ? toDot(graph) : graph;
  },
});
