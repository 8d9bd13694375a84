import type { Chart } from './chart.ts';
import { faceMarkup, LABEL_LINE, labelOf } from './face.ts';
import type { Box, Line, Point } from './flow.ts';
import { element, type Markup } from './markup.ts';

const round = (value: number): number => Math.round(value * 10) / 10;
const at = (x: number, y: number): string => `${round(x)},${round(y)}`;

export function boxMarkup(box: Box, words: Chart['words'], ...more: Markup[]): Markup {
  const { form, missing, faults, title, description, sections } = box.card;
  const look = ['card', form, missing ? 'missing error' : faults?.severity].filter(Boolean).join(' ');
  const faultLines = faults ? (sections[0]?.rows ?? []).map(({ text }) => text) : [];
  return element(
    'g',
    { class: look, transform: `translate(${at(box.x, box.y)})` },
    element('title', {}, [title, description, ...faultLines].filter(Boolean).join('\n')),
    ...faceMarkup(box, words.entry),
    ...more,
  );
}

export function pathOf({ points, sideways }: Line): string {
  const steps = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    if (!from || index % 2 === 1) return `${from ? 'L' : 'M'}${at(x, y)}`;
    const [middleX, middleY] = [(from.x + x) / 2, (from.y + y) / 2];
    const handles = sideways ? [at(middleX, from.y), at(middleX, y)] : [at(from.x, middleY), at(x, middleY)];
    return `C${handles.join(' ')} ${at(x, y)}`;
  });
  return steps.join('');
}

export function lineMarkup(line: Line): Markup {
  const { link, points, label } = line;
  const { lines, width, height } = labelOf(link.labels);
  const top = (label?.y ?? 0) - height / 2;
  return element(
    'g',
    { class: ['link', link.form, link.severity].filter(Boolean).join(' ') },
    element('path', { class: 'stroke', d: pathOf(line) }),
    element('path', { class: 'head', d: headOf(points) }),
    ...(label
      ? [
          element(
            'g',
            { class: 'label near' },
            element('rect', { x: round(label.x - width / 2), y: round(top), width, height, rx: 4 }),
            ...lines.map((text, row) =>
              element('text', { x: round(label.x), y: round(top + row * LABEL_LINE + 12) }, text),
            ),
          ),
        ]
      : []),
  );
}

function headOf(points: readonly Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const [dx, dy] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  const wing = (side: number): string => at(tip.x - 8 * dx + side * dy, tip.y - 8 * dy + side * dx);
  return `M${at(tip.x, tip.y)}L${wing(4)}L${wing(-4)}Z`;
}
