/** Which words of an `ability.md` are a Node's own entry, and which only stand near it. */
import { lineAround, lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import type { Block } from '../../syntax/markdown/blocks.ts';
import { isNodesHeading } from '../../syntax/markdown/nodes-heading.ts';
import type { CodeSpan, DefinitionUse, MarkdownLink } from '../../syntax/markdown/outline.ts';
import { lineAfter, lineBefore } from './remove-lines.ts';

export type Mention = MarkdownLink | CodeSpan | DefinitionUse;

const SEPARATOR = /^[*_~]*(?:[ \t]*(?:[:：|(（]|[-–—]+[ \t]|—|$))/;
const JOINS_NAMES = /^(?:[\s*_~,，、/&+→>-]|and|or|then|[和与及或])*$/;
const SPEAKS_OF_NODES = /\bnodes\b|节点/i;

/**
 * The one mention that opens a Node's entry: in the Nodes section, and not shared with one of the `others`, which are
 * the mentions of other Nodes. An item that holds nothing but the name may stand anywhere.
 */
export function entryAmong(text: string, mentions: readonly Mention[], others: readonly Span[]): Mention | undefined {
  const hasNoSections = !/^ {0,3}(?:#{2,6}[ \t]|[-=]{3})|[\r\n] {0,3}#[ \t]/m.test(text);
  const rankOf = ({ opens, headings, end }: Mention): number => {
    if (!opens) return 0;
    const rest = text.slice(end, lineAround(text, end).end);
    const next = others.find(({ start }) => start >= end && start < end + rest.length);
    if (next && !/^[\s*_~]*-\s*$/.test(text.slice(end, next.start)) && JOINS_NAMES.test(text.slice(end, next.start)))
      return 0;
    const [isDirect, isSeparated] = [isNodesHeading(headings.at(-1) ?? ''), SEPARATOR.test(rest)];
    const isInSection = hasNoSections || headings.some(isNodesHeading) || SPEAKS_OF_NODES.test(headings.at(-1) ?? '');
    const isBare = /^[\s*_~|]*$/.test(text.slice(end, opens.end));
    if (!isBare && !(isDirect && opens.topLevel) && !(isInSection && isSeparated)) return 0;
    return 1 + 8 * Number(isDirect) + 4 * Number(isInSection) + 2 * Number(opens.topLevel) + Number(isSeparated);
  };
  const ranked = mentions.map((mention) => ({ mention, rank: rankOf(mention) })).filter(({ rank }) => rank > 0);
  return ranked.sort((a, b) => b.rank - a.rank || a.mention.start - b.mention.start)[0]?.mention;
}

/** Whole lines inside an entry's item that are not the entry's. */
export interface Guest extends Span {
  readonly isProse: boolean;
  /** How much further in it stands than the item. */
  readonly indent: number;
}

export function itemAt(blocks: readonly Block[], start: number): Block | undefined {
  const block = blocks.find((each) => each.start <= start && start < each.end);
  return block?.kind === 'item' && block.start === start ? block : block && itemAt(block.children, start);
}

/** The lines that Markdown counts to an item although they are not indented, and what in it speaks of other Nodes. */
export function guestsOf(text: string, item: Block, others: readonly Span[]): Guest[] {
  const column = item.start - lineAround(text, item.start).start;
  const marginOf = ({ start, end }: Span): number => text.slice(start, end).search(/[^ \t>]|$/);
  const visit = (block: Block): Guest[] => {
    const first = lineAround(text, block.start);
    const own = block.kind === 'item' ? block.children[0] : block.kind === 'list' ? undefined : block;
    const namesOther = own && others.some(({ start }) => own.start <= start && start < own.end);
    if (namesOther && first.start > item.start) {
      const indent = Math.max(0, marginOf(first) - column);
      return [{ start: first.start, end: block.end, isProse: block.kind !== 'item', indent }];
    }
    if (block.kind !== 'paragraph') return block.children.flatMap(visit);
    for (let line = lineAfter(text, first.end); line && line.start < block.end; line = lineAfter(text, line.end)) {
      if (marginOf(line) <= column) return [{ start: line.start, end: block.end, isProse: true, indent: 0 }];
    }
    return [];
  };
  return item.children.flatMap(visit);
}

/** Removes an item but for its guests, which move out to its place. Blank lines keep prose from joining a neighbour. */
export function removeAround(text: string, item: Span, guests: readonly Guest[]): TextEdit[] {
  const [first, eol] = [lineAround(text, item.start), lineEndOf(text)];
  const blank = text
    .slice(first.start, item.start)
    .replace(/[^\s>]/g, ' ')
    .trimEnd();
  const hasWords = (line: Span | undefined): boolean => !!line && /[^\s>]/.test(text.slice(line.start, line.end));
  const edits: TextEdit[] = [];
  let previous: Guest | undefined;
  for (const guest of guests) {
    const isApart = previous
      ? previous.isProse || guest.isProse
      : guest.isProse && hasWords(lineBefore(text, first.start));
    const gap = (previous ? eol : '') + (isApart ? blank + eol : '');
    edits.push({ start: previous?.end ?? first.start, end: guest.start, text: gap }, ...movedOut(text, guest));
    previous = guest;
  }
  const { end } = lineAround(text, item.end);
  const isApart = previous?.isProse && hasWords(lineAfter(text, end));
  edits.push({ start: previous?.end ?? first.start, end, text: isApart ? eol + blank : '' });
  return edits.filter((edit) => edit.start < edit.end || edit.text !== '');
}

function movedOut(text: string, { start, end, indent }: Guest): TextEdit[] {
  return [...text.slice(start, end).matchAll(/^((?:[ \t]*> ?)*)([ \t]+)/gm)].map(
    ({ index, 1: quotes = '', 2: blanks = '' }) => {
      const at = start + index + quotes.length;
      return { start: at, end: at + Math.min(indent, blanks.length), text: '' };
    },
  );
}
