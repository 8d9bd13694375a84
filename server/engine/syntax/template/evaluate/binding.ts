// How values get their names: by assignment, as a macro's arguments, and as `loop`.
import { t } from '../../../base/language.ts';
import type { Expression, Macro } from '../tree.ts';
import { evaluate, Frame } from './expressions.ts';
import { Namespace } from './library.ts';
import { fail } from './stops.ts';
import {
  areEqual,
  type Call,
  Dict,
  functionOf,
  Instance,
  listOf,
  type Named,
  Placeholder,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

export function assign(target: Expression, value: Value, frame: Frame): void {
  if (target.kind === 'name') frame.names.set(target.token.text, value);
  else if (target.kind === 'tuple') {
    const parts = target.operands;
    const items =
      value instanceof Placeholder ? parts.map((_, at) => new Placeholder(`${value.path}[${at}]`)) : listOf(value);
    if (items.length !== parts.length)
      fail(
        t(
          `${items.length} values cannot be given to ${parts.length} names.`,
          `不能把 ${items.length} 个值赋给 ${parts.length} 个名称。`,
        ),
      );
    for (const [at, part] of parts.entries()) assign(part, items[at] ?? null, frame);
  } else if (target.kind === 'chain' && target.steps[0]?.kind === 'key') {
    const holder = evaluate(target.base, frame);
    (holder instanceof Namespace ? holder : wrongType(holder, t('a namespace', ' namespace'))).members.set(
      target.steps[0].key.name,
      value,
    );
  }
}

export function frameOfCall(
  { name, signature, mentions }: Macro,
  outer: Frame,
  positional: readonly Value[],
  named: Named,
): Frame {
  const { parameters, defaults } = signature;
  const frame = new Frame(
    outer,
    parameters.map((parameter) => [parameter, new Undefined(parameter)]),
  );
  const left = new Map(named);
  const take = (key: string): Value | undefined => {
    const value = left.get(key);
    left.delete(key);
    return value;
  };
  const given = parameters.map((parameter, at) => (at < positional.length ? positional[at] : take(parameter)));
  for (const [at, value] of given.entries()) if (value !== undefined) frame.names.set(parameters[at] ?? '', value);
  for (const [index, fallback] of defaults.entries()) {
    const at = parameters.length - defaults.length + index;
    if (given[at] === undefined) frame.names.set(parameters[at] ?? '', evaluate(fallback, frame));
  }
  const wants = (special: string): boolean => mentions.has(special) && !parameters.includes(special);
  if (wants('caller')) frame.names.set('caller', take('caller') ?? new Undefined('caller'));
  if (wants('kwargs')) frame.names.set('kwargs', new Dict(left));
  if (wants('varargs')) frame.names.set('varargs', new Tuple(positional.slice(parameters.length)));
  if ((left.size > 0 && !wants('kwargs')) || (positional.length > parameters.length && !wants('varargs')))
    fail(t(`The macro "${name}" does not take these arguments.`, `宏 "${name}" 不接受这些参数。`));
  return frame;
}

/** Reads its items only as far as it must, because a loop's filter may depend on what its body does. */
export class LoopState {
  readonly #source: Iterator<Value>;
  readonly #items: Value[] = [];
  readonly #depth: number;
  #index = -1;
  #lastChange: Value | undefined;

  constructor(source: Iterator<Value>, depth: number) {
    this.#source = source;
    this.#depth = depth;
  }

  next(): Value | undefined {
    return this.#itemAt(++this.#index);
  }

  asValue(call: Call | undefined): Value {
    return new Instance('loop', { call, member: (name) => this.#member(name) });
  }

  #itemAt(index: number): Value | undefined {
    while (this.#items.length <= index) {
      const next = this.#source.next();
      if (next.done) break;
      this.#items.push(next.value);
    }
    return this.#items[index];
  }

  #length(): number {
    this.#itemAt(Infinity);
    return this.#items.length;
  }

  #member(name: string): Value | undefined {
    const index = this.#index;
    const plus = name.endsWith('0') ? 0 : 1;
    switch (name) {
      case 'index':
      case 'index0':
        return BigInt(index + plus);
      case 'revindex':
      case 'revindex0':
        return BigInt(this.#length() - index - 1 + plus);
      case 'depth':
      case 'depth0':
        return BigInt(this.#depth + plus);
      case 'length':
        return BigInt(this.#length());
      case 'first':
        return index === 0;
      case 'last':
        return this.#itemAt(index + 1) === undefined;
      case 'previtem':
        return this.#items[index - 1];
      case 'nextitem':
        return this.#itemAt(index + 1);
      case 'cycle':
        return functionOf((items) =>
          items.length > 0
            ? (items[index % items.length] ?? null)
            : fail(t('"cycle" needs an item.', '"cycle" 至少需要一个元素。')),
        );
      case 'changed':
        return functionOf((items) => {
          const before = this.#lastChange;
          this.#lastChange = new Tuple(items);
          return before === undefined || !areEqual(before, this.#lastChange);
        });
      default:
        return undefined;
    }
  }
}
