import { type Phrase, t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import type { Span } from '../../base/text.ts';
import { closerOf, type Fault, tooDeep, unexpected } from './faults.ts';
import type { Tag, Token } from './tokens.ts';

/** A position in one tag. Past its tokens, it stays on the tag's last one. */
export class TokenStream {
  readonly #text: string;
  readonly #tag: Tag;
  #index = 0;
  #nesting = 0;

  constructor(text: string, tag: Tag) {
    this.#text = text;
    this.#tag = tag;
  }

  get current(): Token {
    return this.#tag.tokens[this.#index] ?? this.#tag.last;
  }

  get atClose(): boolean {
    return this.current.type === 'close';
  }

  /** Whether the keyword or operator stands here, or `ahead` tokens on. */
  at(text: string, ahead = 0): boolean {
    const { tokens } = this.#tag;
    return this.#index + ahead < tokens.length && tokens[this.#index + ahead]?.text === text;
  }

  atAny(texts: ReadonlySet<string>): boolean {
    return texts.has(this.#tag.tokens[this.#index]?.text ?? '');
  }

  next(): Token {
    const token = this.current;
    if (this.#index < this.#tag.tokens.length) this.#index++;
    return token;
  }

  /** Takes the keyword or operator, or the pair of them, if it stands here. */
  take(first: string, second?: string): boolean {
    if (!this.at(first) || (second !== undefined && !this.at(second, 1))) return false;
    this.#index += second === undefined ? 1 : 2;
    return true;
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.unexpected(() => `"${text}"`);
  }

  expectName(): Token {
    if (this.current.type !== 'name') throw this.unexpected(() => t('a name', '名称'));
    return this.next();
  }

  expectClose(): void {
    if (!this.atClose) throw this.unexpected(() => `"${closerOf(this.#tag)}"`);
  }

  unexpected(expected: Phrase): Fault {
    return unexpected(this.#text, this.#tag, this.current, expected);
  }

  /** From `first` to the last token taken. */
  spanFrom(first: Token): Span {
    return { start: first.start, end: Math.max(first.end, this.#tag.tokens[this.#index - 1]?.end ?? 0) };
  }

  /** Reads from an opening bracket to `closer`, calling `item` for each part between the commas. */
  bracketed(closer: string, item: () => void, lastCommaAllowed = true): void {
    if (++this.#nesting > MAX_NESTING) throw tooDeep(this.current);
    this.next();
    for (let first = true; !this.take(closer); first = false) {
      if (!first && !this.take(',')) throw this.unexpected(() => t(`"," or "${closer}"`, `"," 或 "${closer}"`));
      if (first || !lastCommaAllowed || !this.at(closer)) item();
    }
    this.#nesting--;
  }
}
