import { createScanner, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { applyEdits, lineAround, lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import { type Draft, unexpectedValue, unparsable } from './draft.ts';
import { withParagraph } from '../../edit/markdown/synced-block.ts';

export type JsonPath = readonly (string | number)[];

/**
 * A settings file in JSON with comments. It is changed by splices of our own, because the library's own `modify`
 * reformats the neighbouring lines and parts a comment from its value.
 */
export class JsonFile {
  readonly path: string;
  readonly #draft: Draft;

  constructor(draft: Draft, path: string) {
    this.path = path;
    this.#draft = draft;
  }

  get(path: JsonPath): unknown {
    const { node, rest } = descend(this.#parse().root, path);
    return rest.length === 0 ? getNodeValue(node) : undefined;
  }

  /** Gives a key this value unless it has one, and makes the objects on the way. */
  setDefault(path: JsonPath, value: unknown): void {
    const { text, root } = this.#parse();
    const { node, rest } = descend(root, path);
    const [key, ...inner] = rest;
    if (key === undefined) return;
    if (node.type !== 'object') throw unexpectedValue(this.path, path.slice(0, -rest.length).map(String));
    const nested = inner.reduceRight((held, name) => ({ [name]: held }), value);
    this.#draft.write(this.path, applyEdits(text, insertion(text, node, `${JSON.stringify(key)}: `, nested)));
  }

  /** Adds an item to a list. A single string counts as a list of one. */
  append(path: JsonPath, item: unknown): void {
    const { text, root } = this.#parse();
    const { node, rest } = descend(root, path);
    if (rest.length > 0) return this.setDefault(path, [item]);
    if (node.type !== 'array' && !(node.type === 'string' && typeof item === 'string')) {
      throw unexpectedValue(this.path, path.map(String));
    }
    const edits =
      node.type === 'array'
        ? insertion(text, node, '', item)
        : [insert(node.offset, '['), insert(endOf(node), `, ${JSON.stringify(item)}]`)];
    this.#draft.write(this.path, applyEdits(text, edits));
  }

  include(path: JsonPath, name: string): void {
    if (![this.get(path)].flat().includes(name)) this.append(path, name);
  }

  /** Takes out a key with its value and its comma, and the lines that this leaves empty. Comments around it stay. */
  remove(path: JsonPath): void {
    const { text, root } = this.#parse();
    const { node, rest } = descend(root, path);
    const [member, siblings] = [node.parent, node.parent?.parent?.children];
    if (rest.length > 0 || !member || !siblings) return;
    const comma = [member, siblings[siblings.indexOf(member) - 1]]
      .map((item) => item && tokenAt(text, endOf(item)))
      .find((token) => token && text[token.start] === ',');
    const before = text.slice(0, member.offset);
    const [end, opensLine] = [endOf(member), /\r?\n[ \t]*$/.exec(before)];
    const fillsLine = opensLine && /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(end));
    const cuts = [{ start: fillsLine ? opensLine.index : member.offset, end }, ...(comma ? [comma] : [])];
    const edits = cuts.map((span) => ({ ...span, text: '' })).sort((a, b) => a.start - b.start);
    this.#draft.write(this.path, applyEdits(text, edits));
  }

  #parse(): { text: string; root: Node } {
    const written = this.#draft.read(this.path);
    const text = firstToken(written, 0) === '' ? withParagraph(written, ['{}']) : written;
    const errors: ParseError[] = [];
    try {
      const root = parseTree(text, errors, { allowTrailingComma: true });
      if (root && errors.length === 0) return { text, root };
    } catch (error) {
      // The parser recurses, so endless nesting ends here.
      if (!(error instanceof RangeError)) throw error;
    }
    throw unparsable(this.path, text.slice(0, errors[0]?.offset ?? 0).split('\n').length, 'JSON');
  }
}

/** As far along the path as the file goes. Of two equal keys the last counts, as it does for the platforms. */
function descend(root: Node, path: JsonPath): { node: Node; rest: JsonPath } {
  let node = root;
  for (const [depth, step] of path.entries()) {
    const next =
      node.type === 'object'
        ? node.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1]
        : node.children?.[typeof step === 'number' ? step : -1];
    if (!next) return { node, rest: path.slice(depth) };
    node = next;
  }
  return { node, rest: [] };
}

const endOf = ({ offset, length }: Node): number => offset + length;
const insert = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });

function tokenAt(text: string, from: number): Span {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return { start: scanner.getTokenOffset(), end: scanner.getPosition() };
}

function firstToken(text: string, from: number): string {
  const { start, end } = tokenAt(text, from);
  return text.slice(start, end);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineAround(text, offset).start, offset))?.[0] ?? '';
}

/** A new last member of an object or list, laid out as its neighbours are, after any comments. */
function insertion(text: string, parent: Node, label: string, value: unknown): TextEdit[] {
  const close = endOf(parent) - 1;
  const last = parent.children?.at(-1);
  const hasComma = last !== undefined && firstToken(text, endOf(last)) === ',';
  const comma = last && !hasComma ? [insert(endOf(last), ',')] : [];
  const ending = hasComma ? ',' : '';
  const filled = text.slice(0, close).trimEnd().length;
  const lineBreak = text.slice(filled, close).search(/[\r\n]/);
  if (last && lineBreak < 0) return [...comma, insert(filled, ` ${label}${JSON.stringify(value)}${ending}`)];

  const eol = lineEndOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, parent.offset);
  const opensOwnLine = last && lineAround(text, last.offset).start > parent.offset;
  const indent = opensOwnLine ? indentAt(text, last.offset) : outer + unit;
  const member = `\n${label}${laidOut(value, unit)}${ending}`.replaceAll('\n', eol + indent);
  return [...comma, lineBreak < 0 ? insert(close, member + eol + outer) : insert(filled + lineBreak, member)];
}

/** A list of strings, and an object that is one switch, stay on one line, as formatters leave them. */
function laidOut(value: unknown, unit: string): string {
  return JSON.stringify(value, undefined, unit)
    .replace(/\[\n[^[\]{}]*\]/g, (list) => `[${list.slice(1, -1).trim().replace(/\n\s*/g, ' ')}]`)
    .replace(/\{\n\s*("\w+": true)\n\s*\}/g, '{ $1 }');
}
