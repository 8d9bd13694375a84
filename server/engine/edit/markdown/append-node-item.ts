import { t } from '../../base/language.ts';
import { lineAround, lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import { type Block, parseBlocks, readHeading } from '../../syntax/markdown/blocks.ts';
import { isNodesHeading } from '../../syntax/markdown/nodes-heading.ts';
import { type Entry, itemLines, nextItem, nextRow } from './new-entry.ts';
import { lineAfter } from './remove-lines.ts';

interface Section {
  readonly heading: Block;
  /** The blocks up to the first heading below it, and those from there on. */
  readonly own: readonly Block[];
  readonly nested: readonly Block[];
}

const OPENS_WITH_MENTION = /^(?:[-+*|]|\d+[.)])?[ \t]*(?:\[[ xX]\] )?[*_]*(?:`|\[(?![ xX]\] ))/;

/** Lists a Node in the Nodes section of an `ability.md`, written as its neighbours are. */
export function appendNodeItem(text: string, id: string, summary: string): TextEdit[] {
  return appendEntry(text, { id, summary: summary.replace(/\s+/g, ' ').trim() });
}

export function appendEntry(text: string, entry: Entry): TextEdit[] {
  const { blocks, problem } = parseBlocks(text, 0);
  const section = nodesSection(text, blocks);
  if (!section) {
    const last = problem ? { start: 0, end: text.length } : lastClosed(text, blocks);
    return [insertList(text, last, [`## ${t('Nodes', '节点')}`, ''], entry)];
  }

  const holder = entryHolder(text, section);
  if (!holder) return [insertList(text, lastClosed(text, section.own) ?? section.heading, [], entry)];
  const lines = holder.kind === 'table' ? [nextRow(text, holder, entry)] : nextItem(text, holder, entry);
  // After a fence or a heading in the last item, a paragraph needs no blank line. After the new item it does.
  const following = blocks[blocks.indexOf(holder) + 1];
  return [insertAfter(text, holder, lines, following?.kind === 'paragraph' || following?.kind === 'table')];
}

function nodesSection(text: string, blocks: readonly Block[]): Section | undefined {
  const index = blocks.findIndex((block) => block.kind === 'heading' && isNodesHeading(readHeading(text, block).title));
  const heading = blocks[index];
  if (!heading) return undefined;
  const { level } = readHeading(text, heading);
  const own: Block[] = [];
  const nested: Block[] = [];
  for (const block of blocks.slice(index + 1)) {
    if (block.kind === 'heading' && readHeading(text, block).level <= level) break;
    (block.kind === 'heading' || nested.length > 0 ? nested : own).push(block);
  }
  return { heading, own, nested };
}

/** The section may also hold notes: a list or table that already names something is the likelier one. */
function entryHolder(text: string, { own, nested }: Section): Block | undefined {
  const holdsEntries = ({ kind }: Block): boolean => kind === 'list' || kind === 'table';
  const namesSomething = (block: Block): boolean =>
    holdsEntries(block) && block.children.some(({ start, end }) => OPENS_WITH_MENTION.test(text.slice(start, end)));
  return own.find(namesSomething) ?? nested.findLast(namesSomething) ?? own.find(holdsEntries);
}

/** A fence or a comment that is never closed would swallow whatever is added after it. */
function lastClosed(text: string, blocks: readonly Block[]): Span | undefined {
  const last = blocks.at(-1);
  if (!last) return undefined;
  const mayBeOpen = last.kind === 'code' || last.kind === 'html';
  const isOpen =
    mayBeOpen && parseBlocks(`${text.slice(last.start, last.end)}\n\n#`, 0).blocks.at(-1)?.kind !== 'heading';
  return isOpen ? blocks.at(-2) : last;
}

function insertList(text: string, after: Span | undefined, heading: readonly string[], entry: Entry): TextEdit {
  // A wider marker keeps an indented block that follows from becoming part of the item.
  const rest = text.slice(after?.end ?? 0);
  const isFollowedByIndent = rest.trim() !== '' && rest.slice(0, rest.search(/\S/)).endsWith('  ');
  const lines = [...heading, ...itemLines(entry, isFollowedByIndent ? '-   ' : '- ')];
  if (after) return insertAfter(text, after, ['', ...lines], true);
  const ending = text.trim() === '' ? [''] : ['', ''];
  return { start: 0, end: 0, text: [...lines, ...ending].join(lineEndOf(text)) };
}

/** Inserts before the line end of the block's last line, so that a missing last newline stays missing. */
function insertAfter(text: string, block: Span, lines: readonly string[], keepApart: boolean): TextEdit {
  const { end } = lineAround(text, block.start + text.slice(block.start, block.end).trimEnd().length);
  const next = lineAfter(text, end);
  const needsGap = keepApart && next !== undefined && text.slice(next.start, next.end).trim() !== '';
  return { start: end, end, text: ['', ...lines, ...(needsGap ? [''] : [])].join(lineEndOf(text)) };
}
