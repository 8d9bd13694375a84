import { stem } from 'porter2';
import { CharacterKind, kindOf, plainCharacter, plainWord } from './characters.ts';

/** A word's stem, or a number for one character or two: Chinese has too many of those to make a string of each. */
export type Term = string | number;

/** A `name` is the whole of `snake_case`, `kebab-case` or `camelCase`, whose parts follow as words. */
export type TermKind = 'word' | 'name' | 'character' | 'pair';

export type OnTerm = (term: Term, start: number, end: number, kind: TermKind) => void;

interface WordTerm {
  readonly term: string;
  readonly kind: TermKind;
  readonly start: number;
  readonly end: number;
}

/** Anything longer is a hash or encoded data, which has no parts and no stem. */
const LONGEST_WORD = 80;
/** Base64, as of an image in Markdown, would otherwise fall into countless meaningless words. */
const ENCODED = /[A-Za-z\d+/]{120,}/y;
const MOST_REMEMBERED_WORDS = 100_000;
// An acronym with its plural, an acronym before a word, a word, a number. A space of no width may part two words.
const NAME_PART =
  /\p{Lu}{2,}s(?!\p{Ll})|(?:\p{Lu}\p{M}*)+(?![\p{Ll}\p{M}])|\p{Lu}?[^\p{Lu}\p{N}\p{P}\u200b\u200c]+|\p{N}+/gu;

function stemOf(word: string): string {
  const plain = plainWord(word);
  return /^[a-z]+$/.test(plain) ? stem(plain) : plain;
}

function termsOfWord(word: string): WordTerm[] {
  if (word.length > LONGEST_WORD) return [{ term: word.toLowerCase(), kind: 'word', start: 0, end: word.length }];
  const parts = Array.from(word.matchAll(NAME_PART), ({ 0: part, index }): WordTerm => {
    return { term: stemOf(part), kind: 'word', start: index, end: index + part.length };
  }).filter(({ term }) => term !== '');
  if (parts.length < 2) return parts;
  const nameOf = (start: number, end: number): WordTerm => ({
    term: stemOf(word.slice(start, end).replace(/\p{P}/gu, '')),
    kind: 'name',
    start,
    end,
  });
  // `iPhone15` and `MacBookPro` hold names that people type as one word: the first two parts, or all up to a number.
  const inner = Array.from(word.matchAll(/[^\p{N}\p{P}]+/gu)).flatMap(({ 0: run, index }) => {
    const [, second, ...rest] = parts.filter(({ start }) => start >= index && start < index + run.length);
    const ends = new Set([second?.end, rest.at(-1)?.end]);
    return [...ends].flatMap((end) =>
      end === undefined || (index === 0 && end >= (parts.at(-1)?.end ?? 0)) ? [] : nameOf(index, end),
    );
  });
  return [nameOf(0, word.length), ...inner, ...parts];
}

const widthOf = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);

function endOfMarks(text: string, start: number): number {
  let at = start;
  while (at < text.length) {
    const codePoint = text.codePointAt(at) ?? 0;
    if (kindOf(codePoint) !== CharacterKind.mark) break;
    at += widthOf(codePoint);
  }
  return at;
}

function endOfMargin(text: string, start: number): number {
  let at = start;
  while (text[at] === ' ') at++;
  return at;
}

/** Joiners count only between letters, and `--` is a dash. */
function endOfWord(text: string, start: number): number {
  let end = start;
  for (let at = start; at < text.length; ) {
    const codePoint = text.codePointAt(at) ?? 0;
    const kind = kindOf(codePoint);
    if (kind === CharacterKind.other || kind === CharacterKind.unspaced) break;
    if (kind === CharacterKind.joiner && at > end && text[at] !== '_') break;
    at += widthOf(codePoint);
    if (kind !== CharacterKind.joiner) end = at;
  }
  ENCODED.lastIndex = start;
  return end - start > 12 && ENCODED.test(text) ? ENCODED.lastIndex : end;
}

/** Cuts text into search terms. It remembers the words that it has stemmed, so keep one for a whole search. */
export class Tokenizer {
  readonly #words = new Map<string, readonly WordTerm[]>();

  /** Reports each term with its offsets. A pair comes just before its second character. */
  scan(text: string, onTerm: OnTerm): void {
    let previous = 0;
    let previousStart = 0;
    for (let at = 0; at < text.length; ) {
      const start = at;
      const codePoint = text.codePointAt(at) ?? 0;
      const kind = kindOf(codePoint);
      if (kind === CharacterKind.unspaced) {
        at = endOfMarks(text, at + widthOf(codePoint));
        const character = plainCharacter(text, start, at);
        if (previous !== 0) onTerm(previous * 0x110000 + character, previousStart, at, 'pair');
        onTerm(character, start, at, 'character');
        previous = character;
        previousStart = start;
      } else if (kind === CharacterKind.letter) {
        at = endOfWord(text, at);
        for (const part of this.#termsOf(text.slice(start, at))) {
          onTerm(part.term, start + part.start, start + part.end, part.kind);
        }
        previous = 0;
      } else {
        at += widthOf(codePoint);
        // Chinese that is wrapped by hand breaks its lines inside words. So does a YAML writer, with a `\`.
        if (text[start] === '\\' && text[at] === '\n') at = endOfMargin(text, at + 1);
        else if (text[start] !== '\n' || text[at] === '\n') previous = 0;
      }
    }
  }

  #termsOf(word: string): readonly WordTerm[] {
    let terms = this.#words.get(word);
    if (!terms) {
      if (this.#words.size >= MOST_REMEMBERED_WORDS) this.#words.clear();
      terms = termsOfWord(word);
      this.#words.set(word, terms);
    }
    return terms;
  }
}
