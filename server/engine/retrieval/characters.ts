/** `unspaced` is a character of a script that puts no space between words, as Chinese does. */
export const CharacterKind = { other: 1, letter: 2, mark: 3, unspaced: 4, joiner: 5 } as const;

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}ーｰ]/u;
// Half-width voicing signs and the vowels and finals of decomposed Hangul also belong to the character before them.
// So do invisible characters, and the stroke that only stretches an Arabic word.
const MARK = /[\p{M}\p{DI}]|\u0640|[\uFF9E\uFF9F\u1160-\u11FF]/u;
const LETTER = /[\p{L}\p{N}]/u;
const JOINER = /[-_－＿‐‑]/;

// Filled as characters are met: a look-up here is many times faster than a Unicode regex.
const kinds = new Uint8Array(0x110000);
const plainForms = new Int32Array(0x10000);

function classify(character: string): number {
  if (MARK.test(character)) return CharacterKind.mark;
  if (UNSPACED.test(character)) return CharacterKind.unspaced;
  if (LETTER.test(character)) return CharacterKind.letter;
  return JOINER.test(character) ? CharacterKind.joiner : CharacterKind.other;
}

export function kindOf(codePoint: number): number {
  return (kinds[codePoint] ||= classify(String.fromCodePoint(codePoint)));
}

/** The usual form of one character with its marks: `ｶﾞ` is `ガ`, and the radical `⼈` that PDFs export is `人`. */
export function plainCharacter(text: string, start: number, end: number): number {
  if (end - start > 1) return firstNormalized(text.slice(start, Math.min(end, start + 4)).replace(/\p{DI}/gu, ''));
  return (plainForms[text.charCodeAt(start)] ||= firstNormalized(text.charAt(start)));
}

function firstNormalized(text: string): number {
  return text.normalize('NFKC').codePointAt(0) ?? 0;
}

/** Accents, stress marks, and the points of Hebrew, Arabic and Syriac. An Indic vowel sign is no optional mark, but a nukta is. */
const OPTIONAL =
  /(?=\p{M})[\p{sc=Zinh}\p{sc=Cyrl}\p{sc=Hebr}\p{sc=Arab}\p{sc=Syrc}\p{sc=Samr}\p{sc=Mand}\p{sc=Ethi}]|\p{DI}|\u0640|\u093C|\u09BC|\u0A3C|\u0ABC|\u0B3C|\u0CBC/gu;

/** A word without its case, width, optional marks and invisible characters. */
export function plainWord(word: string): string {
  if (/^[\w-]*$/.test(word)) return word.toLowerCase();
  // Going through upper case makes `ß` and `ss` alike.
  return word.normalize('NFKD').toUpperCase().toLowerCase().replace(OPTIONAL, '').replaceAll('\u0671', '\u0627');
}
