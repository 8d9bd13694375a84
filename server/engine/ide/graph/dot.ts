import type { ProjectGraph } from './graph.ts';
import { type Arrow, COLOURS, pictureOf, type Shape } from './picture.ts';

const SHAPES = { ability: 'hexagon', node: 'box', resource: 'ellipse' } as const;
const ARROWS = { order: [], data: ['penwidth=2'], use: ['style=dashed'] } as const;

/** In a label, Graphviz expands `\N` and its like, and HTML entities too. */
export function escapeDot(line: string): string {
  return line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
}

export function toDot(graph: ProjectGraph): string {
  const { groups, resources, arrows } = pictureOf(graph);
  const lines = [
    'node [fontname="sans-serif"];',
    'edge [fontname="sans-serif", fontsize=10];',
    ...groups.flatMap((group, at) => [
      `subgraph cluster_${at} {`,
      '  color=gray;',
      ...group.map((shape) => `  ${shapeLine(shape)}`),
      '}',
    ]),
    ...resources.map(shapeLine),
    ...arrows.map(arrowLine),
  ];
  return `digraph trismind {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

function attributes({ lines, severity }: Shape | Arrow, others: readonly string[]): string {
  const label = lines.length > 0 ? [`label="${lines.map(escapeDot).join('\\n')}"`] : [];
  const all = [...label, ...others, ...(severity ? [`color="${COLOURS[severity]}"`] : [])];
  return all.length > 0 ? ` [${all.join(', ')}]` : '';
}

function shapeLine(shape: Shape): string {
  return `${shape.name}${attributes(shape, [`shape=${SHAPES[shape.form]}`, ...(shape.missing ? ['style=dashed'] : [])])};`;
}

function arrowLine(arrow: Arrow): string {
  return `${arrow.from} -> ${arrow.to}${attributes(arrow, ARROWS[arrow.form])};`;
}
