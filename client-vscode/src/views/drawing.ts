import { groupBy } from '../../../server/engine/api/base.ts';
import {
  type Arrow,
  pictureOf,
  type ProjectGraph,
  type Shape,
  shortIdOf,
  type Vertex,
} from '../../../server/engine/api/editor.ts';
import { type Box, type Drawing, LINE_HEIGHT, type Line, type Note, type Point } from '../webview/drawing.ts';

const BOX_WIDTH = 200;
const COLUMN_GAP = 48;
const RESOURCE_GAP = 72;
const PADDING = 8;
/** Under each row, room for the lines that turn there. */
const GUTTER = 36;
const LANES = 4;
const MAX_LINE_COLUMNS = 27;
const MAX_NOTE_LINES = 6;

interface Placed extends Box {
  readonly vertex: Vertex;
  /** Its row's upper and lower edge, with the notes. */
  readonly rowTop: number;
  readonly rowBottom: number;
  readonly endsRow: boolean;
}

interface Unplaced {
  readonly vertex: Vertex;
  readonly shape: Shape;
  /** What comes in from other Nodes. */
  readonly notes: readonly string[];
}

/** Turns the server's grid into pixels: the Nodes from top to bottom, and the resources in a column beside them. */
export function drawingOf(graph: ProjectGraph): Drawing {
  const { groups, resources, arrows } = pictureOf(graph);
  const vertices = new Map(graph.vertices.map((vertex, at) => [`v${at}`, vertex]));
  const incoming = groupBy(arrows, ({ to }) => to);
  const unplaced = (shapes: readonly Shape[]): Unplaced[] =>
    shapes.flatMap((shape) => {
      const vertex = vertices.get(shape.name);
      return vertex ? [{ vertex, shape, notes: notesOf(incoming.get(shape.name) ?? [], vertices) }] : [];
    });

  const flow = placeRows(unplaced(groups.flat()));
  const flowRight = flow.boxes.reduce((right, { x }) => Math.max(right, x + BOX_WIDTH), 0);
  const placed = new Map(flow.boxes.map((box) => [box.key, box]));
  const users = (name: string): Placed[] => (incoming.get(name) ?? []).flatMap(({ from }) => placed.get(from) ?? []);
  for (const box of placeResources(unplaced(resources), flowRight + RESOURCE_GAP, users)) placed.set(box.key, box);

  const boxes = [...placed.values()];
  return {
    width: boxes.reduce((right, { x }) => Math.max(right, x + BOX_WIDTH), 0) + COLUMN_GAP,
    height: boxes.reduce((bottom, { y, height }) => Math.max(bottom, y + height), 0) + GUTTER,
    boxes: boxes.map(({ vertex: _vertex, ...box }) => box),
    notes: flow.notes,
    lines: arrows.flatMap((arrow, at): Line[] => {
      const [from, to] = [placed.get(arrow.from), placed.get(arrow.to)];
      if (!from || !to) return [];
      const lane = 5 * (at % LANES);
      const points = arrow.form === 'use' ? useRoute(from, to, flowRight, lane) : flowRoute(from, to, lane);
      return [{ from: from.key, to: to.key, form: arrow.form, severity: arrow.severity, points }];
    }),
  };
}

function notesOf(arrows: readonly Arrow[], vertices: ReadonlyMap<string, Vertex>): string[] {
  const notes = arrows.flatMap(({ from, lines }) => {
    const source = vertices.get(from);
    return lines.map((line) => (source && arrows.length > 1 ? `${shortIdOf(source)}: ${line}` : line));
  });
  return notes.length > MAX_NOTE_LINES ? [...notes.slice(0, MAX_NOTE_LINES - 1), '…'] : notes;
}

function placeRows(parts: readonly Unplaced[]): { boxes: Placed[]; notes: Note[] } {
  const rows = [...groupBy(parts, ({ vertex }) => vertex.rank)].sort(([a], [b]) => a - b);
  const boxes: Placed[] = [];
  const notes: Note[] = [];
  let rowTop = 0;
  for (const [, row] of rows) {
    const most = (measure: (part: Unplaced) => number): number =>
      row.reduce((largest, part) => Math.max(largest, measure(part)), 0);
    const y = rowTop + PADDING + LINE_HEIGHT * most((part) => part.notes.length);
    const rowBottom = y + most(({ shape }) => heightOf(shape));
    const lastOrder = most(({ vertex }) => vertex.order);
    for (const part of row) {
      const x = COLUMN_GAP + part.vertex.order * (BOX_WIDTH + COLUMN_GAP);
      boxes.push({ ...boxOf(part, x, y), rowTop, rowBottom, endsRow: part.vertex.order === lastOrder });
      const lines = part.notes.map(fitted);
      if (lines.length > 0) notes.push({ x: x + GUTTER + PADDING, y: y - 4 - LINE_HEIGHT * lines.length, lines });
    }
    rowTop = rowBottom + GUTTER;
  }
  return { boxes, notes };
}

/** Each as near to the height of its first user as those above it allow. */
function placeResources(parts: readonly Unplaced[], x: number, usersOf: (name: string) => Placed[]): Placed[] {
  const wishes = parts.map((part) => ({
    part,
    wish: usersOf(part.shape.name).reduce((top, { y }) => Math.min(top, y), Number.MAX_SAFE_INTEGER),
  }));
  let free = PADDING;
  return wishes
    .sort((a, b) => a.wish - b.wish)
    .map(({ part, wish }) => {
      const box = boxOf(part, x, wish === Number.MAX_SAFE_INTEGER ? free : Math.max(free, wish));
      free = box.y + box.height + PADDING;
      return { ...box, rowTop: box.y, rowBottom: box.y + box.height, endsRow: true };
    });
}

function boxOf({ vertex, shape, notes }: Unplaced, x: number, y: number): Box & { vertex: Vertex } {
  const { name, form, severity, missing, lines } = shape;
  const details = [vertex.when ?? [], notes, vertex.faults.map(({ message }) => message)].flat();
  return {
    key: name,
    vertex,
    form,
    severity,
    missing,
    x,
    y,
    width: BOX_WIDTH,
    height: heightOf(shape),
    lines: lines.map(fitted),
    tooltip: [...lines, ...details].join('\n'),
    place: { file: vertex.file, line: vertex.line },
  };
}

function heightOf({ lines }: Shape): number {
  return 2 * PADDING + LINE_HEIGHT * lines.length;
}

/** Lines run only in the gaps between rows and columns, so none crosses a box. */
function flowRoute(from: Placed, to: Placed, lane: number): Point[] {
  const [startX, endX, turn] = [from.x + GUTTER, to.x + GUTTER, from.rowBottom + PADDING + lane];
  const [start, end]: [Point, Point] = [
    [startX, from.y + from.height],
    [endX, to.y],
  ];
  if (to.rowTop === from.rowBottom + GUTTER) return [start, [startX, turn], [endX, turn], end];
  const [side, arrival] = [to.x - 14 - lane, to.rowTop - PADDING];
  return [start, [startX, turn], [side, turn], [side, arrival], [endX, arrival], end];
}

function useRoute(from: Placed, to: Placed, flowRight: number, lane: number): Point[] {
  const [right, middle] = [from.x + BOX_WIDTH, from.y + from.height / 2];
  const leaving = from.endsRow ? middle : from.rowBottom + 4;
  const [side, arrival] = [flowRight + 20 + 2 * lane, to.y + to.height / 2];
  return [
    [right, middle],
    [right + PADDING, middle],
    [right + PADDING, leaving],
    [side, leaving],
    [side, arrival],
    [to.x, arrival],
  ];
}

/** SVG does not cut text off. A Chinese character or an emoji takes about two columns. */
function fitted(line: string): string {
  let [kept, columns] = ['', 0];
  for (const character of line) {
    columns += character >= '\u2e80' ? 2 : 1;
    if (columns > MAX_LINE_COLUMNS) return `${kept}…`;
    kept += character;
  }
  return kept;
}
