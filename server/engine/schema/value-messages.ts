import type { ErrorObject } from 'ajv';
import { listAt } from '../base/data.ts';
import { plural, t } from '../base/language.ts';
import { didYouMean, nearMisses } from '../base/near-miss.ts';
import type { YamlPath, YamlValue } from '../syntax/yaml/tree.ts';
import type { Shape } from './shape.ts';
import { afterChinese, oneOf, quote, subjectOf, typeName, typeOf, typesOf } from './wording.ts';

export interface WrongValue {
  readonly error: ErrorObject;
  readonly path: YamlPath;
  readonly value: unknown;
  readonly node: YamlValue | undefined;
  readonly shape: Shape | undefined;
  /** False where the value could be a secret. */
  readonly mayShow: boolean;
}

export interface Explanation {
  readonly message: string;
  readonly suggestions?: readonly string[];
}

/** What YAML 1.1 reads as a boolean, and YAML 1.2 as text. */
const OLD_TRUE = /^(?:y|yes|on|true)$/i;
const OLD_FALSE = /^(?:n|no|off|false)$/i;

export function explainValue(wrong: WrongValue): Explanation {
  const { error, path } = wrong;
  if (error.keyword === 'enum') return wrongChoice(wrong, listAt(error.params, 'allowedValues'));
  if (error.keyword === 'const') return wrongChoice(wrong, [error.params.allowedValue]);
  if (error.keyword === 'type') return wrongType(wrong);
  const subject = subjectOf(path);
  const rule = brokenRule(wrong);
  return { message: t(`${subject} ${rule}.`, `${subject}${rule}。`) };
}

function mustBe({ path }: WrongValue, wanted: string, actual: string | undefined): string {
  const [subject, expected] = [subjectOf(path), afterChinese(wanted)];
  if (actual === undefined) return t(`${subject} must be ${expected}.`, `${subject}必须是${expected}。`);
  const found = afterChinese(actual);
  return t(`${subject} must be ${expected}, not ${found}.`, `${subject}必须是${expected}，不能是${found}。`);
}

/** The value itself where that is safe and short, else its type. */
function describe({ value, mayShow }: WrongValue): string {
  const isShort = typeof value === 'string' ? /^[\p{L}\p{N}_ .*-]{0,40}$/u.test(value) : typeof value !== 'object';
  if (mayShow && isShort) return quote(value);
  return typeof value === 'boolean' ? t('a boolean', '布尔值') : typeName(typeOf(value));
}

function wrongChoice(wrong: WrongValue, allowed: readonly unknown[]): Explanation {
  const { value } = wrong;
  const choices = allowed.filter((choice) => choice !== null);
  const words = choices.filter((choice) => typeof choice === 'string');
  const suggestions = typeof value === 'string' ? nearMisses(value, words) : [];
  const found = describe(wrong);
  const saysNothing = found === typeName('string') || (found === typeName('number') && words.length === 0);
  const expected = choices.length > 0 ? oneOf(choices.map(quote)) : typeName('null');
  const message = mustBe(wrong, expected, saysNothing ? undefined : found) + didYouMean(suggestions);
  return suggestions.length > 0 ? { message, suggestions } : { message };
}

function wrongType(wrong: WrongValue): Explanation {
  const { value, node, shape, error } = wrong;
  const all = typesOf(error.params);
  const types = all.length > 1 ? all.filter((type) => type !== 'null') : all;
  const isNumber = types.includes('number') || types.includes('integer');
  const found = typeof value === 'number' && isNumber ? describe(wrong) : describe({ ...wrong, mayShow: false });
  const message = mustBe(
    wrong,
    oneOf(types.map(typeName)),
    found === typeName('number') && isNumber ? undefined : found,
  );

  if (types.includes('string') && (typeof value === 'number' || typeof value === 'boolean')) {
    return { message: message + t(' Put it in quotes.', '请给它加上引号。') };
  }
  if (types.includes('string') && node && node.kind !== 'scalar' && node.flow) {
    return { message: message + t(' Text that starts with a bracket needs quotes.', '以括号开头的文本需要加上引号。') };
  }
  if (typeof value === 'string' && types.includes('boolean') && (OLD_TRUE.test(value) || OLD_FALSE.test(value))) {
    const word = String(OLD_TRUE.test(value));
    return {
      message: message + t(` Write ${word}, without quotes.`, `请写成 ${word}，不加引号。`),
      suggestions: [word],
    };
  }
  if (typeof value === 'string' && isNumber && /^-?\d+(?:\.\d+)?$/.test(value)) {
    return { message: message + t(' Remove the quotes.', '请去掉引号。') };
  }
  if (typeof value === 'string' && types.length === 1 && types[0] === 'array') {
    const hint = t(
      ' Write "- " before each item, or put the items in [ ].',
      '请在每一项前写 "- "，或把各项放在 [ ] 中。',
    );
    return { message: message + hint };
  }
  if (typeof value === 'string' && types.includes('object') && /^[\w-]+：/.test(value)) {
    const hint = t(
      ' Its colon is full-width: write ":" and a space.',
      '其中的冒号是全角的：请使用半角 ":" 并加一个空格。',
    );
    return { message: message + hint };
  }
  const [needed] = types.includes('object') ? (shape?.requiredKeys ?? []) : [];
  if (needed === undefined) return { message };
  const key = quote(needed);
  return { message: message + t(` It needs the key ${key}.`, `其中需要有键 ${key}。`) };
}

/** The predicate of a sentence about a value of the right type. */
function brokenRule({ error: { keyword, params }, shape }: WrongValue): string {
  const limit = Number(params.limit ?? params.len ?? params.multipleOf);
  if (
    keyword === 'pattern' ? params.pattern === '\\S' : /^min(?:Length|Items|Properties)$/.test(keyword) && limit === 1
  ) {
    return t('must not be empty', '不能为空');
  }
  switch (keyword) {
    case 'minimum':
      return t(`must be at least ${limit}`, `不能小于 ${limit}`);
    case 'maximum':
      return t(`must be at most ${limit}`, `不能大于 ${limit}`);
    case 'exclusiveMinimum':
      return t(`must be more than ${limit}`, `必须大于 ${limit}`);
    case 'exclusiveMaximum':
      return t(`must be less than ${limit}`, `必须小于 ${limit}`);
    case 'multipleOf':
      return t(`must be a multiple of ${limit}`, `必须是 ${limit} 的倍数`);
    case 'minLength':
      return t(`must have at least ${plural(limit, 'character')}`, `至少要有 ${limit} 个字符`);
    case 'maxLength':
      return t(`must have at most ${plural(limit, 'character')}`, `最多只能有 ${limit} 个字符`);
    case 'minItems':
      return t(`must have at least ${plural(limit, 'item')}`, `至少要有 ${limit} 项`);
    case 'maxItems':
    case 'items':
    case 'additionalItems':
    case 'unevaluatedItems':
      return t(`must have at most ${plural(limit, 'item')}`, `最多只能有 ${limit} 项`);
    case 'minProperties':
      return t(`must have at least ${plural(limit, 'key')}`, `至少要有 ${limit} 个键`);
    case 'maxProperties':
      return t(`must have at most ${plural(limit, 'key')}`, `最多只能有 ${limit} 个键`);
    case 'pattern': {
      const pattern = String(params.pattern);
      return t(`must match the pattern ${pattern}`, `必须匹配正则表达式 ${pattern}`);
    }
    case 'uniqueItems':
      return t('repeats an earlier item', '与前面的一项重复');
    case 'contains':
      return t('does not hold the items that the schema asks for', '没有包含 schema 要求的项');
    case 'false schema':
      return t('is not allowed here', '不允许出现在这里');
    case 'oneOf':
      return t('fits several forms, of which the schema allows only one', '同时符合多种形式，而 schema 只允许其中一种');
    case 'anyOf': {
      const keys = oneOf(listAt(params, 'missingKeys').map(quote));
      return keys
        ? t(`needs the key ${keys}`, `需要有键 ${keys}`)
        : t('fits no form that the schema allows', '不符合 schema 允许的任何形式');
    }
    case 'not': {
      const refused = shape?.annotation('not');
      const only = typeof refused === 'object' && refused !== null && 'const' in refused ? quote(refused.const) : '';
      return only
        ? t(`must not be ${only}`, `不能是 ${only}`)
        : t('has a value that the schema rules out', '的值是 schema 不允许的');
    }
    default:
      return t(`breaks the schema's "${keyword}" rule`, `不符合 schema 的 "${keyword}" 规则`);
  }
}
