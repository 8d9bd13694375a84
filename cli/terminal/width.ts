import { sanitize } from './sanitize.ts';
import { RESET, STYLE_MARKS, withoutStyles } from './style.ts';

// string-width segments every string that is not ASCII, which is slow for long tables. These need no segmenting.
const NARROW = String.raw`\x20-\x7E\u00B7\u2022\u2026\u2190-\u2193\u2500-\u257F\u25B8\u25CF`;
const WIDE = String.raw`\u3000-\u3029\u3041-\u3096\u30A1-\u30FF\u4E00-\u9FFF\uFF01-\uFF60`;
const ALL_NARROW = new RegExp(`^[${NARROW}]*$`);
const ALL_SIMPLE = new RegExp(`^[${NARROW}${WIDE}\uFDD0-\uFDD7]*$`);
const EACH_NARROW = new RegExp(`[${NARROW}]`, 'g');
/** With the character before, to which an accent or a keycap belongs. */
const COMPLEX_RUNS = new RegExp(`[${NARROW}${WIDE}]?[^${NARROW}${WIDE}]+`, 'g');
/** Chinese may break between any two characters, but not before closing punctuation. */
const WORDS = new RegExp(`[${WIDE}][，。、；：？！）」》]*| +|[^ ${WIDE}]+[，。、；：？！）」》]*`, 'g');

const MOST_RUNS_KEPT = 20_000;
/** The marks of a report are known, so that it needs no library. */
const runWidths = new Map(['✅', '❎', '➖'].map((mark) => [mark, 2]));
let segmenter: Intl.Segmenter | undefined;

/** The columns that sanitized text takes on a terminal. */
export function widthOf(text: string): number {
  const plain = withoutStyles(text);
  if (ALL_NARROW.test(plain)) return plain.length;
  let width = 0;
  const simple = plain.replace(COMPLEX_RUNS, (run) => {
    width += widthOfRun(run);
    return '';
  });
  return width + simple.length + simple.replace(EACH_NARROW, '').length;
}

function widthOfRun(run: string): number {
  if (runWidths.size > MOST_RUNS_KEPT) runWidths.clear();
  // Loading it takes 30 ms, which most commands can save. The bundler resolves this `require`, and defers the module.
  const width = runWidths.get(run) ?? (require('string-width') as typeof import('string-width')).default(run);
  runWidths.set(run, width);
  return width;
}

export function padEnd(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

export function widest(texts: Iterable<string>): number {
  let width = 0;
  for (const text of texts) width = Math.max(width, widthOf(text));
  return width;
}

/** What a reader sees as characters, so that an emoji is never cut in two. */
export function* charactersOf(text: string): Iterable<string> {
  if (ALL_SIMPLE.test(text)) return yield* text;
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(text)) yield segment;
}

/** The start of `text`, with an ellipsis where the rest does not fit. */
export function clipEnd(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const kept = fitting(charactersOf(text), width - 1).join('');
  return `${kept}…${kept === withoutStyles(kept) ? '' : RESET}`;
}

/** The end of unstyled `text`, with an ellipsis where the rest does not fit. */
export function clipStart(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const kept = fitting([...charactersOf(text)].reverse(), width - 1);
  return `…${kept.reverse().join('')}`;
}

function fitting(characters: Iterable<string>, width: number): string[] {
  const kept: string[] = [];
  let used = 0;
  for (const character of characters) {
    used += widthOf(character);
    if (used > width) break;
    kept.push(character);
  }
  return kept;
}

/** Breaks one line between words, or inside a word that is too long. Styles carry over to the next line. */
export function wrap(text: string, width: number): string[] {
  const safe = sanitize(text).replaceAll('\t', '    ');
  if (width === Infinity || widthOf(safe) <= width) return [safe];
  const lines: string[] = [];
  let line = '';
  let used = 0;
  for (const [word] of safe.matchAll(WORDS)) {
    for (const piece of widthOf(word) > width ? charactersOf(word) : [word]) {
      const needed = widthOf(piece);
      if (used > 0 && used + needed > width) {
        if (piece.startsWith(' ')) {
          used = width;
          continue;
        }
        const open = (line.slice(line.lastIndexOf(RESET) + 1).match(STYLE_MARKS) ?? []).join('');
        lines.push(line.trimEnd() + (open && RESET));
        line = open;
        used = 0;
      }
      line += piece;
      used += needed;
    }
  }
  return [...lines, line];
}
