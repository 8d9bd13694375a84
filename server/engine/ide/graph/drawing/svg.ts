import { arrange, stacked } from './arrange.ts';
import type { Chart } from './chart.ts';
import { element, markupText } from './markup.ts';
import { boxMarkup, lineMarkup } from './shapes.ts';
import { drawingStyles, FONTS, paletteOf } from './styles.ts';

const MARGIN = 24;

/** The chart's sheets, one under another. It is dark where its reader's system is. */
export function toSvg({ sheets, words, title, language }: Chart): string {
  const layout = stacked(sheets.map(arrange));
  const [width, height] = [Math.ceil(layout.width + 2 * MARGIN), Math.ceil(layout.height + 2 * MARGIN)];
  const [light, dark] = [0, 1].map((scheme) => drawingStyles(paletteOf((_, choices) => choices[scheme] ?? '')));
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
    lang: language,
    'font-family': FONTS,
    'font-size': 12,
  };
  const children = [
    element('title', {}, title),
    element('style', {}, `${light}\n@media (prefers-color-scheme:dark){\n${dark}}`),
    element('rect', { class: 'paper', x: -MARGIN, y: -MARGIN, width, height }),
    ...layout.lines.map(lineMarkup),
    ...layout.boxes.map((box) => boxMarkup(box, words)),
  ];
  return `${markupText({ tag: 'svg', attributes, children })}\n`;
}
