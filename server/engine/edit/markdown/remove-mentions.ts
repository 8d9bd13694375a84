import type { Span, TextEdit } from '../../base/text.ts';
import { type Block, parseBlocks } from '../../syntax/markdown/blocks.ts';
import type { CodeSpan, MarkdownLink } from '../../syntax/markdown/outline.ts';
import { type Guest, guestsOf, itemAt, type Mention, removeAround } from './node-entry.ts';
import { removeBlocks } from './remove-lines.ts';

export interface MentionRemoval {
  /** In text order, and never overlapping. */
  readonly edits: TextEdit[];
  /** The mentions in running text whose words stay, as spans of the text before the edits. */
  readonly unmarked: Span[];
  /** What stood inside a removed item and stays. */
  readonly guests: Span[];
}

export interface RemovalOptions {
  /** The mentions whose item or row goes. Without it, all that open one. */
  readonly entries?: ReadonlySet<Mention>;
  /** The mentions of what stays. */
  readonly others?: readonly Span[];
}

/** The mentions, and the links that take their destination from one. */
export function withUses(mentions: readonly (MarkdownLink | CodeSpan)[]): Mention[] {
  return mentions.flatMap((mention): Mention[] => ('uses' in mention ? [mention, ...(mention.uses ?? [])] : [mention]));
}

/**
 * Takes mentions, as `scanMarkdown` gave them for this text, out of it. An entry's item or row goes, and so does a
 * link definition. In running text only the markup goes.
 */
export function removeMentions(
  text: string,
  mentions: readonly (MarkdownLink | CodeSpan)[],
  { entries, others = [] }: RemovalOptions = {},
): MentionRemoval {
  const blocks: Span[] = [];
  const inline = new Map<number, Mention>();
  for (const mention of withUses(mentions)) {
    if ('form' in mention && mention.form === 'definition') blocks.push(mention);
    else inline.set(mention.start, mention);
    if (mention.opens && (entries?.has(mention) ?? true)) blocks.push(mention.opens);
  }

  let tree: readonly Block[] | undefined;
  const guestsIn = (block: Span): Guest[] => {
    if (!/[\r\n]/.test(text.slice(block.start, block.end))) return [];
    const item = itemAt((tree ??= parseBlocks(text, 0).blocks), block.start);
    return item ? guestsOf(text, item, others) : [];
  };
  const removed = outermost(blocks).map((block) => ({ block, guests: guestsIn(block) }));
  const whole = removed.filter(({ guests }) => guests.length === 0).map(({ block }) => block);
  const partly = removed.flatMap(({ block, guests }) => (guests.length > 0 ? removeAround(text, block, guests) : []));
  const kept = outside([...whole, ...partly].sort(byStart), [...inline.values()].sort(byStart));
  return {
    edits: [...removeBlocks(text, whole), ...partly, ...kept.flatMap(withoutMarkup)].sort(
      (a, b) => a.start - b.start || a.end - b.end,
    ),
    unmarked: outermost(kept).map(({ start, end }) => ({ start, end })),
    guests: removed.flatMap(({ guests }) => guests),
  };
}

function withoutMarkup(mention: Mention): TextEdit[] {
  const words = 'content' in mention ? mention.content : mention.label;
  return [
    { start: mention.start, end: words.start, text: '' },
    { start: words.end, end: mention.end, text: '' },
  ];
}

const byStart = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;

function outermost(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted(byStart)) if (span.start >= (result.at(-1)?.end ?? 0)) result.push(span);
  return result;
}

/** Both lists are in text order. */
function outside(blocks: readonly Span[], mentions: readonly Mention[]): Mention[] {
  let next = 0;
  return mentions.filter(({ start }) => {
    while ((blocks[next]?.end ?? Infinity) <= start) next++;
    return start < (blocks[next]?.start ?? Infinity);
  });
}
