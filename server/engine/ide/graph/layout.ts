import { shortestCycles } from '../../base/cycles.ts';
import { groupBy } from '../../base/data.ts';
import { type Edge, isOrdering, type ProjectGraph, type UnplacedVertex, type Vertex } from './graph.ts';

type Neighbours = ReadonlyMap<string, readonly string[]>;

/** Gives each vertex its cell and marks the cycles. Of Nodes that are otherwise equal, the one given first comes first. */
export function layOut(unplaced: readonly UnplacedVertex[], edges: readonly Edge[]): ProjectGraph {
  const successors = neighbours(edges.filter(isOrdering), 'from', 'to');
  const sources = neighbours(edges, 'to', 'from');
  const groups = groupBy(unplaced, ({ ability }) => ability);
  const placed = new Map<string, Vertex>();
  let bandStart = 0;
  let lastRank = 0;

  const placeLayer = (layer: readonly UnplacedVertex[], rank: number, start: number): void => {
    const pulls = new Map(layer.map(({ key }) => [key, meanOrder(sources.get(key) ?? [], placed)]));
    const sorted = layer.toSorted((a, b) => (pulls.get(a.key) ?? 0) - (pulls.get(b.key) ?? 0));
    for (const [at, vertex] of sorted.entries()) placed.set(vertex.key, { ...vertex, rank, order: start + at });
  };

  for (const [ability, members] of groups) {
    if (ability === undefined) continue;
    const nodes = members.filter(({ kind }) => kind === 'node').map(({ key }) => key);
    const ranks = ranksOf(nodes, successors);
    const layers = [...groupBy(members, ({ key }) => ranks.get(key) ?? 0)].sort(([a], [b]) => a - b);
    for (const [rank, layer] of layers) placeLayer(layer, rank, bandStart);
    bandStart += layers.reduce((width, [, layer]) => Math.max(width, layer.length), 0);
    lastRank = Math.max(lastRank, layers.at(-1)?.[0] ?? 0);
  }
  placeLayer(groups.get(undefined) ?? [], lastRank + 1, 0);
  return { vertices: [...placed.values()], edges: withCycles(edges, successors, placed) };
}

function neighbours(edges: readonly Edge[], near: 'from' | 'to', far: 'from' | 'to'): Neighbours {
  const groups = groupBy(edges, (edge) => edge[near]);
  return new Map([...groups].map(([key, own]) => [key, [...new Set(own.map((edge) => edge[far]))]]));
}

/** A vertex sits near what leads to it, which keeps crossings few. One that nothing leads to goes last. */
function meanOrder(keys: readonly string[], placed: ReadonlyMap<string, Vertex>): number {
  const orders = keys.flatMap((key) => placed.get(key)?.order ?? []);
  return orders.length === 0 ? Number.MAX_SAFE_INTEGER : orders.reduce((sum, order) => sum + order) / orders.length;
}

/** The length of the longest path to each Node, without the edges that close a cycle. */
function ranksOf(nodes: readonly string[], successors: Neighbours): Map<string, number> {
  const ranks = new Map(nodes.map((node) => [node, 1]));
  const settled = new Set<string>();
  for (const node of finishingOrder(nodes, successors).reverse()) {
    settled.add(node);
    for (const next of successors.get(node) ?? []) {
      if (!settled.has(next)) ranks.set(next, Math.max(ranks.get(next) ?? 1, (ranks.get(node) ?? 1) + 1));
    }
  }
  return ranks;
}

/** Depth first, with its own stack so that a long chain cannot overflow the real one. */
function finishingOrder(nodes: readonly string[], successors: Neighbours): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  for (const start of nodes) {
    if (seen.has(start)) continue;
    seen.add(start);
    const path = [{ node: start, nextEdge: 0 }];
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = successors.get(visit.node)?.[visit.nextEdge++];
      if (next === undefined) {
        finished.push(visit.node);
        path.pop();
      } else if (!seen.has(next)) {
        seen.add(next);
        path.push({ node: next, nextEdge: 0 });
      }
    }
  }
  return finished;
}

/** Marks a shortest cycle of each tangle, and every edge that had to be drawn backwards. */
function withCycles(edges: readonly Edge[], successors: Neighbours, placed: ReadonlyMap<string, Vertex>): Edge[] {
  const nextInCycle = new Map(
    shortestCycles(successors).flatMap((cycle) => cycle.map((key, at) => [key, cycle[(at + 1) % cycle.length]])),
  );
  const rankOf = (key: string): number => placed.get(key)?.rank ?? 0;
  return edges.map((edge) => {
    const cycle = isOrdering(edge) && (nextInCycle.get(edge.from) === edge.to || rankOf(edge.to) <= rankOf(edge.from));
    return cycle ? { ...edge, cycle } : edge;
  });
}
