import { t } from '../../../base/language.ts';
import { keyAccess } from '../builtins.ts';
import { methodOf } from './methods.ts';
import { repr } from './printing.ts';
import { fail, spend, unsupported } from './stops.ts';
import {
  asInteger,
  charactersOf,
  Dict,
  functionOf,
  Instance,
  Markup,
  numberIn,
  Placeholder,
  sequenceIn,
  Series,
  textIn,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

/** What Python's `getattr` finds. */
export function ownAttribute(value: Value, name: string): Value | undefined {
  const method = methodOf(value, name);
  if (method) return functionOf(method);
  if (value instanceof Tuple) return value.items[value.fields.indexOf(name)];
  return value instanceof Instance ? value.member(name) : undefined;
}

function indexable(value: Value): readonly Value[] | undefined {
  const text = textIn(value);
  if (text !== undefined) return charactersOf(text);
  return value instanceof Series && value.type !== 'range' ? undefined : sequenceIn(value);
}

function ownItem(value: Value, key: Value): Value | undefined {
  if (value instanceof Dict) return Array.isArray(key) || key instanceof Dict ? undefined : value.get(key);
  const index = numberIn(key);
  const item = typeof index === 'bigint' ? indexable(value)?.at(Number(index)) : undefined;
  return value instanceof Markup && typeof item === 'string' ? new Markup(item) : item;
}

/** Jinja tries both an attribute and an item. After a dot, the attribute comes first. */
export function memberOf(value: Value, key: Value, isDotted = false): Value {
  if (value instanceof Undefined) value.fail();
  const name = textIn(key);
  const written = (): string =>
    name === undefined
      ? `[${key instanceof Placeholder ? key.path : repr(key)}]`
      : isDotted
        ? `.${name}`
        : keyAccess(name);
  if (value instanceof Placeholder) return new Placeholder(value.path + written());
  if (key instanceof Placeholder) return new Placeholder(`…${written()}`);
  let found = isDotted && name !== undefined ? ownAttribute(value, name) : ownItem(value, key);
  if (found === undefined && name !== undefined) found = isDotted ? ownItem(value, key) : ownAttribute(value, name);
  return found === undefined ? new Undefined(name ?? written()) : found;
}

export function sliceOf(value: Value, bounds: readonly Value[]): Value {
  const unknown = [value, ...bounds].find((each) => each instanceof Placeholder);
  if (unknown) return new Placeholder(unknown === value ? `${unknown.path}[…]` : `…[${unknown.path}]`);
  if (value instanceof Series) unsupported(t(`a slice of a ${value.type}`, ` ${value.type} 的切片`));
  const items = indexable(value) ?? wrongType(value, t('a list', '列表'));
  const [start, stop, step = 1] = bounds.map((bound) => (bound === null ? undefined : asInteger(bound)));
  if (step === 0) fail(t('A step cannot be zero.', '步长不能为零。'));
  const [least, most] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const clamped = (at: number): number => Math.min(most, Math.max(least, at < 0 ? at + items.length : at));
  const end = clamped(stop ?? step * Infinity);
  const taken: Value[] = [];
  for (let at = clamped(start ?? -step * Infinity); (end - at) * step > 0; at += step) taken.push(items[at] ?? null);
  spend(taken.length / 8);
  if (textIn(value) === undefined) return value instanceof Tuple ? new Tuple(taken) : taken;
  const text = taken.map(textIn).join('');
  return value instanceof Markup ? new Markup(text) : text;
}
