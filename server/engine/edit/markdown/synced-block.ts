import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { lineEndOf, type Span } from '../../base/text.ts';
import { type Block, parseBlocks } from '../../syntax/markdown/blocks.ts';

export const AGENTS_FILE = 'AGENTS.md';
const BEGIN = '<!-- trismind-lsp:begin -->';
const END = '<!-- trismind-lsp:end -->';
const MARKER = /^( {0,3})(<!-- trismind-lsp:(?:begin|end) -->)[ \t]*$/gm;

function codeBlocksIn(blocks: readonly Block[]): Span[] {
  return blocks.flatMap((block) => (block.kind === 'code' ? block : codeBlocksIn(block.children)));
}

/** The matches of a global pattern, but for those in code blocks, which are only examples. */
export function matchesOutsideCode(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return [];
  const code = codeBlocksIn(parseBlocks(text, 0).blocks);
  let next = 0;
  return matches.filter((match) => {
    const last = match.index + match[0].length - 1;
    while ((code[next]?.end ?? Infinity) <= match.index) next++;
    return last < (code[next]?.start ?? Infinity);
  });
}

/** From the start of the first marker to the end of the second. */
export function findBlock(text: string): Span | undefined {
  const markers = matchesOutsideCode(text, MARKER).map(({ index, 1: indent = '', 2: name = '' }) => ({
    name,
    start: index + indent.length,
  }));
  const [begin, end] = markers;
  if (!begin) return undefined;
  if (markers.length === 2 && begin.name === BEGIN && end?.name === END) {
    return { start: begin.start, end: end.start + END.length };
  }
  const lines = markers
    .slice(0, 6)
    .map(({ start }) => text.slice(0, start).split('\n').length)
    .join(', ');
  throw new Refusal(
    'markers-broken',
    t(
      `Nothing was written, because the markers in ${AGENTS_FILE} (line ${lines}) do not enclose one block. Leave one "${BEGIN}" with one "${END}" after it, or remove them all.`,
      `未写入任何内容，因为 ${AGENTS_FILE} 中的标记（第 ${lines} 行）没有恰好围成一个区块。请只保留一个 "${BEGIN}" 和其后的一个 "${END}"，或将它们全部删除。`,
    ),
  );
}

/** Git changes line ends at checkout, and a formatter wraps lines, in Chinese between any two characters. */
function unwrapped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/ (?=[^ -~])|(?<=[^ -~]) /g, '');
}

/** The text with these lines between the markers. Their layout alone is no difference. */
export function withBlock(text: string, inner: readonly string[]): string {
  const lines = [BEGIN, ...inner, END];
  const block = findBlock(text);
  if (!block) return appended(text, lines, (result) => findBlock(result) !== undefined, AGENTS_FILE);
  if (unwrapped(text.slice(block.start, block.end)) === unwrapped(lines.join('\n'))) return text;
  return text.slice(0, block.start) + lines.join(lineEndOf(text)) + text.slice(block.end);
}

/** Adds lines to a Markdown file, unless an open code fence would swallow them. */
export function appended(
  text: string,
  lines: readonly string[],
  isFound: (text: string) => boolean,
  file: string,
): string {
  const result = withParagraph(text, lines);
  if (isFound(result)) return result;
  throw new Refusal(
    'fence-unclosed',
    t(
      `Nothing was written, because ${file} ends inside a code block. Close its fence, then sync again.`,
      `未写入任何内容，因为 ${file} 结尾处的代码块没有闭合。请先闭合，再重新同步。`,
    ),
  );
}

/** Adds lines after an empty one, with the file's own line ends. */
export function withParagraph(text: string, lines: readonly string[]): string {
  const eol = lineEndOf(text);
  const gap = text === '' || text.endsWith(eol + eol) ? '' : text.endsWith('\n') ? eol : eol + eol;
  return text + gap + lines.join(eol) + eol;
}
