import { t } from '../../../base/language.ts';
import { memberOf, ownAttribute } from './members.ts';
import { pairsOf } from './methods.ts';
import { operate } from './operators.ts';
import { str } from './printing.ts';
import { fail, joined, spend } from './stops.ts';
import { tableOf } from './table.ts';
import { reversed } from './text.ts';
import {
  areEqual,
  asDict,
  asInteger,
  hashOf,
  isTrue,
  iterate,
  Lazy,
  listOf,
  Markup,
  order,
  sizeOf,
  textIn,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

type Getter = (item: Value) => Value;

/** `attribute` may be a dotted path. */
export function getterOf(attribute: Value, fallback: Value = null): Getter {
  const steps = textIn(attribute)
    ?.split('.')
    .map((step) => (/^\d+$/.test(step) ? BigInt(step) : step));
  return (item) =>
    (steps ?? (attribute === null ? [] : [attribute])).reduce<Value>((value, step) => {
      const member = memberOf(value, step);
      return member instanceof Undefined && fallback !== null ? fallback : member;
    }, item);
}

function keyOf(attribute: Value, isCaseSensitive: Value, fallback?: Value): Getter {
  const get = getterOf(attribute, fallback);
  return isTrue(isCaseSensitive)
    ? get
    : (item) => {
        const value = get(item);
        return textIn(value)?.toLowerCase() ?? value;
      };
}

function sorted(items: readonly Value[], key: Getter, isReversed: Value = false): Value[] {
  const direction = isTrue(isReversed) ? -1 : 1;
  const keyed = items.map((item) => ({ item, key: key(item) }));
  return keyed.sort((a, b) => direction * order(a.key, b.key)).map(({ item }) => item);
}

const extreme =
  (direction: number) =>
  (value: Value, isCaseSensitive: Value = false, attribute: Value = null): Value => {
    const [items, key] = [listOf(value), keyOf(attribute, isCaseSensitive)];
    if (items.length === 0) return new Undefined(direction > 0 ? 'max' : 'min');
    return items.reduce((best, item) => (direction * order(key(item), key(best)) > 0 ? item : best));
  };

function* unique(value: Value, key: Getter): Generator<Value> {
  const seen = new Set<string>();
  for (const item of iterate(value)) if (seen.size < seen.add(hashOf(key(item))).size) yield item;
}

function* batch(value: Value, size: number, fill: Value): Generator<Value> {
  const items = listOf(value);
  if (size < 1) fail(t('The size must be over 0.', '大小必须大于 0。'));
  for (let at = 0; at < items.length; at += size) {
    const row = items.slice(at, at + size);
    yield fill === null ? row : operate('+', row, operate('*', [fill], BigInt(size - row.length)));
  }
}

function* columns(value: Value, count: number, fill: Value): Generator<Value> {
  const items = listOf(value);
  if (count === 0) fail(t('Division by zero.', '除数为零。'));
  const [size, longer] = [Math.floor(items.length / count), items.length % count];
  for (let column = 0; column < count; column++) {
    spend();
    const part = items.splice(0, column < longer ? size + 1 : size);
    yield fill !== null && column >= longer ? [...part, fill] : part;
  }
}

function groupBy(value: Value, attribute: Value, fallback: Value = null, isCaseSensitive: Value = false): Value {
  const key = keyOf(attribute, isCaseSensitive, fallback);
  const groups: Value[][] = [];
  for (const item of sorted(listOf(value), key)) {
    const group = groups.at(-1);
    if (group && areEqual(key(group[0] ?? null), key(item))) group.push(item);
    else groups.push([item]);
  }
  return groups.map(
    (group) => new Tuple([getterOf(attribute, fallback)(group[0] ?? null), group], ['grouper', 'list']),
  );
}

const orUndefined = (value: Value | void, name: string): Value => (value === undefined ? new Undefined(name) : value);

export const LIST_FILTERS = tableOf({
  'default/d default_value? boolean?': (value, fallback = '', ifFalse = false) =>
    value instanceof Undefined || (isTrue(ifFalse) && !isTrue(value)) ? fallback : value,
  'length/count': (value) => BigInt(sizeOf(value) ?? wrongType(value, t('a list', '列表'))),
  list: listOf,
  first: (value) => orUndefined(iterate(value).next().value, 'first'),
  last: (value) =>
    value instanceof Lazy ? wrongType(value, t('a list', '列表')) : orUndefined(listOf(value).at(-1), 'last'),
  'join d? attribute?': (value, separator = '', attribute = null) =>
    joined(listOf(value).map(getterOf(attribute)).map(str), str(separator)),
  reverse: (value) => {
    if (textIn(value) !== undefined)
      return value instanceof Markup ? new Markup(reversed(value.html)) : reversed(str(value));
    return value instanceof Lazy ? listOf(value).reverse() : new Lazy(listOf(value).reverse());
  },
  'sort reverse? case_sensitive? attribute?': (value, isReversed, isCaseSensitive = false, attribute = null) => {
    const keys = (textIn(attribute)?.split(',') ?? [attribute]).map((each) => keyOf(each, isCaseSensitive));
    return sorted(listOf(value), (item) => keys.map((key) => key(item)), isReversed);
  },
  'dictsort case_sensitive? by? reverse?': (value, isCaseSensitive = false, by = 'key', isReversed = false) => {
    if (by !== 'key' && by !== 'value') fail(t('"by" must be "key" or "value".', '"by" 必须是 "key" 或 "value"。'));
    return sorted(pairsOf(asDict(value)), keyOf(by === 'key' ? 0n : 1n, isCaseSensitive), isReversed);
  },
  items: (value) => new Lazy(value instanceof Undefined ? [] : pairsOf(asDict(value))),
  'unique case_sensitive? attribute?': (value, isCaseSensitive = false, attribute = null) =>
    new Lazy(unique(value, keyOf(attribute, isCaseSensitive))),
  'min case_sensitive? attribute?': extreme(-1),
  'max case_sensitive? attribute?': extreme(1),
  'sum attribute? start?': (value, attribute = null, start = 0n) =>
    listOf(value)
      .map(getterOf(attribute))
      .reduce((sum, item) => operate('+', sum, item), start),
  'batch linecount fill_with?': (value, size, fill = null) => new Lazy(batch(value, asInteger(size), fill)),
  'slice slices fill_with?': (value, count, fill = null) => new Lazy(columns(value, asInteger(count), fill)),
  'groupby attribute default? case_sensitive?': groupBy,
  'attr name': (value, name) =>
    value instanceof Undefined ? value.fail() : orUndefined(ownAttribute(value, str(name)), str(name)),
});
