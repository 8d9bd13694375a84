import { lineAround, type Span } from '../base/text.ts';
import { resolve } from '../syntax/yaml/navigate.ts';
import type { YamlNode, YamlScalar, YamlValue } from '../syntax/yaml/tree.ts';
import { isHiddenName } from './names.ts';
import { secretsInText } from './patterns.ts';
import { isSecretFlag, merged, shifted } from './places.ts';
import { hidesValue, isSafeToShow, isSchemaKey, type Place, secretsInValue } from './values.ts';

/** Inside the quotes, or after a block scalar's `|` line. */
function bodyOf(text: string, { style, start, end }: YamlScalar): Span {
  if (style === 'plain') return { start, end };
  if (style !== 'block') return { start: start + 1, end: end - 1 };
  const header = /^.*\s*/.exec(text.slice(start, end))?.[0] ?? '';
  return { start: start + header.length, end };
}

function scalarValue(node: YamlNode | undefined): unknown {
  const value = node && resolve(node);
  return value?.kind === 'scalar' ? value.value : undefined;
}

class SecretWalk {
  readonly secrets: Span[] = [];
  /** Whatever is outside these is punctuation or a comment. */
  readonly scalars: Span[] = [];
  /** From a sensitive key to the end of its value. */
  readonly entries: Span[] = [];
  readonly #text: string;
  readonly #schemas: boolean;
  readonly #seen: Record<Place | 'afterFlag', Set<YamlValue>> = {
    ordinary: new Set(),
    hidden: new Set(),
    schema: new Set(),
    afterFlag: new Set(),
  };

  constructor(text: string, schemas: boolean) {
    this.#text = text;
    this.#schemas = schemas;
  }

  /** An alias is followed, since its anchor may stand under a harmless key. */
  visit(written: YamlNode, place: Place, previousItem?: unknown, parentKey = ''): void {
    const node = resolve(written);
    const seen = this.#seen[isSecretFlag(previousItem, isHiddenName) && place !== 'hidden' ? 'afterFlag' : place];
    if (seen.has(node)) return;
    seen.add(node);
    if (node.kind === 'scalar') return this.#scalar(node, place, previousItem);
    if (node.kind === 'seq') {
      for (const [index, item] of node.items.entries()) this.visit(item, place, scalarValue(node.items[index - 1]));
      return;
    }
    for (const { name, key, value } of node.pairs) {
      // `token: {abc}` is a value in braces to its author, and a key without a value to YAML.
      this.visit(key, place === 'hidden' && node.flow && scalarValue(value) === null ? place : 'ordinary');
      let inner = place;
      if (place === 'ordinary' && this.#schemas && isSchemaKey(name)) inner = 'schema';
      // `set api.key` writes one name as two keys.
      else if (
        place === 'ordinary' &&
        [name, `${parentKey}.${name}`].some((whole) =>
          hidesValue(whole, resolve(value).kind === 'map' ? {} : scalarValue(value)),
        )
      )
        inner = 'hidden';
      if (inner === 'hidden') this.entries.push({ start: key.start, end: Math.max(key.end, value.end) });
      this.visit(value, inner, undefined, name);
    }
  }

  #scalar(node: YamlScalar, place: Place, previousItem: unknown): void {
    if (node.value === null) return;
    const body = bodyOf(this.#text, node);
    this.scalars.push(node.style === 'block' ? body : node);
    const value = String(node.value);
    if (place === 'hidden') {
      if (!isSafeToShow(value)) this.secrets.push(body);
      return;
    }
    const inValue = secretsInValue(value, previousItem);
    if (inValue.length === 0) return;
    const source = this.#text.slice(body.start, body.end);
    const inSource = source === value ? inValue : secretsInValue(source, previousItem);
    // Escapes and folded lines can keep a pattern from finding in the source what it finds in the value.
    const same = (span: Span, index: number): boolean =>
      value.slice(span.start, span.end) === source.slice(inSource[index]?.start ?? 0, inSource[index]?.end ?? 0);
    for (const span of inValue.every(same) ? shifted(inSource, body.start) : [body]) this.secrets.push(span);
  }
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** The text with everything but the words of its comments turned into spaces, so that they read as YAML again. */
function commentsOnly(text: string, scalars: readonly Span[]): string {
  let result = '';
  for (const { start, end } of [...merged(scalars), { start: text.length, end: text.length }]) {
    const between = text.slice(result.length, start);
    result += between.replace(/[^#]+|(#+)(.*)/g, (all, hashes?: string, words?: string) =>
      hashes ? blank(hashes) + words : blank(all),
    );
    result += blank(text.slice(start, end));
  }
  return result;
}

const COMMENTED_ENTRY = /(?<!\S)(?:-|(?!trismind-ignore)[\w.-]+:) +(\S(?:.*\S)?)/g;
/** Beside a sensitive key, a long word of letters and digits is more likely its old value than a remark. */
const OLD_VALUE = /(?<!\S)(?=\S*\d)(?=\S*[a-z])\S{8,}/gi;
const COMMENTED_ARGUMENT = /^ *- +["']?(-[\w.-]+)["']?[ \t]*$(?=\s+- +(\S(?:.*\S)?))/dgm;

function secretsInComments(comments: string, entries: readonly Span[]): Span[] {
  const underSensitiveKeys = merged(entries).flatMap(({ start, end }) =>
    [...comments.slice(start, end).matchAll(COMMENTED_ENTRY)].flatMap(({ 0: entry, 1: value = '', index }) => {
      const valueEnd = start + index + entry.length;
      return isSafeToShow(value) ? [] : [{ start: valueEnd - value.length, end: valueEnd }];
    }),
  );
  const afterFlags = [...comments.matchAll(COMMENTED_ARGUMENT)].flatMap(({ 1: flag, 2: value = '', indices }) =>
    shifted(secretsInValue(value, flag), indices?.[2]?.[0] ?? 0),
  );
  const oldValues = merged(entries).flatMap(({ start, end }) =>
    [...comments.slice(start, end).matchAll(OLD_VALUE)]
      .filter(([word]) => !isSafeToShow(word) && !word.includes('://'))
      .map(({ 0: word, index }) => ({ start: start + index, end: start + index + word.length })),
  );
  return [...secretsInText(comments), ...underSensitiveKeys, ...oldValues, ...afterFlags];
}

/** Each entry with the comments that are indented under it after its last value. */
function withTrailingComments(text: string, entries: readonly Span[]): Span[] {
  const nextLine = /[ \t]*(?:#.*)?(?:\r\n?|\n)([ \t]*(?:#+ ?[ \t]*)?)/y;
  return merged(entries).map((entry) => {
    const trailing = /[ \t]+#.*/y;
    trailing.lastIndex = entry.end;
    let end = entry.end + (trailing.exec(text)?.[0].length ?? 0);
    let column: number | undefined;
    for (;;) {
      nextLine.lastIndex = end;
      const opening = nextLine.exec(text)?.[1];
      if (!opening?.includes('#')) return { start: entry.start, end };
      column ??= entry.start - lineAround(text, entry.start).start;
      if (opening.replace(/#+ ?/, '').length <= column) return { start: entry.start, end };
      end = lineAround(text, nextLine.lastIndex).end;
    }
  });
}

/** `schemas`: whether the file describes tools, whose property names are not keys with values. */
export function secretsInYaml(text: string, root: YamlNode | undefined, schemas: boolean): Span[] {
  const walk = new SecretWalk(text, schemas);
  if (root) walk.visit(root, 'ordinary');
  const inComments = text.includes('#')
    ? secretsInComments(commentsOnly(text, walk.scalars), withTrailingComments(text, walk.entries))
    : [];
  return merged([...walk.secrets, ...inComments]).map(({ start, end }) => ({ start, end }));
}
