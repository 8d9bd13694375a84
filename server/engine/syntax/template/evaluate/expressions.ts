import { t } from '../../../base/language.ts';
import type { Token } from '../tokens.ts';
import type { Arguments, Expression, Step } from '../tree.ts';
import { applyFilter, applyTest, callWith, GLOBALS } from './library.ts';
import { memberOf, sliceOf } from './members.ts';
import { COMPARISONS, compare, operate } from './operators.ts';
import { escapeOf } from './printing.ts';
import { spend, unsupported } from './stops.ts';
import {
  asDict,
  asText,
  Dict,
  Instance,
  isTrue,
  iterate,
  numberIn,
  Placeholder,
  Tuple,
  Undefined,
  type Value,
  wrongType,
} from './values.ts';

/** The names of one block. */
export class Frame {
  readonly names = new Map<string, Value>();
  readonly parent: Frame | undefined;

  constructor(parent?: Frame, names: Iterable<readonly [string, Value]> = []) {
    this.parent = parent;
    for (const [name, value] of names) this.names.set(name, value);
  }

  get(name: string): Value {
    const value = this.names.get(name);
    return value === undefined
      ? this.parent
        ? this.parent.get(name)
        : (GLOBALS.get(name) ?? new Undefined(name))
      : value;
  }
}

/** What `a if b` gives when `b` fails. */
export const NO_ELSE = new Undefined('else');

/** From the loosest to the tightest. Jinja groups each from the left, even `**`. */
const LEVELS: readonly (readonly string[])[] = [
  Object.keys(COMPARISONS),
  ['+', '-'],
  ['~'],
  ['*', '/', '//', '%'],
  ['**'],
];
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

function unescaped({ text }: Token): string {
  return text.slice(1, -1).replace(/\\(x..|u.{4}|U.{8}|[0-7]{1,3}|.)/gsu, (whole, body: string) => {
    if (body === 'N') unsupported(t('a character given by name, as \\N{…}', '用名称表示的字符 \\N{…}'));
    if (/^[xuU0-7]/.test(body))
      return String.fromCodePoint(/^\d/.test(body) ? Number.parseInt(body, 8) : Number.parseInt(body.slice(1), 16));
    // Jinja first writes what is not ASCII as an escape, whose backslash the one before it then takes.
    return ESCAPES[body] ?? (body > '\x7f' ? escapeOf(body) : whole);
  });
}

function literal(tokens: readonly Token[]): Value {
  const [first] = tokens;
  if (first?.type === 'string') return tokens.map(unescaped).join('');
  const text = first?.text.replaceAll('_', '').toLowerCase() ?? 'none';
  if (first?.type === 'integer') return BigInt(text);
  return first?.type === 'float' ? Number(text) : text === 'none' ? null : text === 'true';
}

export function evaluate(expression: Expression, frame: Frame): Value {
  spend();
  const all = (operands: readonly Expression[]): Value[] => operands.map((operand) => evaluate(operand, frame));
  switch (expression.kind) {
    case 'name':
      return frame.get(expression.token.text);
    case 'string':
      return expression.value.name;
    case 'literal':
      return literal(expression.tokens);
    case 'chain':
      return applySteps(evaluate(expression.base, frame), expression.steps, frame);
    case 'not':
      return !isTrue(evaluate(expression.operand, frame));
    case 'signed': {
      const value = evaluate(expression.operand, frame);
      if (value instanceof Placeholder) return new Placeholder((expression.negative ? '-' : '') + value.path);
      const number = numberIn(value) ?? wrongType(value, t('a number', '数字'));
      return expression.negative ? -number : number;
    }
    case 'in':
      return compare('in', evaluate(expression.item, frame), evaluate(expression.container, frame));
    case 'and':
    case 'or': {
      let value: Value = null;
      for (const [at, operand] of expression.operands.entries()) {
        if (at > 0 && isTrue(value) === (expression.kind === 'or')) break;
        value = evaluate(operand, frame);
      }
      return value;
    }
    case 'list':
      return all(expression.operands);
    case 'tuple':
      return new Tuple(all(expression.operands));
    case 'dict': {
      const values = all(expression.operands);
      return new Dict(values.flatMap((key, at) => (at % 2 === 0 ? [[key, values[at + 1] ?? null] as const] : [])));
    }
    case 'operation':
      return operation(expression.operands, expression.operators, 0, frame);
    case 'conditional': {
      const taken = expression.branches.find(({ test }) => !test || isTrue(evaluate(test, frame)));
      return taken ? evaluate(taken.body, frame) : NO_ELSE;
    }
  }
}

function operation(operands: readonly Expression[], operators: readonly string[], level: number, frame: Frame): Value {
  if (operators.length === 0 && operands[0]) return evaluate(operands[0], frame);
  const cuts = operators.flatMap((operator, at) => (LEVELS[level]?.includes(operator) ? at : []));
  const part = (index: number): Value => {
    const [from, to] = [(cuts[index - 1] ?? -1) + 1, cuts[index] ?? operators.length];
    return operation(operands.slice(from, to + 1), operators.slice(from, to), level + 1, frame);
  };
  let left = part(0);
  for (const [index, cut] of cuts.entries()) {
    const [operator = '', right] = [operators[cut], part(index + 1)];
    if (level === 0 && !compare(operator, left, right)) return false;
    left = level === 0 ? right : operate(operator, left, right);
  }
  return level === 0 && cuts.length > 0 ? true : left;
}

function argumentsOf({ operands, labels }: Arguments, frame: Frame): [Value[], Map<string, Value>] {
  const [positional, named] = [[] as Value[], new Map<string, Value>()];
  for (const [at, operand] of operands.entries()) {
    const [label, value] = [labels[at], evaluate(operand, frame)];
    if (label === undefined) positional.push(value);
    else if (label === '*') for (const item of iterate(value)) positional.push(item);
    else if (label === '**') for (const [key, item] of asDict(value).entries()) named.set(asText(key), item);
    else named.set(label, value);
  }
  return [positional, named];
}

/** `caller` goes to the last step, which is then a call. */
export function applySteps(base: Value, steps: readonly Step[], frame: Frame, caller?: Value): Value {
  return steps.reduce<Value>((value, step, at) => {
    spend();
    if (step.kind === 'key') return memberOf(value, step.key.name, step.dotted);
    if (step.kind === 'index' || step.kind === 'slice') {
      const keys = step.operands.map((operand) => evaluate(operand, frame));
      return step.kind === 'slice' ? sliceOf(value, keys) : memberOf(value, keys[0] ?? null);
    }
    const [positional, named] = argumentsOf(step, frame);
    if (step.kind === 'filter') return applyFilter(step.name, [value, ...positional], named);
    if (step.kind !== 'call') return applyTest(step.name, [value, ...positional], named) !== step.negated;
    if (caller !== undefined && at === steps.length - 1) named.set('caller', caller);
    if (value instanceof Placeholder) return new Placeholder(`${value.path}()`);
    const call = value instanceof Instance ? value.call : undefined;
    return callWith('…', call ?? wrongType(value, t('a function', '函数')), positional, named);
  }, base);
}
