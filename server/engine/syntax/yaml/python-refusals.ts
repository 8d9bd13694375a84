import { t } from '../../base/language.ts';
import { lineAround, type Span } from '../../base/text.ts';
import type { Rewrite } from '../problem.ts';
import { MAY_BE_TYPED, pythonValue } from './python-value.ts';
import { quoting, replacing } from './rewrites.ts';
import type { YamlNode, YamlScalar } from './tree.ts';
import { eachNode, type NodePlace } from './walk.ts';

/** Valid YAML that does not load as its author expects. No message quotes the file. */
export interface Surprise extends Span {
  readonly code: 'yaml-unloadable' | 'yaml-misread';
  readonly message: string;
  readonly rewrites: readonly Rewrite[];
}

const REFUSALS = {
  tag: () =>
    t(
      'YAML reads a first word that starts with "!" as a tag, and Python cannot load this one. Put the whole value in quotes.',
      'YAML 会把以 "!" 开头的第一个词当作标签，而 Python 无法加载这个标签。请给整个值加上引号。',
    ),
  anchor: () =>
    t(
      'Python cannot load this anchor. Give it a name of its own, of ASCII letters, digits, "-" and "_", or put the value in quotes if it is text.',
      'Python 无法加载这个锚点。请使用不重复且只含 ASCII 字母、数字、"-" 和 "_" 的名称；如果是普通文本，请加引号。',
    ),
  tab: () =>
    t('Python cannot load a tab outside quotes. Use a space.', 'Python 无法加载引号之外的制表符，请改用空格。'),
  character: (code: string) =>
    t(
      `Python refuses the invisible character U+${code} here, or ends the line at it. Remove it.`,
      `Python 会拒绝这里的不可见字符 U+${code}，或把它当作换行。请删除它。`,
    ),
  inFlow: () =>
    t(
      'Inside brackets, Python cannot load a value that holds "?" or starts with ":". Put it in quotes.',
      '在方括号或花括号内，Python 无法加载含有 "?" 或以 ":" 开头的值。请给它加上引号。',
    ),
  splitKey: () =>
    t('Python cannot load a key whose ":" is on a later line.', '键与它的 ":" 不在同一行，Python 无法加载。'),
  value: () =>
    t(
      'Python takes this for a date, a number or a sign of YAML, and cannot load it. Correct it, or put it in quotes.',
      'Python 会把它当作日期、数字或 YAML 的符号，并且无法加载。请修正它，或给它加上引号。',
    ),
};

const UNPRINTABLE = /[^\t\n\r\x20-\x7e\x85\xa0-\ufffd]/g;
/** YAML 1.1 ends a line at these. */
const BREAK = /[\x85\u2028\u2029]/g;
const TAB_OR_BREAK = /\t[\t ]*|[\x85\u2028\u2029]/g;
/** What stands between values: a comment, a directive, a tag or an anchor. */
const BETWEEN_VALUES = /#[^\r\n]*|^%.*|![^ \t\r\n]*|&[^ \t\r\n,[\]{}]+|\t[\t ]*/gm;
/** Nearly every file has none of these, and needs no walk. */
// oxlint-disable-next-line no-control-regex
const SUSPECT = /[\0-\t\v\f\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff!&?=]|<<|\d-\d|0[bx]_|[\s,[{]:|\{[^}\n]*\n/;
const MOST_REPORTED = 100;

const readsAs = (node: YamlNode, pattern: RegExp): boolean =>
  node.kind === 'scalar' && pattern.test(String(node.value));

/** The tags that `safe_load` knows, and what each may stand on. */
const SAFE_TAGS = new Map<string, (node: YamlNode) => boolean>([
  ['str', ({ kind }) => kind === 'scalar'],
  ['null', ({ kind }) => kind === 'scalar'],
  ['binary', ({ kind }) => kind === 'scalar'],
  ['int', (node) => readsAs(node, /^[-+]?\d[\d_:]*$/)],
  ['float', (node) => readsAs(node, /^[-+]?(?:[\d._:]+(?:e[-+]?\d+)?|Infinity|NaN)$/i)],
  ['bool', (node) => readsAs(node, /^(?:yes|no|true|false|on|off)$/i)],
  ['timestamp', (node) => readsAs(node, /^\d{4}-\d\d?-\d/)],
  ...['map', 'set'].map((tag) => [tag, ({ kind }: YamlNode) => kind === 'map'] as const),
  ...['seq', 'omap', 'pairs'].map((tag) => [tag, ({ kind }: YamlNode) => kind === 'seq'] as const),
]);

/** What PyYAML's `safe_load` refuses in a text that we have parsed, and the first words that it drops. */
export function findPythonRefusals(text: string, range: Span, root: YamlNode | undefined): Surprise[] {
  return SUSPECT.test(text.slice(range.start, range.end)) ? new RefusalFinder(text, range).find(root) : [];
}

class RefusalFinder {
  readonly #text: string;
  readonly #range: Span;
  readonly #found: Surprise[] = [];
  /** Each anchor, with its fault if it turns out to be a word of a text. */
  readonly #anchors = new Map<string, Surprise | undefined>();
  /** All before this offset has been looked at. */
  #done: number;

  constructor(text: string, range: Span) {
    this.#text = text;
    this.#range = range;
    this.#done = range.start;
  }

  find(root: YamlNode | undefined): Surprise[] {
    this.#characters(this.#range, UNPRINTABLE);
    eachNode(root, (node, place) => {
      const isBlock = (node.kind === 'map' || node.kind === 'seq') && !node.flow;
      // A tag on the line of a map's first key is the key's.
      this.#between(isBlock ? lineAround(this.#text, node.start).start : node.start, node);
      if (node.kind === 'map' || node.kind === 'seq') return;
      this.#done = Math.max(this.#done, node.end);
      if (node.kind === 'scalar') this.#scalar(node, place);
      else if (this.#anchors.has(node.name)) this.#anchors.set(node.name, undefined);
    });
    this.#between(this.#range.end, undefined);
    return [...this.#found, ...[...this.#anchors.values()].flatMap((unused) => unused ?? [])];
  }

  #refuse({ start, end }: Span, message: string, ...rewrites: Rewrite[]): void {
    if (this.#found.length < MOST_REPORTED)
      this.#found.push({ start, end, code: 'yaml-unloadable', message, rewrites });
  }

  #characters(span: Span, pattern: RegExp): void {
    for (const edit of replacing(this.#text, span, pattern, (found) => (/^[\t\x85\s]/.test(found) ? ' ' : ''))) {
      const code = this.#text.charCodeAt(edit.start).toString(16).toUpperCase().padStart(4, '0');
      const title = edit.text ? t('Use a space', '改用空格') : t('Remove the character', '删除该字符');
      this.#refuse(edit, code === '0009' ? REFUSALS.tab() : REFUSALS.character(code), {
        id: 'character',
        title,
        edits: [edit],
      });
    }
  }

  #between(until: number, next: YamlNode | undefined): void {
    const from = this.#done;
    if (until <= from) return;
    this.#done = until;
    for (const { 0: word, index } of this.#text.slice(from, until).matchAll(BETWEEN_VALUES)) {
      const span = { start: from + index, end: from + index + word.length };
      if (/^[\t%]/.test(word)) this.#characters(span, TAB_OR_BREAK);
      else if (word.startsWith('#')) this.#characters(span, BREAK);
      else if (next) this.#property(word, span, next);
    }
  }

  #property(word: string, span: Span, node: YamlNode): void {
    const style = node.kind === 'scalar' && !this.#text.slice(span.end, node.start).includes('\n') && node.style;
    const end = node.end > node.start ? node.end : span.end;
    const rewrites = style && style !== 'block' ? [quoting(this.#text, { start: span.start, end })] : [];
    const message = t(
      'YAML drops this first word, as a tag or an anchor. Put the whole value in quotes.',
      'YAML 会把这第一个词当作标签或锚点而丢掉。请给整个值加上引号。',
    );
    const dropped = style === 'plain' ? ({ ...span, code: 'yaml-misread', message, rewrites } as const) : undefined;
    if (word.startsWith('&')) {
      const name = word.slice(1);
      if (this.#anchors.has(name) || /[^\w-]/.test(name)) this.#refuse(span, REFUSALS.anchor(), ...rewrites);
      // Before a name or a number, an anchor that nothing uses any more is no lost word of a sentence.
      else this.#anchors.set(name, /^[\w./-]+$/.test(this.#text.slice(node.start, node.end)) ? undefined : dropped);
    } else if (word === '!') {
      if (dropped) this.#found.push(dropped);
    } else if (!SAFE_TAGS.get(/^(?:!!|!<tag:yaml\.org,2002:)(\w+)>?$/.exec(word)?.[1] ?? '')?.(node)) {
      this.#refuse(span, REFUSALS.tag(), ...rewrites);
    }
  }

  #scalar(node: YamlScalar, { isKey, inFlow }: NodePlace): void {
    const text = this.#text;
    const source = text.slice(node.start, node.end);
    const before = text.slice(Math.max(0, node.start - 9), node.start);
    if (isKey && inFlow && !/\? *$/.test(before) && /^[^:,}]*\n[^:,}]*:/.test(text.slice(node.start, node.end + 200)))
      this.#refuse({ start: node.start, end: node.start + source.search(/[\r\n]|$/) }, REFUSALS.splitKey());
    if (node.style === 'block') {
      this.#characters({ start: node.start, end: node.start + source.search(/[#\r\n]|$/) }, TAB_OR_BREAK);
      this.#characters(node, BREAK);
      // Blank lines after its last word are still its own, and may hold tabs.
      const indent = /\n( +)\S/.exec(source)?.[1] ?? ' ';
      const blanks = new RegExp(`(?:\\r?\\n(?:${indent}[ \\t]*| *)(?=[\\r\\n]|$))*`, 'y');
      blanks.lastIndex = node.end;
      this.#done += blanks.exec(text)?.[0].length ?? 0;
    }
    if (node.style !== 'plain') return;
    this.#characters(node, TAB_OR_BREAK);
    if (inFlow && /^:|\?/.test(source)) return this.#refuse(node, REFUSALS.inFlow(), quoting(text, node));
    if (!MAY_BE_TYPED.test(source) || /!!str +$/.test(before)) return;
    const value = pythonValue(source);
    if (typeof value === 'string' ? !isKey && /^(?:=|<<)$/.test(value) : Number.isNaN(Number(value)))
      this.#refuse(node, REFUSALS.value(), quoting(text, node));
  }
}
