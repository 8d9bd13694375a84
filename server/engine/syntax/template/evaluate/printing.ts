// Python's `str`, `repr` and `json.dumps`.
import { t } from '../../../base/language.ts';
import { joined, repeated, spend, spendOn, unsupported } from './stops.ts';
import {
  Dict,
  Instance,
  Markup,
  numberIn,
  order,
  Placeholder,
  Series,
  textIn,
  Tuple,
  typeOf,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  "'": "\\'",
};
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};

export const markerOf = (path: string): string => `‹${path}›`;

export function str(value: Value): string {
  if (value instanceof Undefined) return '';
  return textIn(value) ?? (value instanceof Instance ? value.body : undefined) ?? repr(value);
}

export function repr(value: Value): string {
  spend();
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return spendOn(String(value));
  if (typeof value === 'number') return floatText(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  if (Array.isArray(value)) return `[${joined(value.map(repr), ', ')}]`;
  if (value instanceof Tuple) return `(${joined(value.items.map(repr), ', ')}${value.items.length === 1 ? ',' : ''})`;
  if (value instanceof Dict)
    return `{${joined(
      value.entries().map(([key, item]) => `${repr(key)}: ${repr(item)}`),
      ', ',
    )}}`;
  if (value instanceof Series) return value.shown ?? `${value.type}(${repr([...value.read()])})`;
  if (value instanceof Markup) return `Markup(${quote(value.html)})`;
  if (value instanceof Placeholder) return markerOf(value.path);
  if (value instanceof Undefined) return 'Undefined';
  const type = typeOf(value);
  return unsupported(t(`printing a ${type}, which Python shows as <…>`, `输出 ${type}（Python 会把它显示为 <…>）`));
}

export function escapeOf(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length <= 2
    ? `\\x${hex.padStart(2, '0')}`
    : hex.length <= 4
      ? `\\u${hex.padStart(4, '0')}`
      : `\\U${hex.padStart(8, '0')}`;
}

function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = spendOn(text).replace(/[\\'\p{C}\p{Z}]/gu, (character) =>
    character === ' ' || (character === "'" && mark === '"')
      ? character
      : (SHORT_ESCAPES[character] ?? escapeOf(character)),
  );
  return mark + escaped + mark;
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  const size = Math.abs(value);
  if (size >= 1e16 || (size < 1e-4 && size > 0)) return value.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
  return Object.is(value, -0) ? '-0.0' : Number.isInteger(value) ? `${value}.0` : String(value);
}

export function escapeHtml(value: Value): Markup {
  return value instanceof Markup
    ? value
    : new Markup(spendOn(str(value).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign)));
}

/** As Jinja's `tojson`: keys are sorted, and all but ASCII and the signs of HTML is escaped. */
export function json(value: Value, indent: string | undefined, depth = 1): string {
  spend();
  const block = (open: string, parts: readonly string[], close: string): string => {
    if (indent === undefined || parts.length === 0) return open + joined(parts, ', ') + close;
    const margin = `\n${repeated(indent, depth)}`;
    return `${open}${margin}${joined(parts, `,${margin}`)}\n${repeated(indent, depth - 1)}${close}`;
  };
  const text = textIn(value);
  if (text !== undefined)
    return spendOn(
      JSON.stringify(text).replace(
        /[<>&'\x7f-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      ),
    );
  if (typeof value === 'number') return Number.isFinite(value) ? floatText(value) : String(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (value instanceof Placeholder) return repr(value);
  if (value instanceof Dict) {
    const keyText = (key: Value): string =>
      key === null || numberIn(key) !== undefined
        ? `"${json(key, undefined)}"`
        : json(textIn(key) ?? wrongType(key, t('JSON', ' JSON')), undefined);
    const entries = value.entries().sort(([a], [b]) => order(a, b));
    return block(
      '{',
      entries.map(([key, item]) => `${keyText(key)}: ${json(item, indent, depth + 1)}`),
      '}',
    );
  }
  const items = Array.isArray(value)
    ? value
    : value instanceof Tuple
      ? value.items
      : wrongType(value, t('JSON', ' JSON'));
  return block(
    '[',
    items.map((item) => json(item, indent, depth + 1)),
    ']',
  );
}
