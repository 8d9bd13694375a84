import { plainValue } from '../../syntax/yaml/plain-value.ts';
import type { YamlScalar } from '../../syntax/yaml/tree.ts';

export interface ScalarOptions {
  /** The scalar stands inside `[]` or `{}`. */
  readonly flow?: boolean;
  /** The quotes to use, if they can hold the value. */
  readonly style?: YamlScalar['style'];
}

/** What only an escape can hold: controls, line breaks of any YAML version and broken characters. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;
const READ_AS_SYNTAX = /^(?:[\s?:,[\]{}#&*!|>'"%@`]|-(?: |$)|---|\.\.\.)|: | #|[\s:]$/;

/** TrisMind's own tools read YAML 1.1, where these are not strings. */
const TYPED_IN_YAML_1_1 = [
  /^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF|<<|=)$/,
  /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+)$/,
  /^[-+]?(?:\d[\d_]*(?::[0-5]?\d)*(?:\.[\d_]*)?|\.[\d_]*)(?:[eE][-+]?\d+)?$/,
  /^\d{4}-\d\d?-\d\d?(?:$|[Tt ] *\d\d?:\d\d?:\d)/,
];

export function isPrintable(text: string): boolean {
  return !UNPRINTABLE.test(text);
}

/** Whether YAML 1.1 and 1.2 both read this text, without quotes, as itself. */
export function canBePlain(text: string, flow: boolean): boolean {
  if (text === '' || !isPrintable(text) || READ_AS_SYNTAX.test(text) || (flow && /[,?[\]{}]/.test(text))) return false;
  return plainValue(text) === text && !TYPED_IN_YAML_1_1.some((pattern) => pattern.test(text));
}

/** A scalar on one line, in quotes only where they are needed or asked for. */
export function formatScalar(value: YamlScalar['value'], { flow = false, style }: ScalarOptions = {}): string {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value !== 'string') return String(value);
  if (style !== 'single' && style !== 'double' && canBePlain(value, flow)) return value;
  const prefersSingle = style === 'single' || (style !== 'double' && /["\\]/.test(value));
  return prefersSingle && isPrintable(value) ? `'${value.replaceAll("'", "''")}'` : `"${escapeText(value)}"`;
}

/** Text as it stands between double quotes. */
export function escapeText(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(new RegExp(UNPRINTABLE, 'gu'), (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function formatNumber(value: number): string {
  if (Number.isNaN(value)) return '.nan';
  if (!Number.isFinite(value)) return value > 0 ? '.inf' : '-.inf';
  // YAML 1.1 takes an exponent only after a fraction.
  return String(value).replace(/^(-?\d+)e/, '$1.0e');
}

/** The header and lines of a `|` block that holds this text, if a simple one can. */
export function literalBlock(text: string): { header: string; lines: string[] } | undefined {
  const body = text.endsWith('\n') ? text.slice(0, -1) : text;
  const lines = body.split('\n');
  if (body === '' || body !== body.trim() || !lines.every((line) => isPrintable(line) && !line.endsWith(' '))) {
    return undefined;
  }
  return { header: body === text ? '|-' : '|', lines };
}
