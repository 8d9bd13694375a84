import { lineAround, type Span } from '../../base/text.ts';
import type { Block } from '../../syntax/markdown/blocks.ts';
import { lineAfter } from './remove-lines.ts';

export interface Entry {
  readonly id: string;
  /** One line, or empty. */
  readonly summary: string;
  /** For an entry that comes from elsewhere: the markup that names the Node, and its item's lines or its row's cells. */
  readonly name?: string;
  readonly lines?: readonly string[];
  readonly cells?: ReadonlyMap<string, string>;
}

const ITEM_START = /^( *)(?:(\d+)([.)])|([-+*]))([ \t]{1,4}(?![ \t]))?(\[[ xX]\] )?/;
const SEPARATOR = /[`)][*_]{0,3}( ?：|:[ \t]|[ \t](?:[-–—:]|--|——)[ \t])/;
const ID_COLUMN = /^[\s*_]*(?:nodes?|id|node id|节点)[\s*_]*$/i;
const SUMMARY_COLUMN = /description|summary|purpose|说明|描述|用途|作用|职责/i;

function lineText(text: string, offset: number): string {
  const { start, end } = lineAround(text, offset);
  return text.slice(start, end);
}

/** The lines of an item that starts with `marker`. */
export function itemLines(entry: Entry, marker: string, separator = ': ', box = ''): string[] {
  const { id, summary, name = `\`${id}\``, lines = [summary === '' ? name : name + separator + summary] } = entry;
  const [first = '', ...rest] = lines;
  const indent = ' '.repeat(columnsOf(marker));
  return [marker + (/^\[[ xX]\] /.test(first) ? '' : box) + first, ...rest.map((line) => line && indent + line)];
}

/** The lines to add after a list, written as its last items are. */
export function nextItem(text: string, list: Block, entry: Entry): string[] {
  const last: Span = list.children.at(-1) ?? list;
  const previous = list.children.at(-2);
  const line = lineText(text, last.start);
  const [, indent = '', digits, delimiter, bullet = '-', gap = ' ', box] = ITEM_START.exec(line) ?? [];
  let marker = bullet;
  if (digits !== undefined) {
    const repeats = previous !== undefined && ITEM_START.exec(lineText(text, previous.start))?.[2] === digits;
    // A marker has nine digits at most.
    const number = Math.min(Number(digits) + (repeats ? 0 : 1), 999_999_999);
    marker = `${String(number).padStart(digits.length, '0')}${delimiter}`;
  }
  // After a gap of five columns, the text would be indented code.
  const isTooWide = columnsOf(indent + marker + gap) - columnsOf(indent + marker) > 4;
  const item = itemLines(entry, indent + marker + (isTooWide ? ' ' : gap), SEPARATOR.exec(line)?.[1], box && '[ ] ');
  const isSpaced = previous !== undefined && /\n[ \t\r]*\n/.test(text.slice(previous.end, last.start));
  return isSpaced ? ['', ...item] : item;
}

function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text) columns += character === '\t' ? 4 - (columns % 4) : 1;
  return columns;
}

/** The row to add after a table, with its outer pipes and, if its columns line up, their widths. */
export function nextRow(text: string, table: Block, entry: Entry): string {
  const { id, summary, name = `\`${id}\``, cells: given } = entry;
  const header = lineText(text, table.start);
  const rule = lineText(text, lineAfter(text, lineAround(text, table.start).end)?.start ?? table.start);
  const titles = cellsOf(header);
  const widths = cellsOf(rule).map((cell) => cell.length);
  const linesUp = titles.every((title, column) => title.length === widths[column]);

  const idColumn = Math.max(
    0,
    titles.findIndex((title) => ID_COLUMN.test(title)),
  );
  const named = titles.findIndex((title, column) => column !== idColumn && SUMMARY_COLUMN.test(title));
  const summaryColumn = named < 0 ? idColumn + 1 : named;
  // Words that were written already must go somewhere, even in a table of one column.
  const hasRoom = summaryColumn < widths.length || entry.name === undefined;
  const fits = given && [...given.keys()].every((key) => titles.some((title) => title.trim() === key));
  const cells = widths.map((width, column) => {
    const words = (hasRoom ? column === summaryColumn : column === idColumn) ? summary.replace(/\\?\|/g, '\\|') : '';
    const own = [column === idColumn ? name : '', words].filter(Boolean).join(': ');
    const value = fits ? (given.get(titles[column]?.trim() ?? '') ?? '') : own;
    return ` ${value} `.padEnd(linesUp ? width : 0);
  });

  const indent = /^ */.exec(header)?.[0] ?? '';
  const row = cells.join('|');
  if (!header.trim().startsWith('|') && idColumn === 0 && cells.length > 1) return indent + row.trim();
  return `${indent}|${row}|`;
}

export function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);
}
