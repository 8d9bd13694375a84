import { groupBy } from '../../../base/data.ts';
import { type Arrangement, arrange } from '../drawing/arrange.ts';
import type { Chart, Link, Sheet } from '../drawing/chart.ts';
import { farMarkup } from '../drawing/face.ts';
import type { Box, Point } from '../drawing/flow.ts';
import { element } from '../drawing/markup.ts';
import { boxMarkup, lineMarkup } from '../drawing/shapes.ts';
import { type Area, distance, middleOf, overlap } from './camera.ts';
import { svgOf } from './dom.ts';

/** With more cards than this in sight, none could be read: all are then one path, and cost nothing to move. */
const MAX_DRAWN = 500;

type Light = 'selected' | 'before' | 'after' | 'found';

/** One sheet on the stage. Of a large one, only the cards in sight have elements. */
export class Scene {
  readonly sheet: Sheet;
  readonly layout: Arrangement;
  readonly root: SVGElement;
  readonly boxes: ReadonlyMap<string, Box>;
  readonly incoming: ReadonlyMap<string, readonly Link[]>;
  readonly outgoing: ReadonlyMap<string, readonly Link[]>;
  readonly #words: Chart['words'];
  readonly #lines: ReadonlyMap<Link, SVGElement>;
  readonly #drawn = new Map<Box, SVGElement>();
  readonly #outlines = svgOf(element('g', { class: 'outlines' }));
  #lights = new Map<string, Light>();

  constructor(sheet: Sheet, words: Chart['words']) {
    this.sheet = sheet;
    this.#words = words;
    this.layout = arrange(sheet);
    this.boxes = new Map(this.layout.boxes.map((box) => [box.card.key, box]));
    this.incoming = groupBy(sheet.links, ({ to }) => to);
    this.outgoing = groupBy(sheet.links, ({ from }) => from);
    this.#lines = new Map(this.layout.lines.map((line) => [line.link, svgOf(lineMarkup(line))]));
    this.root = svgOf(element('g', {}));
    this.root.append(this.#outlines, ...this.#lines.values());
  }

  draw(area: Area): void {
    const { boxes } = this.layout;
    const inSight = boxes.length <= MAX_DRAWN ? boxes : boxes.filter((box) => overlap(box, area));
    const wanted = new Set(inSight.length <= MAX_DRAWN ? inSight : []);
    this.#outlines.style.display = inSight.length <= MAX_DRAWN ? 'none' : '';
    for (const [box, drawn] of this.#drawn) {
      if (wanted.has(box)) continue;
      drawn.remove();
      this.#drawn.delete(box);
    }
    for (const box of wanted) {
      if (this.#drawn.has(box)) continue;
      const drawn = svgOf(boxMarkup(box, this.#words, farMarkup(box)));
      drawn.dataset.light = this.#lights.get(box.card.key) ?? '';
      this.#drawn.set(box, drawn);
      this.root.append(drawn);
    }
  }

  /** Lights a card with all that it depends on and all that depends on it, and the cards that a search found. */
  light(selected: string | undefined, found: readonly string[] | undefined): void {
    const key = selected === this.sheet.heading.key ? undefined : selected;
    const [before, after] = [reach(key, this.incoming, 'from'), reach(key, this.outgoing, 'to')];
    const lights = new Map<string, Light>((found ?? []).map((one) => [one, 'found']));
    for (const one of before) lights.set(one, 'before');
    for (const one of after) lights.set(one, 'after');
    if (selected !== undefined) lights.set(selected, 'selected');
    this.#lights = lights;
    this.root.classList.toggle('lit', key !== undefined || found !== undefined);
    for (const [{ card }, drawn] of this.#drawn) drawn.dataset.light = lights.get(card.key) ?? '';
    for (const [{ from, to }, drawn] of this.#lines)
      drawn.dataset.light = before.has(to) ? 'before' : after.has(from) ? 'after' : '';
    if (this.layout.boxes.length > MAX_DRAWN) this.#outlines.replaceChildren(...this.outlines());
  }

  /** The cards as bare shapes, one path for each look. */
  outlines(): SVGElement[] {
    const looks = groupBy(this.layout.boxes, ({ card }) => this.#lights.get(card.key) ?? card.faults?.severity ?? '');
    return [...looks].map(([look, boxes]) => {
      const d = boxes.map(({ x, y, width, height }) => `M${x},${y}h${width}v${height}h${-width}z`).join('');
      return svgOf(element('path', { class: 'outline', 'data-light': look, d }));
    });
  }

  boxAt(point: Point): Box | undefined {
    return this.layout.boxes.find((box) => overlap(box, { ...point, width: 0, height: 0 }));
  }

  /** With a heading, only what lies that way counts, and what lies straight ahead counts as nearer. */
  nearest(point: Point, heading?: Point): Box | undefined {
    let [best, least]: [Box | undefined, number] = [undefined, Infinity];
    for (const box of this.layout.boxes) {
      const middle = middleOf(box);
      const [dx, dy] = [middle.x - point.x, middle.y - point.y];
      const ahead = heading && dx * heading.x + dy * heading.y;
      if (heading && (ahead ?? 0) <= (heading.x ? box.width : box.height) / 2) continue;
      const cost = distance(point, middle) + (heading ? Math.abs(heading.x ? 3 * dy : dx / 2) : 0);
      if (cost < least) [best, least] = [box, cost];
    }
    return best;
  }
}

function reach(start: string | undefined, links: Scene['incoming'], end: 'from' | 'to'): Set<string> {
  const reached = new Set(start === undefined ? [] : [start]);
  for (const key of reached) for (const link of links.get(key) ?? []) reached.add(link[end]);
  return reached;
}
