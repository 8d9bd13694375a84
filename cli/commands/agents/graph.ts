import type { Context } from '../../context.ts';
import type { JsonOptions } from '../../run-query.ts';
import { linesOf } from '../../terminal/sanitize.ts';
import { drawGraph } from './draw-graph.ts';
import { query } from '../../../server/engine/api/operations.ts';

export interface GraphOptions extends JsonOptions {
  readonly format?: 'text' | 'mermaid' | 'dot' | 'svg' | 'html' | 'json';
}

export async function printGraph(
  context: Context,
  ability: string | undefined,
  options: GraphOptions = {},
): Promise<void> {
  const { format = 'text', json = format === 'json' } = options;
  const input = { ability, format: format === 'text' ? undefined : format };
  const graph = await query(await context.project(), 'graph', input, context.host);
  if (json) context.out.json(graph);
  else if (typeof graph === 'string') context.out.print(linesOf(graph.trimEnd()));
  else if ('vertices' in graph) context.out.print(drawGraph(graph, context.out.columns));
}
