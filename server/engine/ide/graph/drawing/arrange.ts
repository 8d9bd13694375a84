import { groupBy } from '../../../base/data.ts';
import type { Card, Link, Row, Sheet } from './chart.ts';
import { type Face, faceOf, widest } from './face.ts';
import { flowOf, type Layout, type Point } from './flow.ts';

/**
 * dagre's time grows faster than the places that it orders: two for each card, and for each rank that a line crosses.
 * Past this many it takes over a second, and the lines could not be followed anyway.
 */
const MAX_PLACES = 2400;
/** In the overview each line may cross all the others. */
const MAX_USE_LINES = 48;
const GAP = 32;

export interface Arrangement extends Layout {
  /** Too many lines to draw: the cards stand in running order, and each names what it depends on. */
  readonly isCrowded: boolean;
}

/** The heading, then each group of cards that hang together, then those that stand alone. */
export function arrange({ heading, cards, links, ability }: Sheet): Arrangement {
  const byKey = new Map(cards.map((card) => [card.key, card]));
  const span = ({ from, to }: Link): number => Math.abs((byKey.get(to)?.rank ?? 0) - (byKey.get(from)?.rank ?? 0));
  const places = links.reduce((sum, link) => sum + 2 * span(link) + 1, 0);
  const isCrowded = ability === undefined ? links.length > MAX_USE_LINES : places > MAX_PLACES;
  const sources = groupBy(isCrowded && ability !== undefined ? links : [], ({ to }) => to);
  const namedSources = ({ key }: Card): Row[] =>
    (sources.get(key) ?? []).map(({ from, severity }) => ({
      tag: '←',
      text: byKey.get(from)?.title ?? '',
      tone: severity,
    }));
  const faces = cards.map((card) => faceOf(card, namedSources(card)));

  const groupOf = groupsOf(isCrowded ? [] : links.filter(({ from, to }) => from !== to));
  const linksByGroup = groupBy(links, ({ from }) => groupOf.get(from));
  const groups = groupBy(faces, ({ card }) => groupOf.get(card.key));
  const loose = groups.get(undefined) ?? [];
  groups.delete(undefined);
  const flows = [...groups].map(([group, own]) =>
    flowOf(own, linksByGroup.get(group) ?? [], ability === undefined || isWide(own)),
  );
  const grids = [...groupBy(loose, ({ card }) => card.form).values()].map((own) => {
    const width = widest(own, (face) => face.width);
    return own.map((face) => alone({ ...face, width }));
  });
  const area = [...flows, ...grids.flat()].reduce((sum, part) => sum + (part.width + GAP) * (part.height + GAP), 0);
  const width = Math.max(
    widest(flows, (flow) => flow.width),
    Math.sqrt(area * 1.5),
    560,
  );
  const parts = [alone(faceOf(heading)), ...[flows, ...grids].map((own) => shelved(own, width))];
  return { ...stacked(parts), isCrowded };
}

/** For each linked card, one card that stands for all that it hangs together with. */
function groupsOf(links: readonly Link[]): Map<string, string> {
  const neighbours = groupBy(
    links.flatMap(({ from, to }) => [[from, to] as const, [to, from] as const]),
    ([near]) => near,
  );
  const groups = new Map<string, string>();
  for (const first of neighbours.keys()) {
    const reached = new Set(groups.has(first) ? [] : [first]);
    for (const key of reached) {
      groups.set(key, first);
      for (const [, far] of neighbours.get(key) ?? []) reached.add(far);
    }
  }
  return groups;
}

/** Cards are wider than tall, so many of one rank are better read as a column. Only the ranks decide, and not the text. */
function isWide(faces: readonly Face[]): boolean {
  const ranks = [...groupBy(faces, ({ card }) => card.rank).values()];
  return widest(ranks, ({ length }) => length) > Math.max(5, ranks.length);
}

function alone(face: Face): Layout {
  return { width: face.width, height: face.height, boxes: [{ ...face, x: 0, y: 0 }], lines: [] };
}

export function stacked(parts: readonly Layout[]): Layout {
  return shelved(
    parts.filter(({ boxes }) => boxes.length > 0),
    0,
  );
}

/** Sets the parts out like words on a page. */
function shelved(parts: readonly Layout[], width: number): Layout {
  let [x, y, right, bottom] = [0, 0, 0, 0];
  const moved = parts.map((part) => {
    if (x > 0 && x + part.width > width) [x, y] = [0, bottom + GAP];
    const [dx, dy] = [x, y];
    const move = <Part extends Point>(one: Part): Part => ({ ...one, x: one.x + dx, y: one.y + dy });
    [right, bottom] = [Math.max(right, x + part.width), Math.max(bottom, y + part.height)];
    x += part.width + GAP;
    return {
      boxes: part.boxes.map(move),
      lines: part.lines.map((line) => ({
        ...line,
        points: line.points.map(move),
        label: line.label && move(line.label),
      })),
    };
  });
  return {
    width: right,
    height: bottom,
    boxes: moved.flatMap(({ boxes }) => boxes),
    lines: moved.flatMap(({ lines }) => lines),
  };
}
