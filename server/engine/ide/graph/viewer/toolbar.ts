import type { Chart, Sheet } from '../drawing/chart.ts';
import { button, html } from './dom.ts';

export interface Controls {
  show(ability: string): void;
  search(query: string): void;
  /** Goes to the next or the previous match. */
  step(by: number): void;
  zoom(factor: number): void;
  fit(): void;
  help(): void;
  focusStage(): void;
}

export const ZOOM_STEP = 1.25;

export class Toolbar {
  readonly root = html('nav', '');
  readonly input = html('input', '');
  readonly count = html('output', 'faint');
  readonly #sheets = html('select', '');
  readonly #controls: Controls;
  #built = '';

  constructor(controls: Controls) {
    this.#controls = controls;
    this.#sheets.addEventListener('change', () => controls.show(this.#sheets.value));
    this.input.type = 'search';
    this.input.addEventListener('input', () => controls.search(this.input.value));
    this.input.addEventListener('keydown', (event) => {
      // While Chinese is typed, Enter and Esc belong to the input method.
      if (event.isComposing) return;
      if (event.key === 'Enter') controls.step(event.shiftKey ? -1 : 1);
      if (event.key === 'Escape') controls.focusStage();
    });
  }

  /** Building takes the focus away, so it is done only when the language or the list of Abilities differs. */
  show({ words, abilities, language }: Chart, sheet: Sheet, hasOverview: boolean): void {
    const controls = this.#controls;
    const built = [language, ...abilities].join('/');
    if (built !== this.#built) {
      this.#built = built;
      this.#sheets.replaceChildren(...(hasOverview ? [new Option(words.overview, '')] : []));
      for (const id of abilities) this.#sheets.append(new Option(id, id));
      this.#sheets.ariaLabel = this.#sheets.title = words.abilities;
      this.input.placeholder = this.input.ariaLabel = words.search;
      this.root.replaceChildren(
        this.#sheets,
        html('span', 'search', [this.input, this.count]),
        button('', '−', () => controls.zoom(1 / ZOOM_STEP), words.zoomOut),
        button('', '+', () => controls.zoom(ZOOM_STEP), words.zoomIn),
        button('', words.fit, () => controls.fit()),
        button('', '?', () => controls.help(), words.help),
      );
    }
    this.#sheets.value = sheet.ability ?? '';
  }
}

export function legendOf({ words }: Chart, sheet: Sheet, isCrowded: boolean, hasSelection: boolean): Node[] {
  const forms = new Set(sheet.links.map(({ form }) => form));
  const lines = isCrowded ? [] : (['order', 'data', 'use'] as const).filter((form) => forms.has(form));
  const keys = hasSelection && forms.size > 0 ? (['before', 'after'] as const) : lines;
  return [
    ...keys.map((key) => html('span', '', [html('i', key), words[key]])),
    html('span', '', [isCrowded && !hasSelection && words.noLines]),
  ];
}
