import type { Span } from '../../base/text.ts';
import { RAW_END, RAW_START } from './lexer.ts';

/** Text that is printed. A "-" in the tag before or after it takes the white space off that end. */
export interface TextRun extends Span {
  readonly isRaw: boolean;
  readonly trimsStart: boolean;
  readonly trimsEnd: boolean;
}

function matchAt(pattern: RegExp, text: string, at: number): Span | undefined {
  pattern.lastIndex = at;
  const match = pattern.exec(text);
  return match ? { start: match.index, end: pattern.lastIndex } : undefined;
}

/** What a `text` statement of a valid template prints: all but its comments and the tags of its raw blocks. */
export function textRunsIn(text: string, span: Span): TextRun[] {
  const runs: TextRun[] = [];
  const opener = /\{[{%#]/g;
  let [at, trimsStart] = [span.start, text[span.start - 3] === '-'];
  const addUpTo = (end: number, isRaw: boolean): void => {
    runs.push({ start: at, end, isRaw, trimsStart, trimsEnd: text[end + 2] === '-' });
  };
  for (;;) {
    const next = Math.min(matchAt(opener, text, at)?.start ?? span.end, span.end);
    addUpTo(next, false);
    if (next === span.end) return runs;
    if (text[next + 1] === '#') {
      at = text.indexOf('#}', next + 2) + 2;
      // In "{#-#}" the one dash belongs to the opener.
      trimsStart = text[at - 3] === '-' && at - 3 > next + 2;
      continue;
    }
    at = matchAt(RAW_START, text, next)?.end ?? span.end;
    trimsStart = text[at - 3] === '-';
    const closer = matchAt(RAW_END, text, at) ?? span;
    addUpTo(closer.start, true);
    at = closer.end;
    trimsStart = text[at - 3] === '-';
  }
}
