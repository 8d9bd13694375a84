import { onCommandLine } from '../../base/advice.ts';
import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Numeral, numeralsIn, parseJsonWith } from '../../base/numeral.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import type { Notice } from '../../base/change.ts';
import { endsInSensitiveWord, isPlainSetting } from '../../secrets/names.ts';
import { isSafeToShow } from '../../secrets/values.ts';
import { holdsSecret } from './keys.ts';

const TYPES = {
  string: { read: (text) => text, name: () => t('a string', '字符串') },
  number: { read: readNumber, name: () => t('a number, such as 42', '数字，例如 42') },
  boolean: {
    read: (text) => (text === 'true' ? true : text === 'false' ? false : undefined),
    name: () => t('true or false', 'true 或 false'),
  },
  array: { read: (text) => readJson(text, '['), name: () => t('a list, such as ["a", "b"]', '列表，例如 ["a", "b"]') },
  object: { read: (text) => readJson(text, '{'), name: () => t('an object, such as {"a": 1}', '对象，例如 {"a": 1}') },
} satisfies Record<string, { read(text: string): unknown; name(): string }>;

type ValueType = keyof typeof TYPES;
const ALL_TYPES = Object.keys(TYPES) as ValueType[];

/** `007` and a twenty-digit account are names, which a number would change. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** YAML 1.1 reads `010` as 8 and `1e3` as text, so such forms get the few marks that make both versions agree. */
function readNumber(text: string): Numeral | undefined {
  const [, sign, whole = '', fraction = '', exponent] =
    /^(?:\+|(-))?(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  if (whole + fraction === '' || !Number.isFinite(Number(text))) return undefined;
  const digits = (sign ?? '') + (whole.replace(/^0+/, '') || '0');
  if (exponent === undefined) return new Numeral(digits + (fraction && `.${fraction}`));
  const isWhole = Number.isSafeInteger(Number(text)) && !new Numeral(text).isRounded;
  return new Numeral(isWhole ? String(Number(text)) : `${digits}.${fraction || '0'}e${exponent.replace(/^\d/, '+$&')}`);
}

function readJson(text: string, opening: string): unknown {
  if (!text.trimStart().startsWith(opening)) return undefined;
  try {
    return parseJsonWith(text, (digits) => readNumber(digits) ?? digits);
  } catch (error) {
    // What nests too deep to be walked is refused by its depth later.
    return error instanceof RangeError ? JSON.parse(text) : undefined;
  }
}

function typeOf(value: unknown): ValueType | undefined {
  if (value instanceof Numeral) return 'number';
  if (Array.isArray(value)) return 'array';
  return isRecord(value) ? 'object' : ALL_TYPES.find((type) => type !== 'object' && type === typeof value);
}

/**
 * The value to store for what was given. An existing field keeps its type, unless the schema rejects that type;
 * a new one takes the schema's, or else the manual's rule decides. What is not text is already typed.
 */
export function typedValue(key: string, given: unknown, existing: unknown, schemaTypes: readonly string[]): unknown {
  const named = ALL_TYPES.filter(
    (type) => schemaTypes.includes(type) || (type === 'number' && schemaTypes.includes('integer')),
  );
  const allowed = named.length > 0 ? named : ALL_TYPES;
  const kept = allowed.find((type) => type === typeOf(existing));
  const type = kept ?? (allowed.length === 1 ? allowed[0] : undefined);
  if (typeof given !== 'string') {
    if (type === undefined || type === typeOf(given)) return given;
  } else {
    // A PIN that was written as a number can still move to a variable.
    if (holdsSecret(key) && type === 'number' && isSafeToShow(given)) return given;
    if (type === undefined) return guessedValue(key, given, allowed);
    const value = TYPES[type].read(given);
    if (value !== undefined) return value;
  }
  const [name, expected] = [quoted(key), TYPES[type].name()];
  const why = kept
    ? t(' It keeps its type; edit the file to change that.', '已有字段沿用原类型，如需更改请直接编辑文件。')
    : '';
  throw new Refusal('wrong-type', t(`${name} takes ${expected}.`, `${name} 的值必须是${expected}。`) + why);
}

function guessedValue(key: string, text: string, allowed: readonly ValueType[]): unknown {
  for (const type of allowed) {
    const value = type === 'string' ? undefined : TYPES[type].read(text);
    if (value === undefined) continue;
    if (type === 'array' || type === 'object') return value;
    if (endsInSensitiveWord(key) && !isPlainSetting(key, text)) continue;
    // Where the schema offers a string or a number, as for a version, `1.10` must not become `1.1`.
    const isPlain = PLAIN_NUMBER.test(text) && !new Numeral(text).isRounded;
    const isExact = allowed === ALL_TYPES ? isPlain : String(Number(text)) === text;
    if (type === 'boolean' || isExact) return value;
  }
  return text;
}

/** For a value that another program has parsed: the digits that it lost are not known. */
export function refuseRounded(key: string, value: unknown): void {
  if (value instanceof Numeral) return;
  if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) refuseRounded(key, inner);
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return;
  throw new Refusal(
    'wrong-type',
    t(
      `A number for ${quoted(key)} is too long to have come through JSON whole. Send the value as a string.`,
      `${quoted(key)} 的数字太长，经 JSON 传递时可能已被舍入。请以字符串形式传入该值。`,
    ),
  );
}

/** Says where a reader gets something else than the digits that are written. */
export function numberNotices(file: string, value: unknown): Notice[] {
  const advice =
    value instanceof Numeral
      ? onCommandLine(t(' To store it as text, add --text.', '如需按文本保存，请加上 --text。'))
      : t(' To store it as text, put it in double quotes.', '如需按文本保存，请给它加上双引号。');
  return numeralsIn(value)
    .filter((numeral) => numeral.isRounded || (!numeral.text.includes('e') && String(numeral.value) !== numeral.text))
    .slice(0, 10)
    .map(({ text, value: read, isRounded }) => {
      const message = isRounded
        ? t(
            `${text} is written as typed, but a reader that holds numbers as doubles rounds it.`,
            `${text} 已按原样写入，但以双精度浮点数保存数字的程序会把它舍入。`,
          )
        : t(
            `${text} is written as typed, but is read as the number ${read}.`,
            `${text} 已按原样写入，但会被读成数字 ${read}。`,
          );
      return { code: 'number-differs', message: message + advice, file };
    });
}
