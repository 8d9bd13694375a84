import type { Excerpt } from '../../server/engine/api/base.ts';
import { sanitize } from '../terminal/sanitize.ts';
import { withoutStyles } from '../terminal/style.ts';
import { clipEnd, clipStart, widthOf } from '../terminal/width.ts';

/** More than any terminal shows. A line may be megabytes long, and measuring it all would be wasted. */
const MOST_CHARACTERS = 300;
const LEAST_CONTEXT = 8;

// Tabs become spaces in the line and its underline alike, so they agree whatever the terminal's tab stops.
const shown = (text: string): string => withoutStyles(sanitize(text)).replaceAll('\t', '    ');

/** A source line clipped around its token to `width` columns, and the carets that stand under the token. */
export function underline({ text, start, end }: Excerpt, width: number): { line: string; carets: string } {
  const before = shown(text.slice(Math.max(0, start - MOST_CHARACTERS), start));
  const after = shown(text.slice(end, end + MOST_CHARACTERS)).trimEnd();
  const wholeToken = shown(text.slice(start, Math.min(end, start + MOST_CHARACTERS)));
  const token = clipEnd(wholeToken, width - Math.min(widthOf(before), LEAST_CONTEXT) - (after === '' ? 0 : 1));
  const room = width - widthOf(token);
  const rest = token === wholeToken ? after : '';
  const left = clipStart(before, Math.max(Math.ceil(room / 2), room - widthOf(rest)));
  const right = clipEnd(rest, room - widthOf(left));
  return { line: left + token + right, carets: ' '.repeat(widthOf(left)) + '^'.repeat(Math.max(1, widthOf(token))) };
}
