import type { Card, Row } from './chart.ts';
import { element, type Markup } from './markup.ts';
import { cut, type Font, textWidth, wrap } from './text.ts';

const TITLE: Font = { size: 14, bold: true };
const HEADING: Font = { size: 18, bold: true };
export const BODY: Font = { size: 12 };
const PADDING = 12;
const GAP = 8;
const LINE = 18;
const MAX_ROWS = 8;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A card's text, wrapped to its size. */
export interface Face extends Size {
  readonly card: Card;
  readonly titles: readonly string[];
  readonly subtitles: readonly string[];
  readonly rows: readonly Row[];
}

export function widest<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, measure(item)), 0);
}

const spaced = (text: string | undefined): number => (text ? textWidth(text, BODY) + GAP : 0);
const titleFont = ({ form }: Card): Font => (form === 'heading' ? HEADING : TITLE);

export function faceOf(card: Card, extraRows: readonly Row[] = []): Face {
  const isHeading = card.form === 'heading';
  const rows = [...capped(extraRows), ...capped(card.rows)];
  const description = isHeading ? (card.description ?? '') : '';
  const tags = widest(rows, ({ tag }) => spaced(tag));
  const wanted = Math.max(
    Math.min(textWidth(card.title, titleFont(card)), isHeading ? 440 : 200),
    textWidth(card.subtitle, BODY),
    textWidth(description, BODY),
    tags + widest(rows, ({ text, mark }) => textWidth(text, BODY) + spaced(mark)),
  );
  const inner = Math.max(132, Math.min(wanted, isHeading ? 440 : 300));
  const titles = wrap(card.title, titleFont(card), inner, 4);
  const subtitles = [
    ...wrap(card.subtitle, BODY, inner, 2),
    ...wrap(description, BODY, inner, 3),
    ...wrap(card.caption ?? '', BODY, inner, 1),
  ];
  const lines = rows.flatMap((row) =>
    wrap(row.text, BODY, inner - tags - spaced(row.mark), 2).map((text, at) =>
      at === 0 ? { ...row, text } : { text, tone: row.tone },
    ),
  );
  const head = 20 + titles.length * (titleFont(card).size + 6) + subtitles.length * LINE;
  const height = head + (lines.length > 0 ? GAP + lines.length * LINE : 0);
  return { card, titles, subtitles, rows: lines, width: inner + 2 * PADDING, height };
}

function capped(rows: readonly Row[]): readonly Row[] {
  return rows.length > MAX_ROWS ? [...rows.slice(0, MAX_ROWS - 1), { text: `… +${rows.length - MAX_ROWS + 1}` }] : rows;
}

/** The frame, the text and the badges, from the card's own corner. */
export function faceMarkup(face: Face, entryWord: string): Markup[] {
  const { card, width, height, rows } = face;
  const text = (look: string, x: number, y: number, words: string): Markup =>
    element('text', { class: look, x, y }, words);
  const step = titleFont(card).size + 6;
  const underTitles = 10 + face.titles.length * step;
  const rule = underTitles + face.subtitles.length * LINE + 6;
  const tags = widest(rows, ({ tag }) => spaced(tag));
  const body = [
    ...face.titles.map((line, at) => text('title', PADDING, 5 + (at + 1) * step, line)),
    ...face.subtitles.map((line, at) => text('faint', PADDING, underTitles + at * LINE + 13, line)),
    ...(rows.length > 0 ? [element('path', { class: 'rule', d: `M${PADDING},${rule}H${width - PADDING}` })] : []),
    ...rows.flatMap(({ tag, text: words, mark, tone }, at) => {
      const y = rule + (at + 1) * LINE;
      return [
        ...(tag ? [text('faint', PADDING, y, tag)] : []),
        text(tone === 'error' ? tone : 'plain', PADDING + tags, y, words),
        ...(mark ? [text(`mark ${tone ?? 'faint'}`, width - PADDING, y, mark)] : []),
      ];
    }),
  ];
  const { faults } = card;
  const count = faults && `${faults.severity === 'error' ? '×' : '!'} ${faults.count}`;
  return [
    element('rect', { class: 'frame', width, height, rx: card.form === 'resource' ? 14 : 6 }),
    element('g', { class: 'near' }, ...body),
    ...(card.isEntry ? [badge('entry', entryWord, GAP)] : []),
    ...(count ? [badge(faults.severity, count, width - GAP - spaced(count) - GAP)] : []),
  ];
}

function badge(look: string, words: string, x: number): Markup {
  const width = spaced(words) + GAP;
  return element(
    'g',
    { class: `badge ${look}` },
    element('rect', { x, y: -9, width, height: 17, rx: 8 }),
    element('text', { x: x + width / 2, y: 4 }, words),
  );
}

/** The title alone, as large as the card allows: what is shown from too far away to read the rest. */
export function farMarkup({ card, width, height }: Face): Markup {
  const fitted = (size: number): string[] =>
    wrap(card.title, { size, bold: true }, width - GAP, Math.max(1, Math.floor((height - 4) / (size * 1.1))));
  const size = [32, 28, 24, 21].find((tried) => !fitted(tried).at(-1)?.endsWith('…')) ?? 18;
  const lines = fitted(size);
  const top = height / 2 - ((lines.length - 1) * size * 1.1) / 2 + size * 0.35;
  const texts = lines.map((line, at) => element('text', { x: width / 2, y: Math.round(top + at * size * 1.1) }, line));
  return element('g', { class: 'far', 'font-size': size }, ...texts);
}

export const LABEL_LINE = 16;

/** The text on a line. */
export function labelOf(labels: readonly string[]): Size & { readonly lines: readonly string[] } {
  const kept = labels.length > 4 ? [...labels.slice(0, 3), `… +${labels.length - 3}`] : labels;
  const lines = kept.map((label) => cut(label, BODY, 320));
  return { lines, width: widest(lines, spaced), height: lines.length * LABEL_LINE };
}
