// SVG neither wraps nor cuts text, and the command line has no fonts to measure. These widths, in ems, are a little
// above those of Arial, which the drawing asks for.
const NARROW = /[ !'(),./:;I[\]fijlrt|-]/;
const BROAD = /[%@MWmw]/;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u2010-\u27FF\u3000-\u303F\uFF00-\uFFEF]/u;

function emsOf(character: string): number {
  if (character > '\u02FF') {
    if (/\p{M}|\u200D/u.test(character)) return 0;
    return /\p{Emoji_Presentation}/u.test(character) ? 1.3 : WIDE.test(character) ? 1 : 0.72;
  }
  if (NARROW.test(character)) return 0.33;
  return BROAD.test(character) ? 0.95 : character === character.toLowerCase() ? 0.57 : 0.74;
}

export interface Font {
  readonly size: number;
  readonly bold?: boolean;
}

export function textWidth(text: string, { size, bold }: Font): number {
  let ems = 0;
  for (const character of text) {
    const own = emsOf(character);
    ems += bold && own < 1 ? own * 1.08 : own;
  }
  return Math.ceil(ems * size);
}

/** The longest start of the text that fits, which is never empty. */
function startOf(text: string, font: Font, width: number): string {
  let kept = '';
  for (const character of text) {
    if (kept !== '' && textWidth(kept + character, font) > width) break;
    kept += character;
  }
  return kept;
}

export function cut(text: string, font: Font, width: number): string {
  return textWidth(text, font) <= width ? text : `${startOf(text, font, width - font.size)}…`;
}

/** Breaks after a space, `_`, `-` or `/`, and anywhere in Chinese. What `most` lines cannot hold is cut. */
export function wrap(text: string, font: Font, width: number, most: number): string[] {
  if (textWidth(text, font) <= width || most === 1) return text === '' ? [] : [cut(text, font, width)];
  const start = startOf(text, font, width);
  const next = text.charAt(start.length);
  // Closing punctuation never begins a line.
  const line = /[，。、；：！？）]/.test(next)
    ? start.replace(/(?<=.).$/u, '')
    : next === ' ' || WIDE.test(next)
      ? start
      : (/^.*(?:[ _/-]|\p{sc=Han})/u.exec(start)?.[0] ?? start);
  return [line.trimEnd(), ...wrap(text.slice(line.length).trimStart(), font, width, most - 1)];
}
