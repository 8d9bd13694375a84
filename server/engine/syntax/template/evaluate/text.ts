// Python's operations on text, where they differ from JavaScript's.
import { t } from '../../../base/language.ts';
import { padded } from './formatting.ts';
import { fail, joined, spend } from './stops.ts';
import { asText, charactersOf, sizeOf, type Value } from './values.ts';

export const SPACES =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';
const LINE_ENDS = '\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029';
const LINE = new RegExp(`([^${LINE_ENDS}]*)(?:\r\n|[${LINE_ENDS}])|([^${LINE_ENDS}]+)`, 'g');
const WORD = new RegExp(`[^${SPACES}]+`, 'g');

export function strip(text: string, ends: 'start' | 'end' | 'both', characters: Value = null): string {
  const gone = new Set(characters === null ? SPACES : asText(characters));
  let [start, end] = [0, text.length];
  const widthAt = (at: number): number => (gone.has(text.charAt(at)) ? 1 : gone.has(text.slice(at, at + 2)) ? 2 : 0);
  while (ends !== 'end' && start < end && widthAt(start) > 0) start += widthAt(start);
  while (ends !== 'start' && start < end && (widthAt(end - 1) === 1 || widthAt(end - 2) === 2))
    end -= widthAt(end - 1) === 1 ? 1 : 2;
  return text.slice(start, end);
}

export function splitLines(text: string, keepsEnds = false): string[] {
  return Array.from(text.matchAll(LINE), ([whole, ended, last]) => {
    spend();
    return keepsEnds ? whole : (ended ?? last ?? '');
  });
}

export function split(text: string, separator: Value, most: number): string[] {
  if (separator === null) {
    const words = [...text.matchAll(WORD)];
    spend(words.length);
    const rest = words[most];
    return words
      .slice(0, rest && most)
      .map(([word]) => word)
      .concat(rest ? text.slice(rest.index) : []);
  }
  const between = asText(separator) || fail(t('The separator is empty.', '分隔符为空。'));
  const parts = text.split(between);
  spend(parts.length);
  return most < 0 || parts.length <= most ? parts : [...parts.slice(0, most), parts.slice(most).join(between)];
}

export const reversed = (text: string): string => charactersOf(text).reverse().join('');

export function splitFromEnd(text: string, separator: Value, most: number): string[] {
  return split(reversed(text), separator === null ? null : reversed(asText(separator)), most)
    .map(reversed)
    .reverse();
}

export function replace(text: string, old: string, replacement: string, most: number): string {
  if (old !== '') return joined(split(text, old, most), replacement);
  const parts = ['', ...charactersOf(text), ''];
  return joined(
    most < 0 || most >= parts.length ? parts : [...parts.slice(0, most), parts.slice(most).join('')],
    replacement,
  );
}

export function capitalize(text: string): string {
  const [first = ''] = text;
  const [capital = '', ...rest] = first.toUpperCase();
  return capital + rest.join('').toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}

export function center(text: string, width: number, fill = ' '): string {
  const room = width - (sizeOf(text) ?? 0);
  // An odd space goes to the left when the width is odd too.
  return padded(room > 0 && room % 2 === 1 && width % 2 === 1 ? fill + text : text, width, '^', fill);
}

const LETTER = '[\\p{L}\\p{Nl}\\p{No}_]';
const IN_WORD = `[\\p{L}\\p{N}_!"'&.,?]`;
const BLANK = '[\\t\\n\\v\\f\\r ]';
const DASH = '-{2,}[\\p{L}\\p{N}_]';
const WORD_END = `-(?:(?<=${LETTER}{2}-)|(?<=${LETTER}-${LETTER}-))(?=${LETTER}-?${LETTER})|(?=${BLANK}|$)|(?<=${IN_WORD})(?=${DASH})`;
const HYPHENATED_CHUNK = `${BLANK}+|(?<=${IN_WORD})(?=${DASH})-+|[^\\t\\n\\v\\f\\r ]+?(?:${WORD_END})`;

/** As `textwrap.wrap`. */
export function wrap(line: string, width: number, breaksWords: boolean, breaksAtHyphens: boolean): string[] {
  if (width <= 0) fail(t('The width must be over 0.', '宽度必须大于 0。'));
  const chunk = new RegExp(breaksAtHyphens ? HYPHENATED_CHUNK : `${BLANK}+|[^\\t\\n\\v\\f\\r ]+`, 'gu');
  const waiting = Array.from(line.matchAll(chunk), ([text]) => charactersOf(text)).reverse();
  const isBlank = (characters: string[] | undefined): boolean =>
    characters?.every((one) => SPACES.includes(one)) ?? false;
  const lines: string[] = [];
  while (waiting.length > 0) {
    if (lines.length > 0 && isBlank(waiting.at(-1))) waiting.pop();
    const taken: string[][] = [];
    let room = width;
    for (let next = waiting.at(-1); next && next.length <= room; next = waiting.at(-1)) {
      room -= next.length;
      taken.push(waiting.pop() ?? []);
    }
    const long = waiting.at(-1) ?? [];
    spend(1 + long.length / 32);
    if (long.length > width && breaksWords) {
      const hyphen = breaksAtHyphens ? long.slice(0, room).lastIndexOf('-') : -1;
      taken.push(long.splice(0, hyphen > 0 && long.slice(0, hyphen).some((one) => one !== '-') ? hyphen + 1 : room));
    } else if (long.length > width && taken.length === 0) taken.push(waiting.pop() ?? []);
    if (isBlank(taken.at(-1))) taken.pop();
    if (taken.length > 0) lines.push(taken.flat().join(''));
  }
  return lines;
}
