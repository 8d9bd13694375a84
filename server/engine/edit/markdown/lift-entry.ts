import { applyEdits, lineAround, type Span, type TextEdit } from '../../base/text.ts';
import { type Block, parseBlocks } from '../../syntax/markdown/blocks.ts';
import type { MarkdownLink } from '../../syntax/markdown/outline.ts';
import { cellsOf, type Entry } from './new-entry.ts';
import { guestsOf, itemAt, type Mention } from './node-entry.ts';

const MARKER = /^(?:\d+[.)]|[-+*])[ \t]*/;
const LEADING_MARKS = /^[*_~]*[ \t]*(?:[:：]|[-–—]+(?=[ \t])|—+)?/;

export interface Lifting {
  /** The mentions of the Nodes whose words stay behind. */
  readonly others: readonly Span[];
  /** All the links of the text. */
  readonly links: readonly MarkdownLink[];
  /** What must change in the words for their new place. */
  readonly edits: readonly TextEdit[];
}

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The words of the entry that a mention opens, to be listed in another place. */
export function liftEntry(text: string, id: string, mention: Mention, { others, links, edits }: Lifting): Entry {
  const block = mention.opens ?? mention;
  const { blocks } = parseBlocks(text, 0);
  const item = itemAt(blocks, block.start);
  // Each guest goes with the line end before it.
  const guests = (item ? guestsOf(text, item, others) : []).map(({ start, end }) => {
    return { start: text.slice(0, start).trimEnd().length, end, text: '' };
  });
  const edited = (span: Span, all: readonly TextEdit[]): string => {
    const inner = all.filter((edit) => holds(span, edit));
    const shifted = inner.map((edit) => ({ ...edit, start: edit.start - span.start, end: edit.end - span.start }));
    return applyEdits(text.slice(span.start, span.end), shifted);
  };
  // A definition stays behind, so a link that uses one gets its destination.
  const inlined = links.flatMap(({ uses = [], destination }) => {
    const url = edited(destination, edits);
    return uses.map(({ label, end }) => ({
      start: label.end,
      end,
      text: /\s/.test(url) ? `](<${url}>)` : `](${url})`,
    }));
  });
  const changes = [...[...edits, ...inlined].filter((edit) => !guests.some((guest) => holds(guest, edit))), ...guests];
  const [name, words] = [edited(mention, changes), edited(block, changes)];

  if (!item) {
    const cells = cellsOf(words).map((cell) => cell.trim());
    const header = lineAround(text, tableAt(blocks, block.start)?.start ?? block.start);
    const titles = cellsOf(text.slice(header.start, header.end)).map((title) => title.trim());
    const own = cells.findIndex((cell) => cell.includes(name));
    const summary = cells.filter((cell, column) => cell !== '' && column !== own).join('; ');
    const byTitle = new Map(cells.map((cell, column) => [titles[column] ?? '', cell]));
    return { id, name: cells[own] ?? name, summary, cells: byTitle.size === cells.length ? byTitle : undefined };
  }
  const marker = MARKER.exec(words)?.[0] ?? '';
  const margin = new RegExp(`^(?:\\t|[ >]{0,${block.start - lineAround(text, block.start).start + marker.length}})`);
  const lines = words
    .slice(marker.length)
    .trimEnd()
    .split(/\r\n?|\n/);
  const rest = edited({ start: mention.end, end: block.end }, changes);
  const summary = rest.replace(LEADING_MARKS, '').replace(/\s+/g, ' ').trim();
  return { id, name, summary, lines: lines.map((line, index) => (index === 0 ? line : line.replace(margin, ''))) };
}

function tableAt(blocks: readonly Block[], offset: number): Block | undefined {
  const block = blocks.find(({ start, end }) => start <= offset && offset < end);
  return block?.kind === 'table' ? block : block && tableAt(block.children, offset);
}
