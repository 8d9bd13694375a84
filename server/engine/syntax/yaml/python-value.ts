// The patterns are those of PyYAML 6.0's resolver, which follows YAML 1.1.
const BOOLEAN = /^(?:[yY]es|YES|[nN]o|NO|[tT]rue|TRUE|[fF]alse|FALSE|[oO]n|ON|[oO]ff|OFF)$/;
const INTEGER = /^[-+]?(?:0b[01_]+|0[0-7_]*|0x[\da-fA-F_]+|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const FLOAT = /^(?:(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const TIMESTAMP =
  /^(\d{4})-(?=\d\d-\d\d$|.*:)(\d\d?)-(\d\d?)(?:(?:[Tt]| +)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?: *(?:Z|[-+](\d\d?)(?::\d\d)?))?)?$/;

/** All that PyYAML or we may take for other than text starts so. */
export const MAY_BE_TYPED = /^(?:[-+.]?[\d.]|(?:yes|no|on|off|=|<<)$)/i;

/** What PyYAML makes of a value without quotes. `NaN` and an invalid date stand for its exception. */
export function pythonValue(source: string): string | number | boolean | Date {
  if (BOOLEAN.test(source)) return /^(?:y|t|on)/i.test(source);
  if (NOT_FINITE.test(source)) return source.startsWith('-') ? -Infinity : Infinity;
  if (INTEGER.test(source) || FLOAT.test(source)) {
    const digits = source.replace(/^[-+]|_/g, '').replace(/^0(?=\d+$)/, '0o');
    const size = digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
    return source.startsWith('-') ? -size : size;
  }
  const parts = TIMESTAMP.exec(source)?.map((part) => Number(part ?? 0));
  if (!parts) return source;
  const [, year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, zone = 0] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year > 0 && date.getUTCMonth() === month - 1 && hour < 24 && minute < 60 && second < 60 && zone < 24;
  return exists ? date : new Date(NaN);
}
