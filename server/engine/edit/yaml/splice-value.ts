import type { Span } from '../../base/text.ts';
import { contentSpan } from '../../syntax/yaml/navigate.ts';
import { headOf, type Slot } from './entries.ts';
import { literalBlock } from './format-scalar.ts';
import { blockLines, formatInline, indentUnderKey, isFilled } from './format.ts';
import { isBlockCollection, type Source } from './source.ts';

/** Writes another value in a slot. Its anchor and the comment on its line stay. */
export function replaceValue(source: Source, slot: Slot, value: unknown): void {
  if (slot.kind === 'root') return replaceRoot(source, slot, value);
  const old = oldValue(source, slot);
  const { inline, below } = newValue(source, slot, value);
  dropTag(source, slot, value);
  if (inline === '') source.delete(source.beforeSpaces(old.inline.start), old.inline.end);
  else source.replace(old.inline.start, old.inline.end, separator(source, slot, old.inline) + inline);
  if (old.below) source.replace(old.below.start, old.below.end, below);
}

/** In a block, a value has a part on the line of its key or dash, and whole lines below. Either may be empty. */
function oldValue(source: Source, slot: Slot): { inline: Span; below?: Span } {
  const { node } = slot;
  const head = headOf(source, slot);
  const atHead = { start: head, end: head };
  const isMissing = node.start === node.end;
  let inline: Span = isMissing && (slot.flow || source.text[node.start] === '#') ? atHead : node;
  if (slot.flow) return { inline };
  const end = source.lineAfter(node);
  let start = end;
  if (isBlockCollection(node)) {
    const first = source.startOf(node);
    if (source.startsLine(first)) [inline, start] = [atHead, source.beforeSpaces(first)];
    else inline = { start: first, end: source.beforeSpaces(node.end) };
  } else if (node.kind === 'scalar' && node.style === 'block') {
    const header = /^\S+/.exec(source.text.slice(node.start, node.end))?.[0] ?? '';
    [inline, start] = [{ start: node.start, end: node.start + header.length }, source.nextLine(node.start)];
  }
  return { inline, below: { start, end } };
}

function newValue(source: Source, slot: Slot, value: unknown): { inline: string; below: string } {
  const { node, flow, column } = slot;
  if (!flow && isFilled(value)) {
    const { layout } = source;
    const indent = slot.kind === 'key' ? indentUnderKey(value, layout) : layout.itemIndent;
    return { inline: '', below: source.lines(blockLines(value, layout), column + indent) };
  }
  if (node.kind === 'scalar' && node.style === 'block' && typeof value === 'string') {
    const block = literalBlock(value);
    const content = contentSpan(node, source.text);
    if (block && content.start < content.end) {
      const staysFolded = block.lines.length === 1 && source.text[node.start] === '>';
      const inline = staysFolded ? block.header.replace('|', '>') : block.header;
      return { inline, below: source.lines(block.lines, source.column(content.start)) };
    }
  }
  return { inline: formatInline(value, { flow, style: node.kind === 'scalar' ? node.style : undefined }), below: '' };
}

/** What must come before a value that is written where there was none. */
function separator({ text }: Source, slot: Slot, { start, end }: Span): string {
  if (start < end) return slot.flow && text[start - 1] === ':' ? ' ' : '';
  if (slot.kind === 'key' && text[slot.opening - 1] !== ':') return ': ';
  return text[start - 1] === ' ' ? '' : ' ';
}

/** A tag such as `!!int` would change the new value. One of the user's own may stay on a string. */
function dropTag(source: Source, slot: Slot, value: unknown): void {
  for (const { start, end } of source.properties(slot.opening, slot.node)) {
    const property = source.text.slice(start, end);
    const fits = typeof value === 'string' && (property === '!!str' || !/^![!<]/.test(property));
    if (property.startsWith('&') || fits) continue;
    if (slot.flow && slot.kind === 'item') source.delete(start, source.afterSpaces(end));
    else source.delete(source.startsLine(start) ? start : source.beforeSpaces(start), end);
  }
}

function replaceRoot(source: Source, { node }: Slot, value: unknown): void {
  const lines = isFilled(value) ? blockLines(value, source.layout) : [formatInline(value)];
  if (node.start === node.end) return source.insert(node.start, source.lines(lines, 0));
  if (source.column(node.start) > 0) lines.unshift('');
  source.replace(node.start, source.beforeSpaces(node.end), lines.join(source.eol));
}
