import { MAX_NESTING } from '../../base/limits.ts';
import { mapNode, scalarNode, seqNode } from './nodes.ts';
import { plainValue } from './plain-value.ts';
import type { YamlDocument, YamlMap, YamlNode, YamlPair, YamlScalar, YamlSeq } from './tree.ts';

const [LF, CR, SPACE, HASH, COLON, COMMA, DASH] = [0x0a, 0x0d, 0x20, 0x23, 0x3a, 0x2c, 0x2d];
const [SINGLE_QUOTE, DOUBLE_QUOTE, BAR, GREATER] = [0x27, 0x22, 0x7c, 0x3e];
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [0x5b, 0x5d, 0x7b, 0x7d];

// oxlint-disable-next-line no-control-regex
const UNUSUAL_CHARACTER = /[\0-\t\v\f\x0e-\x1f\ufeff]|\r(?!\n)/;
const INDICATORS = '?:,[]{}#&*!|>%@`';
const MAX_KEY_LENGTH = 1000;
const KEYS_WORTH_A_SET = 16;

/** Made once, because a stack trace costs more than reading a file. */
const NOT_IN_SUBSET = new Error('The text needs the full YAML reader.');

/**
 * Reads the YAML that nearly all files are written in, many times faster than the library: block maps and
 * lists, one-line scalars, one-line flow collections and simple block scalars. For anything else, and for
 * every fault, it gives nothing and the library decides. A property test holds the two to the same trees.
 */
export function readQuick(source: string, offset: number): YamlDocument | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  try {
    return { root: new QuickReader(source, offset).document(), problems: [] };
  } catch (error) {
    if (error === NOT_IN_SUBSET) return undefined;
    throw error;
  }
}

const isBlank = (code: number): boolean => code === SPACE || code === LF || code === CR;
const isFlowIndicator = (code: number): boolean =>
  code === COMMA || code === OPEN_LIST || code === CLOSE_LIST || code === OPEN_MAP || code === CLOSE_MAP;

/** Each method for a block-level value stops on the first character of the next line that holds something. */
class QuickReader {
  readonly #text: string;
  readonly #offset: number;
  #at = 0;
  #lineStart = 0;
  /** The indentation of the current line, or -1 at the end. */
  #indent = 0;

  constructor(text: string, offset: number) {
    this.#text = text;
    this.#offset = offset;
  }

  document(): YamlNode | undefined {
    this.#toContent(/^---\r?\n/.exec(this.#text)?.[0].length ?? 0);
    const root = this.#indent < 0 ? undefined : this.#collection(0);
    if (this.#indent >= 0) throw NOT_IN_SUBSET;
    return root;
  }

  #collection(depth: number): YamlNode {
    if (depth >= MAX_NESTING) throw NOT_IN_SUBSET;
    const column = this.#at - this.#lineStart;
    const node = this.#atDash() ? this.#list(column, depth + 1) : this.#map(column, depth + 1);
    if (this.#indent > column) throw NOT_IN_SUBSET;
    return node;
  }

  #map(column: number, depth: number): YamlMap {
    const start = this.#offset + this.#at;
    const pairs: YamlPair[] = [];
    let value: YamlNode;
    do {
      const key = this.#key(false);
      value = this.#atLineEnd() ? this.#valueBelow(column, true, depth) : this.#valueHere(column, depth);
      pairs.push({ name: this.#nameOf(key), key, value });
    } while (this.#indent === column);
    return mapNode(start, value.end, false, distinct(pairs));
  }

  #list(column: number, depth: number): YamlSeq {
    const start = this.#offset + this.#at;
    const items: YamlNode[] = [];
    let item: YamlNode;
    do {
      this.#at++;
      this.#skipSpaces();
      if (this.#atLineEnd()) item = this.#valueBelow(column, false, depth);
      else item = this.#atDash() || this.#atKey() ? this.#collection(depth) : this.#valueHere(column, depth);
      items.push(item);
    } while (this.#indent === column && this.#atDash());
    return seqNode(start, item.end, false, items);
  }

  #valueBelow(column: number, underKey: boolean, depth: number): YamlNode {
    const here = this.#offset + this.#at;
    this.#toContent(this.#nextLine(this.#at));
    const isNested = this.#indent > column || (underKey && this.#indent === column && this.#atDash());
    return isNested ? this.#collection(depth) : scalarNode(here, here, null, 'plain');
  }

  #valueHere(column: number, depth: number): YamlNode {
    const first = this.#code(this.#at);
    if (first === BAR || first === GREATER) return this.#blockScalar(column);
    const node = this.#inline(false, depth);
    this.#skipSpaces();
    if (!this.#atLineEnd()) throw NOT_IN_SUBSET;
    this.#toContent(this.#nextLine(this.#at));
    return node;
  }

  #inline(inFlow: boolean, depth: number): YamlNode {
    const open = this.#code(this.#at);
    if (open !== OPEN_LIST && open !== OPEN_MAP) return this.#scalar(inFlow);
    if (depth >= MAX_NESTING) throw NOT_IN_SUBSET;
    const close = open === OPEN_LIST ? CLOSE_LIST : CLOSE_MAP;
    const start = this.#offset + this.#at++;
    const items: YamlNode[] = [];
    const pairs: YamlPair[] = [];
    while (this.#skipSpaces() !== close) {
      const key = open === OPEN_MAP ? this.#key(true) : undefined;
      const value = this.#inline(true, depth + 1);
      if (key) pairs.push({ name: this.#nameOf(key), key, value });
      else items.push(value);
      const next = this.#skipSpaces();
      if (next === COMMA) this.#at++;
      else if (next !== close) throw NOT_IN_SUBSET;
    }
    const end = this.#offset + ++this.#at;
    return open === OPEN_LIST ? seqNode(start, end, true, items) : mapNode(start, end, true, distinct(pairs));
  }

  /** Reads a key, its colon and the spaces after it. */
  #key(inFlow: boolean): YamlScalar {
    const start = this.#at;
    const key = this.#scalar(inFlow);
    if (!this.#atColon() || this.#at - start > MAX_KEY_LENGTH || key.value === '<<') throw NOT_IN_SUBSET;
    this.#at++;
    this.#skipSpaces();
    return key;
  }

  #nameOf({ value, start, end }: YamlScalar): string {
    return typeof value === 'string' ? value : this.#text.slice(start - this.#offset, end - this.#offset);
  }

  #scalar(inFlow: boolean): YamlScalar {
    const start = this.#at;
    const first = this.#code(start);
    if (first === SINGLE_QUOTE || first === DOUBLE_QUOTE) return this.#quoted(first);
    const second = this.#code(start + 1);
    if (isBlank(first) || INDICATORS.includes(this.#text.charAt(start))) throw NOT_IN_SUBSET;
    if (first === DASH && (isBlank(second) || isFlowIndicator(second))) throw NOT_IN_SUBSET;
    let end = start + 1;
    const text = this.#text;
    for (let at = end; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > COLON && !inFlow) {
        end = at + 1;
        continue;
      }
      if (code === LF || code === CR || (code === HASH && at > end)) break;
      if (code === COLON && isBlank(this.#code(at + 1))) break;
      if (inFlow && isFlowIndicator(code === COLON ? this.#code(at + 1) : code)) break;
      if (code !== SPACE) end = at + 1;
    }
    this.#at = end;
    return scalarNode(this.#offset + start, this.#offset + end, plainValue(text.slice(start, end)), 'plain');
  }

  #quoted(quote: number): YamlScalar {
    const start = this.#at;
    const isSingle = quote === SINGLE_QUOTE;
    let at = start + 1;
    for (; ; at++) {
      const code = this.#code(at);
      if (code === LF) throw NOT_IN_SUBSET;
      if (isSingle && code === quote && this.#code(at + 1) === quote) at++;
      else if (code === quote) break;
    }
    const content = this.#text.slice(start + 1, at);
    if (!isSingle && content.includes('\\')) throw NOT_IN_SUBSET;
    this.#at = at + 1;
    const value = isSingle ? content.replaceAll("''", "'") : content;
    return scalarNode(this.#offset + start, this.#offset + this.#at, value, isSingle ? 'single' : 'double');
  }

  /** `|`, `>`, `|-` or `>-`, with text on the very next line. */
  #blockScalar(column: number): YamlScalar {
    const start = this.#at;
    const isFolded = this.#code(start) === GREATER;
    const isStripped = this.#code(start + 1) === DASH;
    this.#at += isStripped ? 2 : 1;
    this.#skipSpaces();
    if (!this.#atLineEnd()) throw NOT_IN_SUBSET;
    let [value, end, indent, emptyLines] = ['', 0, 0, 0];
    let line = this.#nextLine(this.#at);
    for (; line < this.#text.length; line = this.#nextLine(line)) {
      this.#at = line;
      const isEmpty = isBlank(this.#skipSpaces());
      const spaces = this.#at - line;
      if (value === '') indent = spaces;
      if (indent <= column || (isEmpty && value === '') || (spaces > indent && (isEmpty || isFolded))) break;
      if (isEmpty) emptyLines++;
      else if (spaces < indent) break;
      else {
        end = this.#lineEnd(line);
        if (value !== '') value += isFolded ? '\n'.repeat(emptyLines) || ' ' : '\n'.repeat(emptyLines + 1);
        value += this.#text.slice(line + indent, end);
        emptyLines = 0;
      }
    }
    const goesOn = line < this.#text.length && this.#at - line > column;
    if (value === '' || goesOn || /\s/.test(value.slice(-1))) throw NOT_IN_SUBSET;
    this.#toContent(line);
    return scalarNode(this.#offset + start, this.#offset + end, isStripped ? value : `${value}\n`, 'block');
  }

  /** From the start of a line, passes blank lines and comments. */
  #toContent(from: number): void {
    for (let line = from; line < this.#text.length; line = this.#nextLine(this.#at)) {
      this.#at = line;
      const code = this.#skipSpaces();
      if (code === HASH || isBlank(code)) continue;
      if (this.#text.startsWith('---', line) || this.#text.startsWith('...', line)) throw NOT_IN_SUBSET;
      this.#lineStart = line;
      this.#indent = this.#at - line;
      return;
    }
    this.#indent = -1;
  }

  #atKey(): boolean {
    const start = this.#at;
    if (INDICATORS.includes(this.#text.charAt(start))) return false;
    this.#scalar(false);
    const isKey = this.#atColon();
    this.#at = start;
    return isKey;
  }

  #atColon(): boolean {
    return this.#code(this.#at) === COLON && isBlank(this.#code(this.#at + 1));
  }

  #atDash(): boolean {
    return this.#code(this.#at) === DASH && isBlank(this.#code(this.#at + 1));
  }

  #atLineEnd(): boolean {
    const code = this.#code(this.#at);
    return code === LF || code === CR || (code === HASH && this.#code(this.#at - 1) === SPACE);
  }

  /** Gives the character that it stops on. */
  #skipSpaces(): number {
    while (this.#code(this.#at) === SPACE) this.#at++;
    return this.#code(this.#at);
  }

  #lineEnd(from: number): number {
    const end = this.#nextLine(from) - 1;
    return this.#code(end - 1) === CR ? end - 1 : end;
  }

  #nextLine(from: number): number {
    return this.#text.indexOf('\n', from) + 1 || this.#text.length + 1;
  }

  /** The end of the text reads as a line end. */
  #code(at: number): number {
    return at < this.#text.length ? this.#text.charCodeAt(at) : LF;
  }
}

function distinct(pairs: YamlPair[]): YamlPair[] {
  if (pairs.length >= KEYS_WORTH_A_SET) {
    if (new Set(pairs.map(({ name }) => name)).size < pairs.length) throw NOT_IN_SUBSET;
  } else {
    for (let at = 1; at < pairs.length; at++)
      for (let earlier = 0; earlier < at; earlier++) if (pairs[earlier]?.name === pairs[at]?.name) throw NOT_IN_SUBSET;
  }
  return pairs;
}
