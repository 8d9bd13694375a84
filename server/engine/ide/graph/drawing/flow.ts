import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from '../../../base/data.ts';
import type { Link } from './chart.ts';
import { type Face, labelOf, type Size, widest } from './face.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Face, Point {}

export interface Line {
  readonly link: Link;
  /** From `from` to `to`. It runs straight from each even point, and bends from each odd one. */
  readonly points: readonly Point[];
  readonly sideways: boolean;
  /** The label's centre. */
  readonly label?: Point;
}

export interface Layout extends Size {
  readonly boxes: readonly Box[];
  readonly lines: readonly Line[];
}

/** Boxes stand in bands, and so do labels. A line crosses a band straight and bends between them, so it meets no box. */
interface Band {
  readonly start: number;
  readonly end: number;
}

/** All is worked out downwards, and a sideways flow is turned at the end. */
interface Route {
  readonly link: Link;
  readonly upper: Box;
  readonly lower: Box;
  readonly between: readonly Point[];
  readonly label: Point | undefined;
}

const ARROW = 7;

/** Lays out cards that hang together. */
export function flowOf(faces: readonly Face[], links: readonly Link[], sideways: boolean): Layout {
  const turned = <Part extends Size>(part: Part): Part =>
    sideways ? { ...part, width: part.height, height: part.width } : part;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: sideways ? 22 : 28, edgesep: 14, ranksep: sideways ? 84 : 60 });
  // dagre keeps its names in plain objects, so it is given none of the project's.
  const names = new Map(faces.map(({ card }, at) => [card.key, { name: `v${at}`, rank: card.rank }]));
  for (const [at, { width, height }] of faces.entries()) graph.setNode(`v${at}`, turned({ width, height }));
  const edges = links.flatMap((link, at) => {
    const [from, to] = [names.get(link.from), names.get(link.to)];
    if (!from || !to || from === to) return [];
    const [v, w] = from.rank > to.rank ? [to.name, from.name] : [from.name, to.name];
    const { width, height } = turned(labelOf(link.labels));
    graph.setEdge(v, w, { width, height, labelpos: 'c' }, `e${at}`);
    return [{ link, edge: { v, w, name: `e${at}` } }];
  });
  layout(graph);

  const depths = new Map<number, number>();
  const deepen = ({ y = 0, height = 0 }): void => void depths.set(y, Math.max(depths.get(y) ?? 0, height));
  for (const name of graph.nodes()) deepen(graph.node(name));
  for (const { edge } of edges) deepen(graph.edge(edge));
  const bandAt = (y: number): Band => ({ start: y - (depths.get(y) ?? 0) / 2, end: y + (depths.get(y) ?? 0) / 2 });
  const bandEnds = new Map<Box, number>();
  const boxes = new Map(
    faces.map((face, at) => {
      const { x = 0, y = 0, width } = graph.node(`v${at}`);
      const box = { ...turned(face), x: x - width / 2, y: bandAt(y).start };
      bandEnds.set(box, bandAt(y).end);
      return [`v${at}`, box];
    }),
  );
  const routes = edges.flatMap(({ link, edge }): Route[] => {
    const { points = [], x, y } = graph.edge(edge);
    const [upper, lower] = [boxes.get(edge.v), boxes.get(edge.w)];
    const label = link.labels.length > 0 ? { x, y } : undefined;
    return upper && lower ? [{ link, upper, lower, between: points.slice(1, -1), label }] : [];
  });

  const exits = portsOf(routes, 'upper', 0);
  const arrivals = portsOf(routes, 'lower', -1);
  const turn = <Part extends Point>(part: Part): Part => (sideways ? { ...part, x: part.y, y: part.x } : part);
  const lines = routes.map((route): Line => {
    const { link, upper, lower, between, label } = route;
    const [exit = 0, arrival = 0] = [exits.get(route), arrivals.get(route)];
    const isBackwards = upper.card.key !== link.from;
    const last = between.length - 1;
    const points = [
      { x: exit, y: upper.y + upper.height },
      { x: exit, y: (bandEnds.get(upper) ?? 0) + (isBackwards ? ARROW : 0) },
      ...between.flatMap(({ x, y }) => {
        // With nothing in the one band between two neighbours, a single bend looks best.
        if (last === 0 && !label && !depths.get(y)) return [];
        return [
          { x, y: bandAt(y).start },
          { x, y: bandAt(y).end },
        ];
      }),
      { x: arrival, y: lower.y - (isBackwards ? 0 : ARROW) },
      { x: arrival, y: lower.y },
    ].map(turn);
    return { link, sideways, points: isBackwards ? points.reverse() : points, label: label && turn(label) };
  });
  const placed = [...boxes.values()].map((box) => turn(turned(box)));
  const reach = (axis: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.max(
      widest(placed, (box) => box[axis] + box[size]),
      widest(lines, ({ points }) => widest(points, (point) => point[axis])),
      widest(lines, ({ label, link }) => (label ? label[axis] + labelOf(link.labels)[size] / 2 : 0)),
    );
  return { width: reach('x', 'width'), height: reach('y', 'height'), boxes: placed, lines };
}

/** Each line gets a place of its own on a box's edge, in the order in which the lines go on. */
function portsOf(routes: readonly Route[], end: 'upper' | 'lower', nearest: number): Map<Route, number> {
  const ports = new Map<Route, number>();
  for (const [box, own] of groupBy(routes, (route) => route[end])) {
    const heading = ({ between }: Route): number => between.at(nearest)?.x ?? 0;
    const step = Math.min(22, (box.width - 20) / own.length);
    for (const [at, route] of own.sort((a, b) => heading(a) - heading(b)).entries())
      ports.set(route, box.x + box.width / 2 + (at - (own.length - 1) / 2) * step);
  }
  return ports;
}
