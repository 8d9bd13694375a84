import { stripVTControlCharacters } from 'node:util';
import { MASK, redactText } from '../../secrets/redact.ts';

const EXCERPT_LENGTH = 300;
const END_LENGTH = 2000;
const END_LINES = 20;
/** Text is redacted before it is cut, with this much to spare, so that no cut shows half a secret. */
const REDACTED_LENGTH = 32 * 1024;

/** Learns the secrets of one conversation, and keeps them out of whatever is shown or stored. */
export class Mask {
  readonly #secrets = new Set<string>();
  readonly #names = new Map<string, string>();

  hide(secret: string | undefined): void {
    if (secret?.trim()) this.#secrets.add(secret.trim());
  }

  /** Any variable may hold a secret, whatever its name, so its value is shown as `${NAME}`. */
  showByName(name: string, value: string): void {
    if (value.trim().length >= 4) this.#names.set(value.trim(), `\${${name}}`);
  }

  /** The start of what a server said, on one line. */
  excerpt(said: string): string {
    const text = this.#redact(said.slice(0, REDACTED_LENGTH)).replace(/\s+/g, ' ').trim();
    return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
  }

  /** The last lines of a server's output, indented. JavaScript's stack frames would push the cause out of view. */
  endOf(output: string): string {
    return this.#redact(output.slice(-REDACTED_LENGTH))
      .split(/[\r\n]+/)
      .filter((line) => line.trim() !== '' && !/^ {4}at .*(?:\)|:\d+)$/.test(line))
      .slice(-END_LINES)
      .join('\n')
      .slice(-END_LENGTH)
      .replace(/^(?=.)/gm, '  ');
  }

  /** For our own sentences, which may name a command or an address that a variable filled in. */
  withoutValues(text: string): string {
    let result = this.withoutCredentials(text);
    for (const [value, name] of [...this.#names].sort(([a], [b]) => b.length - a.length)) {
      const pieces = result.split(value);
      const isInWord = (at: number): boolean => /\w/.test((pieces[at - 1]?.at(-1) ?? '') + (pieces[at]?.[0] ?? ''));
      result = pieces.reduce((whole, piece, at) => whole + (value.length < 8 && isInWord(at) ? value : name) + piece);
    }
    return result;
  }

  /** For text that is stored. A password such as `postgres` is also a word, which descriptions must keep. */
  withoutCredentials(text: string): string {
    let result = text;
    for (const secret of this.#secrets) {
      if (secret.length >= (/\d/.test(secret) ? 8 : 12)) result = result.replaceAll(secret, MASK);
    }
    return result;
  }

  #redact(text: string): string {
    return this.withoutValues(redactText(stripVTControlCharacters(text), this.#secrets));
  }
}
