import type { Card, Chart, Sheet } from '../drawing/chart.ts';
import type { Point } from '../drawing/flow.ts';
import { element } from '../drawing/markup.ts';
import { Camera, middleOf, type View } from './camera.ts';
import { type Actions, detailsOf, helpOf } from './details.ts';
import { html, svgOf } from './dom.ts';
import { Minimap } from './minimap.ts';
import { Scene } from './scene.ts';
import { homeOf, search } from './search.ts';
import { legendOf, Toolbar, ZOOM_STEP } from './toolbar.ts';

/** Below this scale a card shows only its name, enlarged. */
const FAR = 0.7;
const PAN_STEP = 80;
const HEADINGS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Position {
  readonly view: View;
  readonly selected?: string;
}

/** A browser, or an editor. */
export interface ViewerHost {
  readonly hasOverview: boolean;
  /** An Ability, or empty for the overview. */
  show(ability: string, select?: string): void;
  readonly openFile?: (card: Card) => void;
  remember?(position: Position): void;
}

export class Viewer {
  readonly notice = html('p', 'notice');
  readonly #host: ViewerHost;
  readonly #canvas = svgOf(element('svg', { 'font-size': 12 }));
  readonly #stage = html('main', '', [this.#canvas]);
  readonly #panel = html('aside', '');
  readonly #legend = html('footer', 'faint');
  readonly #camera = new Camera(this.#stage, () => this.#draw());
  readonly #minimap = new Minimap(this.#camera);
  readonly #toolbar: Toolbar;
  readonly #actions: Actions;
  #shown: { readonly chart: Chart; readonly scene: Scene } | undefined;
  #selected: string | undefined;

  #found: readonly string[] | undefined;

  constructor(host: ViewerHost) {
    this.#host = host;
    this.#actions = {
      goTo: (key) => this.#goTo(key),
      open: (card) => this.#open(card),
      close: () => this.#select(undefined),
      openFile: host.openFile,
    };
    this.#toolbar = new Toolbar({
      show: (ability) => host.show(ability),
      search: (query) => this.#search(query),
      step: (by) => this.#step(this.#found ?? [], by),
      zoom: (factor) => this.#camera.zoom(factor),
      fit: () => this.#camera.fit(),
      help: () => this.#help(),
      focusStage: () => this.#stage.focus(),
    });
    this.#stage.tabIndex = 0;
    this.#stage.role = 'application';
    this.#panel.ariaLive = this.notice.ariaLive = 'polite';
    const frame = html('div', 'stage', [this.#stage, this.notice, this.#minimap.root]);
    document.body.append(this.#toolbar.root, html('div', 'middle', [frame, this.#panel]), this.#legend);
    // The first click may open the details and so move the picture: the second means the same card.
    this.#stage.addEventListener('dblclick', () => this.#open(clicked));
    let [clicked, clickedAt]: [Card | undefined, number] = [undefined, -Infinity];
    this.#camera.followPointer((point) => {
      const card = this.#shown?.scene.boxAt(point)?.card;
      if (performance.now() - clickedAt > 400) clicked = card;
      clickedAt = performance.now();
      this.#select(card?.key);
    });
    document.addEventListener('keydown', (event) => {
      if (this.#onKey(event)) event.preventDefault();
    });
    new ResizeObserver(() => this.#draw()).observe(this.#stage);
  }

  /** With `isSame`, the sheet is a newer state of the one shown, and what the user looks at stays in its place. */
  show(chart: Chart, sheet: Sheet, isSame: boolean, position?: Partial<Position>): void {
    const old = isSame ? this.#shown?.scene : undefined;
    const scene = new Scene(sheet, chart.words);
    const moved = (key: string): string =>
      key.replace(/^(node|ability):[^/]*/, (whole, kind) => (sheet.ability ? `${kind}:${sheet.ability}` : whole));
    const anchor = old?.boxes.get(this.#selected ?? '') ?? old?.nearest(middleOf(this.#camera.area));
    const selected = moved(position?.selected ?? (old && this.#selected) ?? '');
    document.documentElement.lang = chart.language;
    this.#shown = { chart, scene };
    this.#stage.ariaLabel = sheet.heading.title;
    this.#canvas.replaceChildren(scene.root);
    this.#toolbar.show(chart, sheet, this.#host.hasOverview);
    this.#camera.picture = scene.layout;
    this.#selected = selected && scene.boxes.has(selected) ? selected : undefined;
    // Going through the overview's matches leads from sheet to sheet, and keeps them.
    if (this.#found?.includes(position?.selected ?? '')) this.#light();
    else this.#search(this.#toolbar.input.value, true);

    const now = anchor && scene.boxes.get(moved(anchor.card.key));
    const { scale } = this.#camera.view;
    if (position?.view) this.#camera.moveTo(position.view);
    else if (old) this.#camera.pan(now ? (anchor.x - now.x) * scale : 0, now ? (anchor.y - now.y) * scale : 0);
    else this.#camera.open(scene.layout.boxes.find(({ card }) => card.isEntry));
    const box = scene.boxes.get(position?.selected ?? '');
    if (box && !position?.view) this.#camera.reveal(box, true);
  }

  #draw(): void {
    const { view, area } = this.#camera;
    const scene = this.#shown?.scene;
    if (!scene) return;
    scene.root.setAttribute('transform', `translate(${view.x},${view.y}) scale(${view.scale})`);
    this.#canvas.classList.toggle('distant', view.scale < FAR);
    scene.draw(area);
    this.#minimap.follow();
    this.#host.remember?.({ view, selected: this.#selected });
  }

  #light(): void {
    if (!this.#shown) return;
    const [{ chart, scene }, keys] = [this.#shown, this.#found];
    const card = scene.boxes.get(this.#selected ?? '')?.card;
    const homes = scene.sheet.ability === undefined ? (keys ?? []).map((key) => `ability:${homeOf(key)}`) : [];
    scene.light(this.#selected, keys && [...keys, ...homes]);
    this.#minimap.show(scene);
    this.#panel.replaceChildren(...(card ? detailsOf(card, scene, chart, this.#actions) : []));
    this.#legend.replaceChildren(...legendOf(chart, scene.sheet, scene.layout.isCrowded, card !== undefined));
    const at = (keys?.indexOf(this.#selected ?? '') ?? -1) + 1;
    const count = keys?.length === 0 ? chart.words.noMatch : `${at ? `${at}/` : ''}${keys?.length ?? ''}`;
    this.#toolbar.count.value = count;
  }

  #select(key: string | undefined, toRead = false): void {
    if (this.#panel.contains(document.activeElement)) this.#stage.focus();
    this.#selected = key;
    this.#light();
    const box = this.#shown?.scene.boxes.get(key ?? '');
    if (box) this.#camera.reveal(box, toRead);
    else this.#draw();
  }

  #goTo(key: string): void {
    if (this.#shown?.scene.boxes.has(key)) this.#select(key, true);
    else this.#host.show(homeOf(key), key);
  }

  #open(card: Card | undefined): void {
    if (card?.opens !== undefined) this.#host.show(card.opens);
    else if (card) this.#host.openFile?.(card);
  }

  #search(query: string, keepsSelection = false): void {
    if (!this.#shown) return;
    const { chart, scene } = this.#shown;
    this.#found = query.trim() ? search(query, scene.sheet, chart) : undefined;
    if (!keepsSelection && this.#found) this.#selected = undefined;
    this.#light();
    const first = scene.boxes.get(this.#found?.[0] ?? '');
    if (first && !keepsSelection) this.#camera.reveal(first);
  }

  #step(keys: readonly string[], by: number): void {
    const at = keys.indexOf(this.#selected ?? '');
    const key = keys.at(at < 0 ? Math.min(0, by) : (at + by) % keys.length);
    if (key !== undefined) this.#goTo(key);
  }

  #help(): void {
    this.#select(undefined);
    if (this.#shown) this.#panel.replaceChildren(...helpOf(this.#shown.chart, this.#actions));
  }

  /** Says whether the key was ours. */
  #onKey({ key, target, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const scene = this.#shown?.scene;
    const isFind = (ctrlKey || metaKey) && key === 'f';
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (!scene || (!isFind && (isTyping || ctrlKey || metaKey || altKey))) return false;
    if (key === 'Enter' && target instanceof HTMLButtonElement) return false;
    const [camera, box, heading] = [this.#camera, scene.boxes.get(this.#selected ?? ''), HEADINGS[key]];
    const inOrder = (by: number): void =>
      this.#step(
        scene.sheet.cards.map((card) => card.key),
        by,
      );
    const actions: Record<string, () => void> = {
      '/': () => this.#toolbar.input.select(),
      '+': () => camera.zoom(ZOOM_STEP),
      '=': () => camera.zoom(ZOOM_STEP),
      '-': () => camera.zoom(1 / ZOOM_STEP),
      '0': () => camera.fit(),
      '1': () => camera.zoom(1 / camera.view.scale),
      '?': () => this.#help(),
      n: () => inOrder(1),
      p: () => inOrder(-1),
      o: () => this.#host.hasOverview && this.#host.show(''),
      enter: () => this.#open(box?.card),
      escape: () => this.#select(undefined),
    };
    const action = actions[isFind ? '/' : key.toLowerCase()];
    if (heading && box && !shiftKey) this.#select((scene.nearest(middleOf(box), heading) ?? box).card.key);
    else if (heading) camera.pan(-heading.x * PAN_STEP, -heading.y * PAN_STEP);
    else action?.();
    return (heading ?? action) !== undefined;
  }
}
