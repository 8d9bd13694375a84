// Python's `%` and `str.format`, as far as prompts use them.
import { t } from '../../../base/language.ts';
import { repr, str } from './printing.ts';
import { fail, repeated, spendOn, unsupported } from './stops.ts';
import {
  asDict,
  Dict,
  type Named,
  numberIn,
  Placeholder,
  sizeOf,
  textIn,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

const MOST_DECIMALS = 50;
const RADIXES: Readonly<Record<string, number>> = { '': 10, d: 10, x: 16, X: 16, o: 8, b: 2 };
const SPEC = /^(?:(.)?([<>^=]))?([-+ ])?(0)?(\d+)?([,_])?(?:\.(\d+))?([sdxXobf%])?$/su;

/** Without its sign. An exact half goes to the even digit, where `toFixed` would round it up. */
export function fixed(value: number, decimals: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(size)) return repr(size);
  if (size >= 1e21 || decimals > MOST_DECIMALS) unsupported(t('a number of so many digits', '位数这么多的数字'));
  const exact = size.toFixed(2 * MOST_DECIMALS);
  const cut = exact.indexOf('.') + 1 + decimals;
  const kept = exact.slice(0, cut).replace(/\.$/, '');
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept) ? kept : size.toFixed(decimals);
}

export function padded(text: string, width: number, align: string, fill = ' '): string {
  const room = Math.max(0, width - (sizeOf(text) ?? 0));
  const left = align === '<' ? 0 : align === '^' ? Math.floor(room / 2) : room;
  return repeated(fill, left) + text + repeated(fill, room - left);
}

function formatted(value: Value, spec: string): string {
  if (spec === '' || value instanceof Placeholder) return str(value);
  const refuse = (): never => unsupported(t(`the format "${spec}" for this value`, `对此值使用格式 "${spec}"`));
  const [, fill, align, sign = '-', zero, width = '0', comma, decimals, type = ''] = SPEC.exec(spec) ?? refuse();
  const [text, number] = [textIn(value), numberIn(value)];
  if (text !== undefined && (type === '' || type === 's') && !comma) {
    const cut = decimals === undefined ? text : Array.from(text).slice(0, Number(decimals)).join('');
    return padded(cut, Number(width), align ?? '<', fill ?? zero);
  }
  if (number === undefined) return wrongType(value, t('a number', '数字'));
  const isNegative = number < 0 || Object.is(number, -0);
  const radix = RADIXES[type];
  let digits: string;
  if (type === 'f') digits = fixed(Number(number), Number(decimals ?? 6));
  else if (type === '%') digits = `${fixed(Number(number) * 100, Number(decimals ?? 6))}%`;
  else if (decimals !== undefined || radix === undefined) return refuse();
  else if (typeof number === 'bigint') digits = (isNegative ? -number : number).toString(radix);
  else digits = type === '' ? repr(Math.abs(number)) : refuse();
  if (comma && (zero || (radix ?? 10) !== 10)) refuse();
  if (comma) digits = digits.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString('en').replaceAll(',', comma));
  if (type === 'X') digits = digits.toUpperCase();
  const prefix = isNegative ? '-' : sign.replace('-', '');
  return (align ?? (zero ? '=' : '>')) === '='
    ? prefix + padded(digits, Number(width) - prefix.length, '>', fill ?? zero)
    : padded(prefix + digits, Number(width), align ?? '>', fill ?? zero);
}

function wrongCount(): never {
  return fail(t('The format and its values do not match.', '格式与它的值不匹配。'));
}

export function percentFormat(format: string, given: Value): string {
  const values = given instanceof Tuple ? [...given.items] : [given];
  const text = format.replace(
    /%(?:\(([^()]*)\))?([-+ 0]*)([1-9]\d*)?(\.\d+)?(.?)/gs,
    (...parts: (string | undefined)[]) => {
      const [whole = '', key, flags = '', width = '', decimals = '', type = ''] = parts;
      if (whole === '%%') return '%';
      const value = key === undefined ? values.shift() : asDict(given).get(key);
      if (value === undefined) return wrongCount();
      const left = flags.includes('-');
      if (type === 's' || type === 'r' || value instanceof Placeholder)
        return spendOn(
          formatted(
            type === 'r' ? repr(value) : str(value),
            `${left ? '<' : '>'}${width}${value instanceof Placeholder ? '' : decimals}`,
          ),
        );
      if (!/^[dixXof]$/.test(type)) unsupported(t(`the format "${whole}"`, `格式 "${whole}"`));
      const number = numberIn(value) ?? wrongType(value, t('a number', '数字'));
      const sign = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
      const spec = `${left ? '<' : ''}${sign}${flags.includes('0') && !left ? '0' : ''}${width}${decimals}${type.replace('i', 'd')}`;
      return formatted(
        /[di]/.test(type) && typeof number === 'number' && Number.isFinite(number)
          ? BigInt(Math.trunc(number))
          : number,
        spec,
      );
    },
  );
  const mayBeUnused = given instanceof Dict || Array.isArray(given) || given instanceof Undefined;
  return values.length > 0 && !mayBeUnused ? wrongCount() : spendOn(text);
}

export function braceFormat(format: string, positional: readonly Value[], named: Named): string {
  let next = 0;
  return format.replace(
    /\{\{|\}\}|\{([\p{L}\w]*)(?:!([rs]))?(?::([^{}]*))?\}|[{}]/gu,
    (...parts: (string | undefined)[]) => {
      const [whole = '', name, conversion, spec = ''] = parts;
      if (whole === '{{' || whole === '}}') return whole.charAt(0);
      if (name === undefined)
        return unsupported(t('a field of "format" that is no plain name or number', '"format" 中不是名称或序号的字段'));
      const value = /^\d*$/.test(name) ? positional[name === '' ? next++ : Number(name)] : named.get(name);
      if (value === undefined) return wrongCount();
      return spendOn(formatted(conversion === 'r' ? repr(value) : conversion ? str(value) : value, spec));
    },
  );
}
