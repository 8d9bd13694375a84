// Jinja's filters, tests and global functions, by name.
import { t } from '../../../base/language.ts';
import { BUILT_IN } from '../builtins.ts';
import { getterOf, LIST_FILTERS } from './list-filters.ts';
import { entriesGiven, methodOf } from './methods.ts';
import { compare, operate } from './operators.ts';
import { str } from './printing.ts';
import { fail, meter, RenderStop, spend, unsupported } from './stops.ts';
import { tableOf } from './table.ts';
import { TEXT_FILTERS } from './text-filters.ts';
import {
  areEqual,
  asInteger,
  type Call,
  Dict,
  functionOf,
  Instance,
  isIterable,
  isTrue,
  iterate,
  Lazy,
  Markup,
  type Named,
  NOTHING_NAMED,
  numberIn,
  Placeholder,
  Series,
  sizeOf,
  textIn,
  Undefined,
  type Value,
  withParameters,
} from './values.ts';

const leaves = (value: Value, divisor: Value, remainder: bigint): boolean =>
  areEqual(operate('%', value, divisor), remainder);
const comparing = (operator: string) => (a: Value, b: Value) => compare(operator, a, b);

const TESTS = new Map(
  tableOf({
    defined: (value) => !(value instanceof Undefined),
    undefined: (value) => value instanceof Undefined,
    none: (value) => value === null,
    boolean: (value) => typeof value === 'boolean',
    true: (value) => value === true,
    false: (value) => value === false,
    integer: (value) => typeof value === 'bigint',
    float: (value) => typeof value === 'number',
    number: (value) => numberIn(value) !== undefined,
    string: (value) => textIn(value) !== undefined,
    mapping: (value) => value instanceof Dict,
    sequence: (value) => sizeOf(value) !== undefined && !(value instanceof Series && value.type !== 'range'),
    iterable: isIterable,
    callable: (value) => value instanceof Undefined || (value instanceof Instance && value.call !== undefined),
    escaped: (value) => value instanceof Markup,
    odd: (value) => leaves(value, 2n, 1n),
    even: (value) => leaves(value, 2n, 0n),
    'divisibleby num': (value, divisor) => leaves(value, divisor, 0n),
    lower: (value) => methodOf(str(value), 'islower')?.([], NOTHING_NAMED) ?? false,
    upper: (value) => methodOf(str(value), 'isupper')?.([], NOTHING_NAMED) ?? false,
    filter: (value) => BUILT_IN.filter.includes(str(value)),
    test: (value) => BUILT_IN.test.includes(str(value)),
    'sameas other': (a, b) =>
      a === b &&
      (typeof a === 'object' ||
        typeof a === 'boolean' ||
        unsupported(t('"sameas" between equal numbers or texts', '对相等的数字或文本使用 "sameas"'))),
    'in seq': comparing('in'),
    'eq/equalto/== other': comparing('=='),
    'ne/!= other': comparing('!='),
    'lt/lessthan/< other': comparing('<'),
    'le/<= other': comparing('<='),
    'gt/greaterthan/> other': comparing('>'),
    'ge/>= other': comparing('>='),
  }),
);

function* mapped(value: Value, [name, ...rest]: readonly Value[], named: Named): Generator<Value> {
  if (!isTrue(value)) return;
  const attribute = named.get('attribute') ?? null;
  if (name === undefined && attribute === null)
    fail(t('"map" needs a filter or an attribute.', '"map" 需要过滤器或 attribute。'));
  const get = getterOf(attribute, named.get('default'));
  for (const item of iterate(value))
    yield name === undefined ? get(item) : applyFilter(str(name), [item, ...rest], named);
}

function selecting(wanted: boolean, byAttribute: boolean): Call {
  function* select(value: Value, given: readonly Value[], named: Named): Generator<Value> {
    if (!isTrue(value)) return;
    const [attribute, name, ...rest] = byAttribute ? given : [null, ...given];
    const get = getterOf(
      attribute === undefined ? fail(t('The attribute is not named.', '缺少 attribute。')) : attribute,
    );
    for (const item of iterate(value))
      if ((name === undefined ? isTrue(get(item)) : applyTest(str(name), [get(item), ...rest], named)) === wanted)
        yield item;
  }
  return ([value = null, ...given], named) => new Lazy(select(value, given, named));
}

const FILTERS = new Map<string, Call>([
  ...TEXT_FILTERS,
  ...LIST_FILTERS,
  ['map', ([value = null, ...given], named) => new Lazy(mapped(value, given, named))],
  ['select', selecting(true, false)],
  ['reject', selecting(false, false)],
  ['selectattr', selecting(true, true)],
  ['rejectattr', selecting(false, true)],
]);

/** What cannot be computed because an argument is a placeholder is one too. */
export function callWith(name: string, call: Call, positional: readonly Value[], named: Named): Value {
  try {
    return call(positional, named);
  } catch (error) {
    const unknown = [...positional, ...named.values()].flat().find((value) => value instanceof Placeholder);
    if (!unknown || !(error instanceof RenderStop) || error.code !== 'render-failed' || error.place) throw error;
    return new Placeholder(`${name}(${unknown.path})`);
  }
}

export function applyFilter(name: string, positional: readonly Value[], named: Named): Value {
  const [value] = positional;
  if (value instanceof Placeholder)
    return /^(?:d|default)$/.test(name) ? value : new Placeholder(`${value.path} | ${name}`);
  return callWith(
    name,
    FILTERS.get(name) ?? unsupported(t(`the filter "${name}"`, `过滤器 "${name}"`)),
    positional,
    named,
  );
}

export function applyTest(name: string, positional: readonly Value[], named: Named): boolean {
  const test = TESTS.get(name) ?? unsupported(t(`the test "${name}"`, `测试 "${name}"`));
  if (!positional.some((value) => value instanceof Placeholder)) return isTrue(test(positional, named));
  meter.guesses++;
  return !['undefined', 'none', 'false', 'ne', '!='].includes(name);
}

function range(first: Value, second?: Value, third: Value = 1n): Value {
  const [start, stop, step] = (second === undefined ? [0n, first, third] : [first, second, third]).map(asInteger) as [
    number,
    number,
    number,
  ];
  if (step === 0) fail(t('A step cannot be zero.', '步长不能为零。'));
  const length = Math.max(0, Math.ceil((stop - start) / step));
  spend(length / 4);
  const items = Array.from({ length }, (_, at) => BigInt(start) + BigInt(at) * BigInt(step));
  return new Series('range', () => items, `range(${start}, ${stop}${step === 1 ? '' : `, ${step}`})`);
}

/** Its members can be assigned to. */
export class Namespace extends Instance {
  readonly members: Dict;

  constructor(members: Dict) {
    super('namespace', { member: (name) => members.get(name) });
    this.members = members;
  }
}

const cycler: Call = (items) => {
  if (items.length === 0) fail(t('A cycler needs an item.', 'cycler 至少需要一个元素。'));
  let turns = 0;
  const next = functionOf(() => items[turns++ % items.length] ?? null);
  const reset = functionOf(() => {
    turns = 0;
    return null;
  });
  const member = (name: string): Value | undefined =>
    new Map([
      ['next', next],
      ['reset', reset],
      ['current', items[turns % items.length]],
    ]).get(name);
  return new Instance('cycler', { member });
};

function joiner(separator: Value = ', '): Value {
  let calls = 0;
  return functionOf(() => (calls++ === 0 ? '' : separator));
}

export const GLOBALS: ReadonlyMap<string, Value> = new Map([
  ['range', functionOf(withParameters('start stop? step?', range))],
  ['dict', functionOf((positional, named) => new Dict(entriesGiven(positional, named)))],
  ['namespace', functionOf((positional, named) => new Namespace(new Dict(entriesGiven(positional, named))))],
  ['cycler', functionOf(cycler)],
  ['joiner', functionOf(withParameters('sep?', joiner))],
  ['lipsum', functionOf(() => unsupported(t('"lipsum", whose text is random', '结果随机的 "lipsum"')))],
]);
