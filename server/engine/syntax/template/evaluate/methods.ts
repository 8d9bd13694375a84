// The methods of text, lists and dictionaries. Only these tables are looked in, so no prototype can be reached.
import { t } from '../../../base/language.ts';
import { braceFormat, padded } from './formatting.ts';
import { repr } from './printing.ts';
import { fail, joined, spend, unsupported } from './stops.ts';
import { capitalize, center, replace, SPACES, split, splitFromEnd, splitLines, strip } from './text.ts';
import {
  areEqual,
  asInteger,
  asText,
  type Call,
  Dict,
  isTrue,
  listOf,
  Markup,
  type Named,
  sequenceIn,
  Series,
  sizeOf,
  Tuple,
  typeOf,
  type Value,
  withParameters,
  charactersOf,
} from './values.ts';

type Methods<Self> = ReadonlyMap<string, (self: Self) => Call>;

/** Each key is a name, and then its parameters. */
function methods<Self>(table: Record<string, (self: Self, ...values: Value[]) => Value>): Methods<Self> {
  return new Map(
    Object.entries(table).map(([signature, body]) => {
      const [name = '', ...parameters] = signature.split(' ');
      return [name, (self: Self) => withParameters(parameters.join(' '), (...values) => body(self, ...values))];
    }),
  );
}

function notFound(value: Value): never {
  return fail(t(`${repr(value)} is not found.`, `找不到 ${repr(value)}。`));
}

const choicesIn = (value: Value): string[] => (value instanceof Tuple ? value.items : [value]).map(asText);

/** The part of a text that `start` and `end` leave to search, and where it begins. None when `start` is past its end. */
function windowOf(text: string, start: Value = null, end: Value = null): { part: string; from: number } | undefined {
  if (start === null && end === null) return { part: text, from: 0 };
  const all = charactersOf(text);
  const within = (at: number): number => (at < 0 ? Math.max(0, at + all.length) : at);
  const [from, to] = [
    within(asInteger(start ?? 0n)),
    Math.min(all.length, within(asInteger(end ?? BigInt(all.length)))),
  ];
  return from > to ? undefined : { part: all.slice(from, to).join(''), from };
}

const finding =
  (method: 'indexOf' | 'lastIndexOf') =>
  (text: string, wanted: Value, start?: Value, end?: Value): bigint => {
    const { part, from = 0 } = windowOf(text, start, end) ?? {};
    const at = part?.[method](asText(wanted)) ?? -1;
    return BigInt(at < 0 ? -1 : from + (sizeOf(part?.slice(0, at) ?? '') ?? 0));
  };

const having =
  (method: 'startsWith' | 'endsWith') =>
  (text: string, choices: Value, start?: Value, end?: Value): boolean =>
    choicesIn(choices).some((choice) => windowOf(text, start, end)?.part[method](choice));

const TEXT: Methods<string> = new Map([
  ...methods<string>({
    upper: (text) => text.toUpperCase(),
    lower: (text) => text.toLowerCase(),
    capitalize,
    title: (text) => text.replace(/\p{Cased}+/gu, capitalize),
    'strip chars?': (text, characters) => strip(text, 'both', characters),
    'lstrip chars?': (text, characters) => strip(text, 'start', characters),
    'rstrip chars?': (text, characters) => strip(text, 'end', characters),
    'split sep? maxsplit?': (text, separator = null, most = -1n) => split(text, separator, asInteger(most)),
    'rsplit sep? maxsplit?': (text, separator = null, most = -1n) => splitFromEnd(text, separator, asInteger(most)),
    'splitlines keepends?': (text, keepsEnds = false) => splitLines(text, isTrue(keepsEnds)),
    'join items': (text, items) => joined(listOf(items).map(asText), text),
    'replace old new count?': (text, old, replacement, most = -1n) =>
      replace(text, asText(old), asText(replacement), asInteger(most)),
    'startswith prefix start? end?': having('startsWith'),
    'endswith suffix start? end?': having('endsWith'),
    'removeprefix prefix': (text, prefix) =>
      text.startsWith(asText(prefix)) ? text.slice(asText(prefix).length) : text,
    'removesuffix suffix': (text, suffix) =>
      text.endsWith(asText(suffix)) ? text.slice(0, text.length - asText(suffix).length) : text,
    'find sub start? end?': finding('indexOf'),
    'rfind sub start? end?': finding('lastIndexOf'),
    'index sub start? end?': (text, wanted, start, end) => {
      const at = finding('indexOf')(text, wanted, start, end);
      return at < 0 ? notFound(wanted) : at;
    },
    'count sub start? end?': (text, wanted, start, end) => {
      const part = windowOf(text, start, end)?.part;
      if (part === undefined) return 0n;
      return BigInt(wanted === '' ? (sizeOf(part) ?? 0) + 1 : split(part, asText(wanted), -1).length - 1);
    },
    'partition sep': (text, separator) => {
      const [head = '', tail] = split(text, asText(separator), 1);
      return new Tuple(tail === undefined ? [head, '', ''] : [head, separator, tail]);
    },
    'rpartition sep': (text, separator) => {
      const [head = '', tail] = splitFromEnd(text, asText(separator), 1);
      return new Tuple(tail === undefined ? ['', '', head] : [head, separator, tail]);
    },
    'center width fill?': (text, width, fill = ' ') => center(text, asInteger(width), asText(fill)),
    'ljust width fill?': (text, width, fill = ' ') => padded(text, asInteger(width), '<', asText(fill)),
    'rjust width fill?': (text, width, fill = ' ') => padded(text, asInteger(width), '>', asText(fill)),
    'zfill width': (text, width) => {
      const sign = /^[-+]/.exec(text)?.[0] ?? '';
      return sign + padded(text.slice(sign.length), asInteger(width) - sign.length, '>', '0');
    },
    isdigit: (text) =>
      /^\p{Nd}+$/u.test(text) ||
      (/^[\p{Nd}\p{No}]+$/u.test(text) && unsupported(t('"isdigit" of such signs', '对这类字符使用 "isdigit"'))),
    isdecimal: (text) => /^\p{Nd}+$/u.test(text),
    isalpha: (text) => /^\p{L}+$/u.test(text),
    isalnum: (text) => /^[\p{L}\p{N}]+$/u.test(text),
    isspace: (text) => new RegExp(`^[${SPACES}]+$`).test(text),
    islower: (text) => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text),
    isupper: (text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text),
  }),
  [
    'format',
    (text: string): Call =>
      (positional, named) =>
        braceFormat(text, positional, named),
  ],
]);

function positionOf(items: readonly Value[], item: Value): number {
  const at = items.findIndex((other) => areEqual(other, item));
  return at < 0 ? notFound(item) : at;
}

const SEQUENCE = methods<readonly Value[]>({
  'count item': (items, item) => BigInt(items.filter((other) => areEqual(other, item)).length),
  'index item': (items, item) => BigInt(positionOf(items, item)),
});

/** A method that only changes its object returns None. */
const none = (_outcome: unknown): null => null;

const LIST = methods<Value[]>({
  'append item': (list, item) => none(list.push(item)),
  'extend items': (list, items) => none(listOf(items).map((item) => list.push(item))),
  'insert index item': (list, index, item) => none(list.splice(asInteger(index), 0, item)),
  'remove item': (list, item) => none(list.splice(positionOf(list, item), 1)),
  'pop index?': (list, index = -1n) =>
    list.at(asInteger(index)) === undefined ? notFound(index) : (list.splice(asInteger(index), 1)[0] ?? null),
  reverse: (list) => none(list.reverse()),
  clear: (list) => none(list.splice(0)),
  copy: listOf,
});

/** What `dict(…)` and `update(…)` are given. */
export function entriesGiven([source, ...more]: readonly Value[], named: Named): (readonly [Value, Value])[] {
  if (more.length > 0) fail(t('Only one argument may have no name.', '只能有一个位置参数。'));
  const pairOf = (pair: Value): [Value, Value] => {
    const [key = null, value, ...rest] = listOf(pair);
    return value === undefined || rest.length > 0 ? fail(t('An item is no pair.', '元素不是键值对。')) : [key, value];
  };
  return [...(source instanceof Dict ? source.entries() : listOf(source ?? []).map(pairOf)), ...named];
}

export const pairsOf = (dict: Dict): Tuple[] => dict.entries().map((pair) => new Tuple(pair));

function valueOr(dict: Dict, key: Value, fallback: Value | undefined): Value {
  const [value] = [dict.get(key), fallback].filter((each) => each !== undefined);
  return value === undefined ? notFound(key) : value;
}

const DICT: Methods<Dict> = new Map([
  ...methods<Dict>({
    items: (dict) => new Series('dict_items', () => pairsOf(dict)),
    keys: (dict) => new Series('dict_keys', () => listOf(dict)),
    values: (dict) => new Series('dict_values', () => dict.entries().map(([, value]) => value)),
    'get key default?': (dict, key, fallback = null) => valueOr(dict, key, fallback),
    'pop key default?': (dict, key, fallback) => {
      const value = valueOr(dict, key, fallback);
      dict.delete(key);
      return value;
    },
    'setdefault key default?': (dict, key, fallback = null) => {
      dict.set(key, valueOr(dict, key, fallback));
      return valueOr(dict, key, fallback);
    },
    copy: (dict) => new Dict(dict.entries()),
  }),
  [
    'update',
    (dict: Dict): Call =>
      (positional, named) =>
        none(entriesGiven(positional, named).map(([key, value]) => dict.set(key, value))),
  ],
]);

/** Python has these too, so they must not pass for undefined. */
const OTHER_ATTRIBUTES: Readonly<Record<string, string>> = {
  str: 'casefold encode expandtabs format_map isascii isidentifier isnumeric isprintable istitle maketrans rindex swapcase translate',
  list: 'sort',
  dict: 'clear fromkeys popitem',
  int: 'as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag numerator real to_bytes',
  float: 'as_integer_ratio conjugate fromhex hex imag is_integer real',
  range: 'start step stop',
  macro: 'arguments caller catch_kwargs catch_varargs name',
};

export function methodOf(value: Value, name: string): Call | undefined {
  const type = typeOf(value).replace('bool', 'int');
  const isKnown = OTHER_ATTRIBUTES[type]?.split(' ').includes(name) || /^__\w+__$/.test(name);
  if (
    isKnown ||
    (value instanceof Markup &&
      (TEXT.has(name) || /^(?:striptags|unescape|escape)$/.test(name)) &&
      !/^(?:is|\w+with)/.test(name))
  ) {
    const shown = value instanceof Markup ? 'Markup' : type;
    unsupported(t(`"${name}" of a value of type ${shown}`, ` ${shown} 的 "${name}"`));
  }
  if (type === 'str') return TEXT.get(name)?.(asText(value));
  if (value instanceof Dict) return DICT.get(name)?.(value);
  const items = /^(?:list|tuple|range)$/.test(type) ? sequenceIn(value) : undefined;
  spend((items?.length ?? 0) / 256);
  return (Array.isArray(value) ? LIST.get(name)?.(value) : undefined) ?? (items && SEQUENCE.get(name)?.(items));
}
