// Python's values. A `bigint` is an int, a `number` is a float, and an array is a list.
import { t } from '../../../base/language.ts';
import { quoted } from '../../../base/text.ts';
import { fail, meter, spend, spendOn, unsupported } from './stops.ts';

export type Value =
  | string
  | bigint
  | number
  | boolean
  | null
  | Value[]
  | Tuple
  | Dict
  | Markup
  | Undefined
  | Placeholder
  | Series
  | Lazy
  | Instance;

export type Named = ReadonlyMap<string, Value>;
export type Call = (positional: readonly Value[], named: Named) => Value;

export class Tuple {
  readonly items: readonly Value[];
  /** Those of a named tuple. */
  readonly fields: readonly string[];

  constructor(items: readonly Value[], fields: readonly string[] = []) {
    this.items = items;
    this.fields = fields;
  }
}

/** What `escape`, `safe` and `tojson` give. It escapes a string that is added to it. */
export class Markup {
  readonly html: string;

  constructor(html: string) {
    this.html = html;
  }
}

export class Undefined {
  readonly missing: string;

  constructor(missing: string) {
    this.missing = missing;
  }

  fail(): never {
    return fail(t(`${quoted(this.missing)} is undefined.`, `${quoted(this.missing)} 未定义。`));
  }
}

/** A value that only the running agent will have. What is computed from it is a placeholder too. */
export class Placeholder {
  readonly path: string;

  constructor(path: string) {
    this.path = spendOn(path);
  }
}

/** A range, or a view of a dictionary. */
export class Series {
  readonly type: string;
  readonly read: () => readonly Value[];
  /** How a range prints. */
  readonly shown: string | undefined;

  constructor(type: string, read: () => readonly Value[], shown?: string) {
    this.type = type;
    this.read = read;
    this.shown = shown;
  }
}

/** A generator: it is always true, has no length, and can be read once. */
export class Lazy {
  readonly iterator: Iterator<Value>;

  constructor(items: Iterable<Value>) {
    this.iterator = items[Symbol.iterator]();
  }
}

/** A function, macro, namespace, module or loop. */
export class Instance {
  readonly type: string;
  readonly call: Call | undefined;
  readonly member: (name: string) => Value | undefined;
  /** What a module prints. */
  readonly body: string | undefined;

  constructor(type: string, parts: Partial<Pick<Instance, 'call' | 'member' | 'body'>>) {
    this.type = type;
    this.call = parts.call;
    this.member = parts.member ?? (() => undefined);
    this.body = parts.body;
  }
}

export class Dict {
  readonly #entries = new Map<string, readonly [Value, Value]>();

  constructor(entries: Iterable<readonly [Value, Value]> = []) {
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.#entries.size;
  }

  get(key: Value): Value | undefined {
    return this.#entries.get(hashOf(key))?.[1];
  }

  set(key: Value, value: Value): void {
    const hash = hashOf(key);
    this.#entries.set(hash, [this.#entries.get(hash)?.[0] ?? key, value]);
  }

  delete(key: Value): void {
    this.#entries.delete(hashOf(key));
  }

  entries(): (readonly [Value, Value])[] {
    spend(this.size);
    return [...this.#entries.values()];
  }
}

export function hashOf(value: Value): string {
  spend();
  const [text, number] = [textIn(value), numberIn(value)];
  if (text !== undefined) return spendOn(`"${text}`);
  if (number !== undefined) return String(Number.isInteger(number) ? BigInt(number) : number);
  if (value instanceof Tuple) return spendOn(JSON.stringify(value.items.map(hashOf)));
  if (value instanceof Placeholder) return `?${value.path}`;
  return value === null || value instanceof Undefined ? typeOf(value) : wrongType(value, t('a key', ' key'));
}

const PLAIN_TYPES: Readonly<Record<string, string>> = {
  string: 'str',
  bigint: 'int',
  number: 'float',
  boolean: 'bool',
};

export function typeOf(value: Value): string {
  if (typeof value !== 'object') return PLAIN_TYPES[typeof value] ?? '';
  if (value === null) return 'None';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Series || value instanceof Instance) return value.type;
  if (value instanceof Tuple) return 'tuple';
  if (value instanceof Dict) return 'dict';
  if (value instanceof Markup) return 'str';
  if (value instanceof Lazy) return 'generator';
  return value instanceof Undefined ? 'undefined' : 'placeholder';
}

export function wrongType(value: Value, wanted: string): never {
  if (value instanceof Undefined) value.fail();
  const type = typeOf(value);
  return fail(t(`A value of type ${type} cannot be used as ${wanted}.`, `${type} 类型的值不能用作${wanted}。`));
}

export function textIn(value: Value): string | undefined {
  return typeof value === 'string' ? value : value instanceof Markup ? value.html : undefined;
}

export function numberIn(value: Value): bigint | number | undefined {
  if (typeof value === 'boolean') return BigInt(value);
  return typeof value === 'bigint' || typeof value === 'number' ? value : undefined;
}

export function asText(value: Value): string {
  return spendOn(textIn(value) ?? wrongType(value, t('text', '文本')));
}

export function asInteger(value: Value): number {
  const number = numberIn(value);
  return typeof number === 'bigint' ? Number(number) : wrongType(value, t('a whole number', '整数'));
}

export function asDict(value: Value): Dict {
  return value instanceof Dict ? value : wrongType(value, t('a dictionary', '字典'));
}

export function isTrue(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value) || Number.isNaN(value);
  if (value instanceof Placeholder) meter.guesses++;
  return value instanceof Markup ? value.html !== '' : sizeOf(value) !== 0;
}

/** Python counts and indexes text by code point. */
export function charactersOf(text: string): string[] {
  spend(text.length / 8);
  return Array.from(text);
}

export function sizeOf(value: Value): number | undefined {
  const text = textIn(value);
  if (text !== undefined) return /[\ud800-\udfff]/.test(spendOn(text)) ? charactersOf(text).length : text.length;
  if (value instanceof Dict) return value.size;
  return value instanceof Undefined ? 0 : sequenceIn(value)?.length;
}

export function sequenceIn(value: Value): readonly Value[] | undefined {
  if (Array.isArray(value)) return value;
  return value instanceof Tuple ? value.items : value instanceof Series ? value.read() : undefined;
}

export function isIterable(value: Value): boolean {
  return value instanceof Lazy || value instanceof Placeholder || sizeOf(value) !== undefined;
}

/** A placeholder has one item. */
export function* iterate(value: Value): Generator<Value, void> {
  if (value instanceof Lazy) {
    for (let next = value.iterator.next(); !next.done; next = value.iterator.next()) yield next.value;
    return;
  }
  for (const item of membersOf(value)) {
    spend();
    yield item;
  }
}

function membersOf(value: Value): readonly Value[] {
  const text = textIn(value);
  if (text !== undefined) return charactersOf(text);
  if (value instanceof Dict) return value.entries().map(([key]) => key);
  if (value instanceof Placeholder) return [new Placeholder(`${value.path}[0]`)];
  if (value instanceof Instance && value.type === 'loop') unsupported(t('a loop over "loop"', '对 "loop" 的循环'));
  return value instanceof Undefined ? [] : (sequenceIn(value) ?? wrongType(value, t('a list', '列表')));
}

export const listOf = (value: Value): Value[] => [...iterate(value)];

export function areEqual(a: Value, b: Value): boolean {
  spend();
  if (a instanceof Placeholder || b instanceof Placeholder) meter.guesses++;
  const [x, y, text] = [numberIn(a), numberIn(b), textIn(a)];
  if (x !== undefined && y !== undefined) return order(x, y) === 0;
  if (text !== undefined) return spendOn(text) === textIn(b);
  if (a === b) return true;
  if (typeOf(a) !== typeOf(b)) return false;
  if (a instanceof Dict && b instanceof Dict)
    return (
      a.size === b.size &&
      a.entries().every(([key, item]) => b.get(key) !== undefined && areEqual(item, b.get(key) ?? null))
    );
  if (a instanceof Series && a.type !== 'range') unsupported(t(`comparing two ${a.type}`, `比较两个 ${a.type}`));
  const [left, right] = [sequenceIn(a), sequenceIn(b)];
  if (!left || !right) return a instanceof Undefined;
  return left.length === right.length && left.every((item, at) => areEqual(item, right[at] ?? null));
}

/** Negative when `a` is less, and NaN when a float is. */
export function order(a: Value, b: Value): number {
  spend();
  const [x, y, first, second] = [numberIn(a), numberIn(b), textIn(a), textIn(b)];
  if (x !== undefined && y !== undefined) return x < y ? -1 : x > y ? 1 : x >= y ? 0 : Number.NaN;
  // UTF-8 sorts by code point, as Python does.
  if (first !== undefined && second !== undefined)
    return Buffer.compare(Buffer.from(spendOn(first)), Buffer.from(spendOn(second)));
  const [left, right] = [sequenceIn(a), sequenceIn(b)];
  if (!left || !right || a instanceof Series || typeOf(a) !== typeOf(b)) return wrongOperands('<', a, b);
  const at = left.findIndex((item, index) => index < right.length && !areEqual(item, right[index] ?? null));
  return at < 0 ? left.length - right.length : order(left[at] ?? null, right[at] ?? null);
}

export function wrongOperands(operator: string, a: Value, b: Value): never {
  for (const operand of [a, b]) if (operand instanceof Undefined) operand.fail();
  const [left, right] = [typeOf(a), typeOf(b)];
  return fail(
    t(`"${operator}" does not work between ${left} and ${right}.`, `${left} 与 ${right} 之间不能使用 "${operator}"。`),
  );
}

/** A function with Python's way of passing arguments. An optional parameter ends in "?". */
export function withParameters(signature: string, body: (...values: Value[]) => Value): Call {
  const parameters = signature.split(' ').filter(Boolean);
  const names = parameters.map((parameter) => parameter.replace('?', ''));
  return (positional, named) => {
    const values = names.map((name, at) => (at < positional.length ? positional[at] : named.get(name)));
    const fits =
      positional.length <= names.length &&
      [...named.keys()].every((name) => names.indexOf(name) >= positional.length) &&
      parameters.every((parameter, at) => parameter.endsWith('?') || values[at] !== undefined);
    const list = parameters.join(', ');
    if (!fits) fail(t(`The arguments do not fit the parameters (${list}).`, `实参与形参（${list}）不匹配。`));
    return body(...(values as Value[]));
  };
}

export const functionOf = (call: Call): Instance => new Instance('function', { call });
export const NOTHING_NAMED: Named = new Map();
