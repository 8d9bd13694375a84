import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { typeOf } from '../../schema/wording.ts';
import { redactData } from '../../secrets/redact.ts';
import { Dict, type Value } from '../../syntax/template/evaluate/values.ts';
import { entriesOf, resolve, toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import type { YamlNode } from '../../syntax/yaml/tree.ts';

/** Plain data, and where it is written, if it is. Only the text tells `1.0` from `1`, and the order of keys such as `2`. */
export interface Written {
  readonly data: unknown;
  readonly node?: YamlNode;
  readonly text?: string;
}

/** As Python would hold it. Every value comes from `data`, so what is masked there stays masked. */
export function toValue({ data, node: written, text = '' }: Written): Value {
  const node = written && resolve(written);
  if (Array.isArray(data))
    return data.map((item: unknown, at) =>
      toValue({ data: item, node: node?.kind === 'seq' ? node.items[at] : undefined, text }),
    );
  if (isRecord(data)) {
    const pairs = new Map(entriesOf(node).map((pair) => [pair.name, pair]));
    const entries = [...new Set([...pairs.keys(), ...Object.keys(data)])].map((name): [Value, Value] => {
      const { key, value } = pairs.get(name) ?? {};
      const typedKey = key?.kind === 'scalar' ? toValue({ data: key.value, node: key, text }) : name;
      return [typedKey, toValue({ data: valueAt(data, [name]), node: value, text })];
    });
    return new Dict(entries);
  }
  if (typeof data !== 'number') return typeof data === 'string' || typeof data === 'boolean' ? data : null;
  const digits = node ? text.slice(node.start, node.end) : '';
  if (/^[-+]?\d+$/.test(digits)) return BigInt(digits);
  return Number.isInteger(data) && !/\.|^[-+\d]+e/i.test(digits) ? BigInt(data) : data;
}

/** `name` is the key that holds it, which may say that it is a secret. */
export function toMaskedValue(written: Written, name: string): Value {
  return toValue({ ...written, data: redactData(written.data, name) });
}

/** JSON or YAML, or why it is neither. */
export function readData(text: string): Written | string {
  const { root, problems } = parseYaml(text);
  return problems[0]?.message ?? { data: toData(root, { keepNulls: true }), node: root, text };
}

const EXAMPLES: Readonly<Record<string, string>> = {
  integer: '7',
  number: '7.5',
  boolean: 'true',
  array: '["a", "b"]',
  object: '{"a": 1}',
};

/** A given value as its declared type. Text is read as JSON or YAML, unless text is what is wanted. */
export function readAs(type: string | undefined, given: Written, name: string): Written {
  const { data, node, text = '' } = given;
  if (data === null) return given;
  const example = type !== undefined && Object.hasOwn(EXAMPLES, type) ? EXAMPLES[type] : undefined;
  if (type === 'string' && typeof data !== 'object')
    return {
      data:
        typeof data === 'number' && node?.kind === 'scalar'
          ? text.slice(node.start, node.end)
          : String(data as string | boolean),
    };
  const isScalar = type !== 'array' && type !== 'object';
  const read = typeof data === 'string' ? readData(isScalar && example ? data.normalize('NFKC') : data) : given;
  if (type !== 'string' && example === undefined) {
    // With no type to go by, `a: b` is a sentence.
    const isPlain = typeof data === 'string' && !/^(?:[[{]|-?\d+(?:\.\d+)?$|true$|false$)/.test(data);
    return isPlain || typeof read === 'string' ? given : read;
  }
  const found = typeof read === 'string' ? undefined : read.data;
  const fits =
    found !== undefined && found !== null && (type === 'integer' ? Number.isInteger(found) : typeOf(found) === type);
  if (fits && typeof read !== 'string') return read;
  const such = example ?? '"Kyoto"';
  throw new UsageError(
    'invalid-input',
    t(
      `${quoted(name)} takes a value of type ${type}, such as ${such}.`,
      `${quoted(name)} 需要 ${type} 类型的值，例如 ${such}。`,
    ),
  );
}
