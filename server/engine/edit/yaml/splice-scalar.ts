import type { Span, TextEdit } from '../../base/text.ts';
import { contentSpan } from '../../syntax/yaml/navigate.ts';
import type { YamlScalar } from '../../syntax/yaml/tree.ts';
import { canBePlain, escapeText, isPrintable } from './format-scalar.ts';
import { textOfScalar } from './plan.ts';

const VISIBLE = /[^ \t\r\n]/g;

/** The pieces of source that each give one character of the value, for each style. */
const PIECES = {
  plain: VISIBLE,
  block: VISIBLE,
  single: /''|[^ \t\r\n]/g,
  double: /\\(?:x.{2}|u.{4}|U.{8}|.)|[^ \t\r\n]/gs,
};

/** Edits that change only `parts` of a scalar to give `value`; none when its style cannot hold the result. */
export function editsInScalar(
  text: string,
  scalar: YamlScalar,
  flow: boolean,
  value: string,
  parts: readonly TextEdit[],
): TextEdit[] | undefined {
  const { style } = scalar;
  if (scalar.start === scalar.end) return undefined;
  if (style === 'plain' && !canBePlain(value.replaceAll('\n', ' '), flow)) return undefined;
  const locate = locator(text, scalar);
  const edits: TextEdit[] = [];
  for (const part of parts) {
    const span = locate(part);
    if (!span || (style !== 'double' && !isPrintable(part.text))) return undefined;
    const quoted = style === 'single' ? part.text.replaceAll("'", "''") : part.text;
    edits.push({ ...span, text: style === 'double' ? escapeText(part.text) : quoted });
  }
  return edits;
}

/** Finds a part of the value in the source. Folding changes only blanks, so the other characters pair up in order. */
function locator(text: string, scalar: YamlScalar): (part: TextEdit) => Span | undefined {
  const content = contentSpan(scalar, text);
  const written = text.slice(content.start, content.end);
  const value = textOfScalar(scalar, text);
  if (written === value && scalar.style !== 'block') {
    return ({ start, end }) => ({ start: content.start + start, end: content.start + end });
  }
  const pieces = Array.from(written.matchAll(PIECES[scalar.style])).flatMap(({ 0: piece, index }) => {
    const start = content.start + index;
    const length = scalar.style === 'double' ? visibleLength(piece) : 1;
    return Array.from({ length }, () => ({ start, end: start + piece.length }));
  });
  const spans = new Map(Array.from(value.matchAll(VISIBLE), ({ index }, count) => [index, pieces[count]]));
  return ({ start, end, text: inserted }) => {
    const [first, last] = [spans.get(start), spans.get(end - 1)];
    // A blank that lands beside a line break would be folded away.
    const isSolid = inserted !== '' && inserted === inserted.trim();
    return first && last && start < end && isSolid ? { start: first.start, end: last.end } : undefined;
  };
}

/** How many UTF-16 units other than blanks a piece of a double-quoted scalar stands for. */
function visibleLength(piece: string): number {
  if (piece.length <= 2) return /^\\[ntr \t\r\n]/.test(piece) ? 0 : 1;
  return String.fromCodePoint(parseInt(piece.slice(2), 16)).match(VISIBLE)?.length ?? 0;
}
