import { type BlockContext, type BlockParser, type MarkdownParser, parser, Table } from '@lezer/markdown';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import type { Span } from '../../base/text.ts';
import type { SyntaxProblem } from '../problem.ts';

export type BlockKind =
  'heading' | 'paragraph' | 'list' | 'item' | 'quote' | 'table' | 'header' | 'row' | 'cell' | 'code' | 'html' | 'rule';

/** A list and an item start at the marker. No block includes its last line end. */
export interface Block extends Span {
  readonly kind: BlockKind;
  readonly children: readonly Block[];
}

export interface BlockTree {
  readonly blocks: readonly Block[];
  readonly problem?: SyntaxProblem;
}

const KINDS = new Map<string, BlockKind>([
  ...[1, 2, 3, 4, 5, 6].map((level) => [`ATXHeading${level}`, 'heading'] as const),
  ['SetextHeading1', 'heading'],
  ['SetextHeading2', 'heading'],
  ['Paragraph', 'paragraph'],
  ['BulletList', 'list'],
  ['OrderedList', 'list'],
  ['ListItem', 'item'],
  ['Blockquote', 'quote'],
  ['Table', 'table'],
  ['TableHeader', 'header'],
  ['TableRow', 'row'],
  ['TableCell', 'cell'],
  ['FencedCode', 'code'],
  ['CodeBlock', 'code'],
  ['HTMLBlock', 'html'],
  ['CommentBlock', 'html'],
  ['ProcessingInstructionBlock', 'html'],
  ['HorizontalRule', 'rule'],
]);

// Far more than 4 MiB of writing holds. The library needs kilobytes for each, and "- - - -" makes one of two bytes.
const MAX_BLOCKS = 250_000;

class PastLimit extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

function tooDeep(): string {
  return t(
    `Lists and quotes are nested more than ${MAX_NESTING} levels deep. Flatten them.`,
    `列表和引用的嵌套超过 ${MAX_NESTING} 层。请减少层级。`,
  );
}

function tooMany(): string {
  return t(
    `The file holds more than ${MAX_BLOCKS} paragraphs, list items and other blocks. Split it.`,
    `文件中的段落、列表项等块超过 ${MAX_BLOCKS} 个。请拆分文件。`,
  );
}

function tooLong(): string {
  return t(
    'A table row or an HTML tag is too long to read. Shorten it.',
    '某个表格行或 HTML 标签过长，无法解析。请缩短。',
  );
}

const blockCounts = new WeakMap<BlockContext, number>();

function nestingOf(context: BlockContext): number {
  let nesting = 0;
  for (let depth = 1; depth < context.depth; depth++) {
    if (KINDS.get(context.parentType(depth).name) !== 'list') nesting++;
  }
  return nesting;
}

const guards: BlockParser = {
  name: 'Guards',
  before: 'IndentedCode',
  parse(context, line) {
    const offset = context.lineStart + line.pos;
    const count = (blockCounts.get(context) ?? 0) + 1;
    blockCounts.set(context, count);
    if (count > MAX_BLOCKS) throw new PastLimit(offset, tooMany());
    if (context.depth > MAX_NESTING && nestingOf(context) > MAX_NESTING) throw new PastLimit(offset, tooDeep());
    return false;
  },
  // Nothing here reads quote marks, and the library takes quadratic time to merge them into a long table.
  leaf: () => ({
    nextLine(_context, line) {
      line.markers.length = 0;
      return false;
    },
    finish: () => false,
  }),
};

// These take quadratic time on a long paragraph, or overflow the stack: inline.ts and link-syntax.ts do their work.
const INLINE_PARSERS = [
  'Escape',
  'Entity',
  'InlineCode',
  'HTMLTag',
  'Emphasis',
  'HardBreak',
  'Link',
  'Image',
  'LinkEnd',
];

/** Each level of nesting takes a column of a line's margin, and a tab is at most four. */
const WIDE_MARGIN = new RegExp(`^[ \\t\\d>*+.)-]{${MAX_NESTING / 4}}`, 'm');
const SHORT_TEXT = 20_000;

/** True only if `parseBlocks` will find no problem. */
export function isWellWithinLimits(text: string): boolean {
  return text.length < SHORT_TEXT && !WIDE_MARGIN.test(text);
}

let blockParser: MarkdownParser | undefined;

/** The blocks of the text from `from` on, as CommonMark with GitHub's tables has them. */
export function parseBlocks(text: string, from: number): BlockTree {
  blockParser ??= parser.configure([Table, { parseBlock: [guards], remove: ['LinkReference', ...INLINE_PARSERS] }]);
  const { body, offsetOf } = withLineFeeds(text, from);
  const blocks: Block[] = [];
  const open = [blocks];
  try {
    blockParser.parse(body).iterate({
      enter(node) {
        const kind = KINDS.get(node.name);
        if (!kind) return node.type.isTop;
        let start = node.from;
        while (start < node.to && (body[start] === ' ' || body[start] === '\t')) start++;
        const children: Block[] = [];
        open.at(-1)?.push({ kind, start: offsetOf(start), end: offsetOf(node.to), children });
        open.push(children);
        return true;
      },
      leave: () => open.pop(),
    });
    return { blocks };
  } catch (error) {
    // The library's patterns overflow the stack on a line of a million cells or attributes.
    const limit = error instanceof RangeError ? new PastLimit(0, tooLong()) : error;
    if (!(limit instanceof PastLimit)) throw error;
    const span = { start: offsetOf(limit.offset), end: offsetOf(Math.min(limit.offset + 1, body.length)) };
    return { blocks: [], problem: { code: 'limit-exceeded', message: limit.message, ...span } };
  }
}

/** The library knows only LF: with CRLF it finds no table and never ends an HTML block. */
function withLineFeeds(text: string, from: number): { body: string; offsetOf: (offset: number) => number } {
  const shortened: number[] = [];
  const body = text.slice(from).replace(/\r\n?/g, (lineEnd, at: number) => {
    if (lineEnd.length === 2) shortened.push(at - shortened.length);
    return '\n';
  });
  const offsetOf = (offset: number): number => {
    let before = 0;
    for (let high = shortened.length; before < high; ) {
      const middle = (before + high) >> 1;
      if ((shortened[middle] ?? offset) < offset) before = middle + 1;
      else high = middle;
    }
    return Math.min(from + offset + before, text.length);
  };
  return { body, offsetOf };
}

/** The level and the words of a heading block, without its `#` signs or underline. */
export function readHeading(text: string, block: Span): { level: number; title: string } {
  const source = text.slice(block.start, block.end).trimEnd();
  const underline = Math.max(source.lastIndexOf('\n'), source.lastIndexOf('\r'));
  if (underline >= 0) {
    return { level: source.endsWith('=') ? 1 : 2, title: source.slice(0, underline).trim().replace(/\s+/g, ' ') };
  }
  const level = /^#*/.exec(source)?.[0].length ?? 1;
  let end = source.length;
  while (source[end - 1] === '#') end--;
  const closed = source[end - 1] === ' ' || source[end - 1] === '\t';
  return { level, title: source.slice(level, closed ? end : undefined).trim() };
}
