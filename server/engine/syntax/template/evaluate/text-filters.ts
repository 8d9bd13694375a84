import { t } from '../../../base/language.ts';
import { fixed, percentFormat } from './formatting.ts';
import { entriesGiven } from './methods.ts';
import { operate } from './operators.ts';
import { escapeHtml, json, str } from './printing.ts';
import { fail, joined, repeated, spendOn, unsupported } from './stops.ts';
import { tableOf } from './table.ts';
import { capitalize, center, replace, SPACES, splitFromEnd, splitLines, strip, wrap } from './text.ts';
import {
  asDict,
  asInteger,
  asText,
  type Call,
  charactersOf,
  Dict,
  isIterable,
  isTrue,
  Markup,
  NOTHING_NAMED,
  numberIn,
  sizeOf,
  textIn,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

const FLOAT = /^[-+]?(?:(?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+(?:_\d+)*)(?:e[-+]?\d+)?|inf|infinity|nan)$/i;
const PREFIXES: Readonly<Record<number, string>> = { 2: '0b', 8: '0o', 10: '', 16: '0x' };
const TITLE_WORD = new RegExp(`([^-({[<${SPACES}])([^-({[<${SPACES}]*)`, 'gu');

/** Escaped text stays so. */
function changed(value: Value, change: (text: string) => string): Value {
  const text = spendOn(change(spendOn(str(value))));
  return value instanceof Markup ? new Markup(text) : text;
}

/** Python reads the digits of any script, such as the full-width ones of a Chinese keyboard. */
function numeralIn(text: string): string {
  const digits = strip(spendOn(text), 'both').replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  return /(?!\d)\p{Nd}/u.test(digits) ? unsupported(t('digits of this script', '这种文字的数字')) : digits;
}

function floatOf(value: Value): number | undefined {
  if (value instanceof Undefined) value.fail();
  const [text, number] = [textIn(value), numberIn(value)];
  if (text === undefined) return number === undefined ? undefined : Number(number);
  const digits = numeralIn(text);
  return FLOAT.test(digits) ? Number(digits.replaceAll('_', '').replace(/inf\w*/i, 'Infinity')) : undefined;
}

function integerOf(value: Value, base: number): bigint | undefined {
  const [text, number] = [textIn(value), numberIn(value)];
  if (typeof number === 'bigint') return number;
  if (text !== undefined) {
    const prefix = PREFIXES[base] ?? unsupported(t(`the base ${base}`, ` ${base} 进制`));
    const digit = `[${'0123456789abcdef'.slice(0, base)}]`;
    const [, sign, digits] =
      new RegExp(`^([-+]?)(?:${prefix})?(${digit}(?:_?${digit}){0,1000})$`, 'i').exec(numeralIn(text)) ?? [];
    if (digits) return BigInt(prefix + digits.replaceAll('_', '')) * (sign === '-' ? -1n : 1n);
  }
  const float = floatOf(value) ?? Number.NaN;
  if (Math.abs(float) === Infinity) wrongType(float, t('a whole number', '整数'));
  return Number.isNaN(float) ? undefined : BigInt(Math.trunc(float));
}

function round(value: Value, precision: Value = 0n, method: Value = 'common'): Value {
  if (precision === null) return integerOf(round(value), 10) ?? value;
  const [number, decimals] = [numberIn(value) ?? wrongType(value, t('a number', '数字')), asInteger(precision)];
  if (method === 'ceil' || method === 'floor')
    return (Math[method](Number(number) * 10 ** decimals) + 0) / 10 ** decimals;
  if (method !== 'common')
    fail(t('The method must be common, ceil or floor.', 'method 必须是 common、ceil 或 floor。'));
  if (decimals < 0) unsupported(t('"round" to tens or more', '用 "round" 舍入到十位或更高位'));
  return typeof number === 'bigint' || !Number.isFinite(number)
    ? number
    : Math.sign(number) * Number(fixed(number, decimals));
}

function indent(value: Value, width: Value = 4n, first: Value = false, blank: Value = false): Value {
  const margin = textIn(width) ?? repeated(' ', asInteger(width));
  const indents = (line: string, at: number): boolean => (at === 0 ? isTrue(first) : line !== '' || isTrue(blank));
  const lines = splitLines(`${asText(value)}\n`);
  return changed(value, () =>
    joined(
      lines.map((line, at) => (indents(line, at) ? margin + line : line)),
      '\n',
    ),
  );
}

function truncate(
  value: Value,
  length: Value = 255n,
  killsWords: Value = false,
  end: Value = '...',
  leeway: Value = null,
): Value {
  const kept = asInteger(length) - charactersOf(asText(end)).length;
  if (kept < 0) fail(t('The length is less than that of the ending.', '长度小于结尾文本的长度。'));
  if ((sizeOf(value) ?? wrongType(value, t('text', '文本'))) <= asInteger(length) + asInteger(leeway ?? 5n))
    return value;
  const cut = charactersOf(asText(value)).slice(0, kept).join('');
  return operate(
    '+',
    changed(value, () => (isTrue(killsWords) ? cut : (splitFromEnd(cut, ' ', 1)[0] ?? ''))),
    end,
  );
}

function urlQuoted(value: Value): string {
  const text = Buffer.from(spendOn(str(value))).toString();
  return encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

function urlencode(value: Value): string {
  if (textIn(value) !== undefined || !isIterable(value)) return urlQuoted(value).replaceAll('%2F', '/');
  const pairs = entriesGiven([value], NOTHING_NAMED).map((pair) => pair.map(urlQuoted).join('='));
  return joined(pairs, '&').replaceAll('%20', '+');
}

function fileSize(value: Value, binary: Value = false): string {
  const bytes = floatOf(value) ?? wrongType(value, t('a number', '数字'));
  const base = isTrue(binary) ? 1024 : 1000;
  if (bytes < base) return bytes === 1 ? '1 Byte' : `${Math.trunc(bytes)} Bytes`;
  let power = 1;
  while (power < 8 && bytes >= base ** (power + 1)) power++;
  const unit = base === 1024 ? `${'KMGTPEZY'[power - 1]}iB` : `${'kMGTPEZY'[power - 1]}B`;
  return `${fixed((base * bytes) / base ** (power + 1), 1)} ${unit}`;
}

const NAMED_ENTITIES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&nbsp;': '\xa0',
  '&#34;': '"',
  '&#39;': "'",
};

function stripTags(value: Value): string {
  const text = str(value);
  if (text.includes('<!--')) unsupported(t('"striptags" of a comment', '对注释使用 "striptags"'));
  const end = spendOn(text).lastIndexOf('>') + 1;
  const bare = text.slice(0, end).replace(/<[^>]*>/g, '') + text.slice(end);
  const words = strip(bare.replace(new RegExp(`[${SPACES}]+`, 'g'), ' '), 'both');
  return words.replace(
    /&[#\w]{2,};?/g,
    (entity) => NAMED_ENTITIES[entity] ?? unsupported(t(`"striptags" of ${entity}`, `对 ${entity} 使用 "striptags"`)),
  );
}

function xmlAttributes(value: Value, spaced: Value = true): string {
  const present = asDict(value)
    .entries()
    .filter(([, item]) => item !== null && !(item instanceof Undefined));
  if (present.some(([key]) => /[\s/>=]/.test(asText(key))))
    fail(t('An attribute has an invalid name.', '属性名无效。'));
  const text = joined(
    present.map(([key, item]) => `${escapeHtml(key).html}="${escapeHtml(item).html}"`),
    ' ',
  );
  return text !== '' && isTrue(spaced) ? ` ${text}` : text;
}

const format: Call = ([value = null, ...positional], named) => {
  if (positional.length > 0 && named.size > 0)
    fail(t('"format" takes names or positions, not both.', '"format" 不能同时使用位置参数和具名参数。'));
  const given = named.size > 0 ? new Dict(named) : new Tuple(positional);
  return value instanceof Markup ? operate('%', value, given) : percentFormat(str(value), given);
};

export const TEXT_FILTERS: readonly (readonly [string, Call])[] = [
  ['format', format],
  ...tableOf({
    string: (value) => changed(value, (text) => text),
    upper: (value) => changed(value, (text) => text.toUpperCase()),
    lower: (value) => changed(value, (text) => text.toLowerCase()),
    capitalize: (value) => changed(value, capitalize),
    title: (value) =>
      spendOn(str(value)).replace(
        TITLE_WORD,
        (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase(),
      ),
    'trim chars?': (value, characters) => changed(value, (text) => strip(text, 'both', characters)),
    'center width?': (value, width = 80n) => changed(value, (text) => center(text, asInteger(width))),
    'replace old new count?': (value, old, replacement, most = null) =>
      replace(str(value), str(old), str(replacement), asInteger(most ?? -1n)),
    'indent width? first? blank?': indent,
    'truncate length? killwords? end? leeway?': truncate,
    'wordwrap width? break_long_words? wrapstring? break_on_hyphens?': (
      value,
      width = 79n,
      breaksWords = true,
      between = null,
      atHyphens = true,
    ) => {
      const lineEnd = asText(between ?? '\n');
      const wrapped = (line: string): string =>
        joined(wrap(line, asInteger(width), isTrue(breaksWords), isTrue(atHyphens)), lineEnd);
      return joined(splitLines(asText(value)).map(wrapped), lineEnd);
    },
    wordcount: (value) => BigInt(spendOn(str(value)).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
    'escape/e': escapeHtml,
    forceescape: (value) => escapeHtml(str(value)),
    safe: (value) => new Markup(str(value)),
    striptags: stripTags,
    urlencode,
    'xmlattr autospace?': xmlAttributes,
    'tojson indent?': (value, width = null) =>
      new Markup(json(value, width === null ? undefined : (textIn(width) ?? repeated(' ', asInteger(width))))),
    'int default? base?': (value, fallback = 0n, base = 10n) => integerOf(value, asInteger(base)) ?? fallback,
    'float default?': (value, fallback = 0) => floatOf(value) ?? fallback,
    abs: (value) => {
      const number = numberIn(value) ?? wrongType(value, t('a number', '数字'));
      return typeof number === 'number' ? Math.abs(number) : number < 0 ? -number : number;
    },
    'round precision? method?': round,
    'filesizeformat binary?': fileSize,
  }),
];
