import { lineAround, type Span, type TextEdit } from '../../base/text.ts';

/** Whole lines, without the last one's line end. */
interface Lines extends Span {
  /** The quote marks before the first block on them. */
  readonly margin: string;
  readonly startsNumbering: boolean;
}

export function lineBefore(text: string, lineStart: number): Span | undefined {
  if (lineStart === 0) return undefined;
  return lineAround(text, lineStart - (text.startsWith('\r\n', lineStart - 2) && lineStart > 1 ? 2 : 1));
}

/** The line end at the very end of a text starts no line. */
export function lineAfter(text: string, lineEnd: number): Span | undefined {
  const start = lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1);
  return start < text.length ? lineAround(text, start) : undefined;
}

/** Removes blocks, which are in text order and do not overlap, with their lines. The blank lines around them stay. */
export function removeBlocks(text: string, blocks: readonly Span[]): TextEdit[] {
  const edits: TextEdit[] = [];
  const runs: Lines[] = [];
  for (const block of blocks) {
    const { start } = lineAround(text, block.start);
    const { end } = lineAround(text, block.end);
    const margin = text.slice(start, block.start);
    const previous = runs.at(-1);
    if (/[^ \t>]/.test(margin)) {
      // The line also holds the marker of an outer item, which stays.
      edits.push({ start: block.start, end, text: '' });
    } else if (previous && !/[^\s>]/.test(text.slice(previous.end, start))) {
      runs[runs.length - 1] = { ...previous, end };
    } else {
      const startsNumbering = /^1[.)]/.test(text.slice(block.start, block.start + 2));
      runs.push({ start, end, margin: margin.trimEnd(), startsNumbering });
    }
  }
  return edits.concat(runs.map((run) => removeRun(text, run)));
}

function removeRun(text: string, run: Lines): TextEdit {
  const quotes = run.margin.replace(/\s/g, '');
  const content = (line: Span): string => text.slice(line.start, line.end);
  const isBlank = (line: Span): boolean => ['', quotes].includes(content(line).replace(/[ \t]/g, ''));

  const { start, end } = run;
  const before = lineBefore(text, start);
  const after = lineAfter(text, end);
  if (before && after && !isBlank(before) && wouldJoin(content(before), content(after), run)) {
    return { start, end, text: run.margin };
  }
  if (end === text.length) return { start: before?.end ?? 0, end, text: '' };
  return { start, end: after?.start ?? text.length, text: '' };
}

/** Straight after a paragraph, `---` makes a heading of it and `2.` starts no list: a blank line must part them. */
function wouldJoin(before: string, after: string, run: Lines): boolean {
  if (/^[ \t>]*#{1,6}(?:[ \t]|$)/.test(before)) return false;
  return /^[ \t>]*-+[ \t]*$/.test(after) || (run.startsNumbering && /^[ \t>]*(?!1[.)])\d+[.)]/.test(after));
}
