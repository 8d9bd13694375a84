import { t } from '../../server/engine/api/base.ts';
import { oneLine } from './sanitize.ts';
import { bold, dim } from './style.ts';
import { clipEnd, padEnd, widest, widthOf, wrap } from './width.ts';

// Each layout returns lines for `Output.print`. `columns` is `Output.columns`: Infinity in a pipe, where nothing wraps.

export type Field = readonly [label: string, value: string | number];

const GAP = '  ';
const NARROWEST_WRAP = 16;
const LONGEST_LAST_RULE = 60;
const BOX_WIDTH = 58;

export function none(): string {
  return dim(t('(none)', '（无）'));
}

/** `text` after `prefix`, wrapped so that its further lines stand under its first. */
export function hanging(prefix: string, text: string, columns: number): string[] {
  const indent = widthOf(prefix);
  const lines = wrap(text, Math.max(columns - indent, 8));
  return lines.map((line, at) => ((at === 0 ? prefix : ' '.repeat(indent)) + line).trimEnd());
}

/** Labels with their values in one column beside them. */
export function fields(items: readonly Field[], columns = Infinity, indent = ''): string[] {
  const labelWidth = widest(items.map(([label]) => oneLine(label)));
  const beside = columns - indent.length - labelWidth - GAP.length >= NARROWEST_WRAP;
  return items.flatMap(([label, value]) => {
    const text = oneLine(String(value));
    if (beside) return hanging(`${indent}${dim(padEnd(oneLine(label), labelWidth))}${GAP}`, text, columns);
    return [...hanging(indent, dim(oneLine(label)), columns), ...hanging(indent + GAP, text, columns)];
  });
}

/** A title and its fields for each item, as the manual lists Abilities. */
export function records(items: readonly { title: string; fields: readonly Field[] }[], columns = Infinity): string[] {
  if (items.length === 0) return [none()];
  const lines = items.flatMap((item) => [
    '',
    ...wrap(bold(oneLine(item.title)), columns),
    ...fields(item.fields, columns, GAP),
  ]);
  return lines.slice(1);
}

/** The manual's table. Where it is too wide its last column wraps, and failing that each row becomes a record. */
export function table(
  headers: readonly string[],
  rows: readonly (readonly (string | number)[])[],
  columns = Infinity,
): string[] {
  if (rows.length === 0) return [GAP + none()];
  const cells = rows.map((row) => headers.map((_, at) => oneLine(String(row[at] ?? ''))));
  const widths = headers.map((header, at) => Math.max(widthOf(header), widest(cells.map((row) => row[at] ?? ''))));
  const lastWidth = widths.pop() ?? 0;
  const room = columns - widths.reduce((sum, width) => sum + width + GAP.length, GAP.length);
  if (room < Math.min(lastWidth, NARROWEST_WRAP)) {
    const fieldsOf = (values: string[]): Field[] => values.map((value, at) => [headers[at + 1] ?? '', value]);
    return records(
      cells.map(([title = '', ...values]) => ({ title, fields: fieldsOf(values) })),
      columns,
    );
  }
  const layOut = (row: readonly string[]): string[] => {
    const start = widths.map((width, at) => padEnd(row[at] ?? '', width) + GAP).join('');
    return hanging(GAP + start, row.at(-1) ?? '', columns);
  };
  const rule = [...widths, Math.min(lastWidth, room, LONGEST_LAST_RULE)].map((width) => '─'.repeat(width));
  return [...layOut(headers).map(bold), ...layOut(rule).map(dim), ...cells.flatMap(layOut)];
}

/** The room for text inside the box that `box` draws around `lines`. */
export function boxRoom(lines: readonly string[], columns: number): number {
  return Math.max(8, Math.min(columns, Math.max(BOX_WIDTH, widest(lines.map(oneLine)) + 4)) - 4);
}

/** The manual's box. A line that is too long wraps under its own indentation and bullet. */
export function box(title: string, lines: readonly string[], columns = Infinity): string[] {
  const room = boxRoom(lines, columns);
  const heading = clipEnd(oneLine(title), room);
  const body = lines.map(oneLine).flatMap((line) => {
    const [prefix = ''] = /^ {0,8}(?:• )?/.exec(line) ?? [];
    return hanging(prefix, line.slice(prefix.length), room);
  });
  return [
    `${dim('┌')} ${bold(heading)} ${dim(`${'─'.repeat(room - widthOf(heading))}┐`)}`,
    ...body.map((line) => `${dim('│')} ${padEnd(line, room)} ${dim('│')}`),
    dim(`└${'─'.repeat(room + 2)}┘`),
  ];
}
