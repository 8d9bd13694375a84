import type { Span } from '../../../server/engine/api/base.ts';
import { bold, dim, yellow } from '../../terminal/style.ts';

const MOST_LINES = 4;
/** In characters. */
const LONGEST = 300;
const LEAD_IN = 40;
const MOST_CANDIDATES = 200;

/** The part of a passage that best shows why it matched, as lines with the matches highlighted. */
export function snippetOf(text: string, matches: readonly Span[]): string[] {
  const { start, end } = bestWindow(text, matches);
  let shown = '';
  let at = start;
  for (const match of matches) {
    if (match.end <= start || match.start >= end) continue;
    const from = Math.max(match.start, start);
    shown += text.slice(at, from);
    at = Math.min(match.end, end);
    shown += text.slice(from, at).replace(/[^\n]+/g, (part) => bold(yellow(part)));
  }
  const [before, after] = [text.slice(0, start), text.slice(end)].map((rest) => (/\S/.test(rest) ? dim('…') : ''));
  return `${before}${(shown + text.slice(at, end)).trimEnd()}${after}`.split('\n').filter((line) => /\S/.test(line));
}

/** The earliest window that shows the most of the query. */
function bestWindow(text: string, matches: readonly Span[]): Span {
  const candidates = matches.slice(0, MOST_CANDIDATES);
  const worthOf = ({ start, end }: Span): number => {
    const inside = candidates.filter((match) => start <= match.start && match.end <= end);
    return [...new Set(inside.map((match) => text.slice(match.start, match.end).toLowerCase()))].join('').length;
  };
  let best = windowFrom(text, 0);
  for (const { start } of candidates) {
    const window = windowFrom(text, startBefore(text, start));
    if (worthOf(window) > worthOf(best)) best = window;
  }
  return best;
}

/** The start of the line, or in a long line a little before the offset. */
function startBefore(text: string, offset: number): number {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  if (offset - lineStart <= 2 * LEAD_IN) return lineStart;
  const start = offset - LEAD_IN;
  return betweenCharacters(text, start + text.slice(start, offset).search(/[\s，。；]/) + 1);
}

function windowFrom(text: string, start: number): Span {
  const reach = text.slice(start, start + LONGEST);
  const lines = Array.from(reach.matchAll(/\S[^\n]*/g));
  const last = lines[MOST_LINES - 1] ?? lines.at(-1);
  const length = last ? last.index + last[0].length : 0;
  const splitsWord = length === LONGEST && /^\w\w$/.test(text.slice(start + length - 1, start + length + 1));
  const lastSpace = splitsWord ? reach.lastIndexOf(' ') : -1;
  return { start, end: betweenCharacters(text, start + (lastSpace > LONGEST - LEAD_IN ? lastSpace : length)) };
}

function betweenCharacters(text: string, offset: number): number {
  return /[\uDC00-\uDFFF]/.test(text.charAt(offset)) ? offset - 1 : offset;
}
