import type { Span } from '../base/text.ts';

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]/u;
const RUNS = new RegExp(`${INVISIBLE.source}+`, 'gu');

const PICTURE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]/u;
const RIGHT_TO_LEFT = /[\u0590-\u061B\u061D-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
/** Hebrew, Arabic, the scripts of India and South-East Asia, and Mongolian: their spelling needs joiners or word breaks. */
const JOINING = /[\u0590-\u109F\u1780-\u18AF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
/** A region's flag is a black flag, its code in tag letters, and an end mark. */
const FLAG_CODE = /^[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,3}\u{E007F}$/u;
const NEARBY = 200;

/** The runs of characters that a reader does not see, but for those that ordinary writing needs. */
export function findHiddenRuns(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index: start } of text.matchAll(RUNS)) {
    const end = start + run.length;
    if (!isOrdinary(run, text.slice(Math.max(0, start - NEARBY), start), text.slice(end, end + NEARBY)))
      spans.push({ start, end });
  }
  return spans;
}

function isOrdinary(run: string, before: string, after: string): boolean {
  const [previous = '', next = ''] = [/.$/su.exec(before.slice(-2))?.[0], /^./su.exec(after)?.[0]];
  if (previous === '🏴' && FLAG_CODE.test(run)) return true;
  if (run.length > 4) return false;
  // Text or picture. The mark is often left behind when an emoji is deleted.
  if (/^[\uFE0E\uFE0F]{1,2}$/.test(run)) return true;
  if (
    /^\uFE0F?\u200D\uFE0F?$/.test(run) &&
    PICTURE.test(previous) &&
    (PICTURE.test(next) || !/[\p{L}\p{N}]/u.test(next))
  )
    return true;
  if (/^[\uFE00-\uFE0D\u{E0100}-\u{E011F}]$/u.test(run))
    return /[\p{Script=Han}\p{Sm}]/u.test(previous) && previous > '\x7F';
  if (run === '\u00AD') return /\p{L}/u.test(previous) && /\p{L}/u.test(next);
  if (/^(?:[\u180B-\u180F\u061C\u200B-\u200F]|\u034F|\u17B4|\u17B5){1,2}$/.test(run) && JOINING.test(previous + next))
    return true;
  // Marks, embeddings and isolates set the direction of mixed text. An override reverses letters, and never passes.
  if (/^[\u200E\u200F\u061C\u202A-\u202C\u2066-\u2069]+$/.test(run))
    return RIGHT_TO_LEFT.test(before.slice(before.lastIndexOf('\n') + 1) + after.split('\n', 1).join(''));
  // Markdown's authors keep a fence from closing with one, and the anchor of a copied heading is one.
  return run === '\u200B' && (previous === '`' || next === '`' || (previous === '[' && next === ']'));
}

/** What hidden characters spell, in the known ways to encode text in them. */
export function spellingOf(hidden: string): string | undefined {
  const points = Array.from(hidden, (character) => character.codePointAt(0) ?? 0);
  const tags = points.filter((point) => point >= 0xe0020 && point <= 0xe007e).map((point) => point - 0xe0000);
  if (tags.length > 0) return Buffer.from(tags).toString();
  const selectors = points.flatMap((point) =>
    point >= 0xe0100 && point <= 0xe01ef
      ? point - 0xe0100 + 16
      : point >= 0xfe00 && point <= 0xfe0f
        ? point - 0xfe00
        : [],
  );
  const digits = [...new Set(points)];
  const binaries = digits.length === 2 && points.length % 8 === 0 ? digits.map((one) => bytesOf(points, one)) : [];
  return [selectors, ...binaries]
    .map((bytes) => Buffer.from(bytes).toString())
    .find((text) => /^(?:[^\p{C}\uFFFD]|\s)+$/u.test(text));
}

function bytesOf(points: readonly number[], one: number): number[] {
  const bits = points.map((point) => Number(point === one)).join('');
  return (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
}
