import { lineAround, lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import type { YamlMap, YamlNode, YamlSeq } from '../../syntax/yaml/tree.ts';
import { DEFAULT_LAYOUT, indented, type Layout } from './format.ts';

const isSpace = (character: string | undefined): boolean => character === ' ' || character === '\t';
const isBreak = (character: string | undefined): boolean => character === '\n' || character === '\r';

/** A YAML text that ends in a line end, what lies between its nodes, and the edits made to it so far. */
export class Source {
  readonly text: string;
  readonly eol: string;
  readonly edits: TextEdit[] = [];
  readonly #root: YamlNode;
  #layout: Layout | undefined;

  constructor(text: string, root: YamlNode) {
    this.text = text;
    this.eol = lineEndOf(text);
    this.#root = root;
  }

  replace(start: number, end: number, text: string): void {
    if (start < end || text !== '') this.edits.push({ start, end, text });
  }

  insert(at: number, text: string): void {
    this.replace(at, at, text);
  }

  delete(start: number, end: number): void {
    this.replace(start, end, '');
  }

  /** Whole lines, each with its line end. */
  lines(lines: readonly string[], column: number): string {
    return indented(lines, column)
      .map((line) => line + this.eol)
      .join('');
  }

  /** The file's own indentation, taken from its first map and its first list under a key. */
  get layout(): Layout {
    if (this.#layout) return this.#layout;
    const found: { map?: number; seq?: number } = {};
    const visit = (node: YamlNode): void => {
      if (!isBlockCollection(node)) return;
      if (node.kind === 'seq') return node.items.forEach(visit);
      for (const { value } of node.pairs) {
        if (isBlockCollection(value)) found[value.kind] ??= this.column(value.start) - this.column(node.start);
        visit(value);
      }
    };
    visit(this.#root);
    const mapIndent = Math.max(0, found.map ?? found.seq ?? 0) || DEFAULT_LAYOUT.mapIndent;
    this.#layout = { ...DEFAULT_LAYOUT, mapIndent, listIndent: Math.max(0, found.seq ?? mapIndent) };
    return this.#layout;
  }

  column(at: number): number {
    return at - lineAround(this.text, at).start;
  }

  lineEnd(from: number): number {
    let at = from;
    while (at < this.text.length && !isBreak(this.text[at])) at++;
    return at;
  }

  nextLine(from: number): number {
    const end = this.lineEnd(from);
    return Math.min(end + (this.text.startsWith('\r\n', end) ? 2 : 1), this.text.length);
  }

  /** The start of the line after a node. The blank lines that end a `|+` scalar are part of it. */
  lineAfter(node: YamlNode): number {
    let last: YamlNode | undefined = node;
    while (last && isBlockCollection(last)) last = last.kind === 'seq' ? last.items.at(-1) : last.pairs.at(-1)?.value;
    let line = this.nextLine(node.end);
    if (last?.kind === 'scalar' && last.style === 'block' && /^.\d?\+/.test(this.text.slice(last.start, last.end))) {
      while (isBreak(this.text[this.afterSpaces(line)])) line = this.nextLine(line);
    }
    return line;
  }

  afterSpaces(from: number): number {
    let at = from;
    while (isSpace(this.text[at])) at++;
    return at;
  }

  beforeSpaces(from: number): number {
    let at = from;
    while (isSpace(this.text[at - 1])) at--;
    return at;
  }

  afterBlanks(from: number): number {
    let at = from;
    while (isSpace(this.text[at]) || isBreak(this.text[at])) at++;
    return at;
  }

  /** The next character that is neither blank nor in a comment. */
  nextToken(from: number): number {
    let at = this.afterBlanks(from);
    while (this.text[at] === '#') at = this.afterBlanks(this.lineEnd(at));
    return at;
  }

  startsLine(at: number): boolean {
    const start = this.beforeSpaces(at);
    return start === 0 || isBreak(this.text[start - 1]);
  }

  /** Whether at most a comment follows on the line. */
  endsLine(at: number): boolean {
    const next = this.text[this.afterSpaces(at)];
    return next === '#' || isBreak(next);
  }

  /** A block map begins at any anchor or tag of its first key. */
  startOf(node: YamlNode): number {
    if (!isBlockCollection(node)) return node.start;
    const before = this.text.slice(node.start - this.column(node.start), node.start);
    return node.start - (/(?<!\S)(?:[&!]\S*[ \t]+){1,2}$/.exec(before)?.[0].length ?? 0);
  }

  /** The anchor and the tag, if any, between an indicator and its node. */
  properties(from: number, node: YamlNode): Span[] {
    const found: Span[] = [];
    const limit = this.startOf(node);
    for (let start = this.nextToken(from); start < limit; ) {
      const token = /^\S+/.exec(this.text.slice(start, limit))?.[0] ?? ' ';
      if (/^[&!]/.test(token)) found.push({ start, end: start + token.length });
      start = this.nextToken(start + token.length);
    }
    return found;
  }
}

export function isBlockCollection(node: YamlNode): node is (YamlMap | YamlSeq) & { flow: false } {
  return (node.kind === 'map' || node.kind === 'seq') && !node.flow;
}
