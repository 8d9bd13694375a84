import { t } from '../../../base/language.ts';
import { percentFormat } from './formatting.ts';
import { escapeHtml, repr, str } from './printing.ts';
import { fail, joined, meter, repeated, spend, unsupported } from './stops.ts';
import {
  areEqual,
  asText,
  Dict,
  iterate,
  Markup,
  numberIn,
  order,
  Placeholder,
  textIn,
  Tuple,
  type Value,
  wrongOperands,
} from './values.ts';

const MOST_BITS = 4096n;

export const COMPARISONS: Readonly<Record<string, (a: Value, b: Value) => boolean>> = {
  '==': areEqual,
  '!=': (a, b) => !areEqual(a, b),
  '<': (a, b) => order(a, b) < 0,
  '<=': (a, b) => order(a, b) <= 0,
  '>': (a, b) => order(a, b) > 0,
  '>=': (a, b) => order(a, b) >= 0,
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
};

function contains(container: Value, item: Value): boolean {
  if (textIn(container) !== undefined) return asText(container).includes(asText(item));
  if (container instanceof Dict) return container.get(item) !== undefined;
  for (const member of iterate(container)) if (areEqual(member, item)) return true;
  return false;
}

/** Of a placeholder, what asks for a difference is taken to fail, and any other comparison to hold. */
export function compare(operator: string, a: Value, b: Value): boolean {
  if (!(a instanceof Placeholder || b instanceof Placeholder)) return COMPARISONS[operator]?.(a, b) ?? false;
  meter.guesses++;
  const isNone = a === null || b === null;
  return (operator === '!=' || operator === 'not in') === (isNone && operator.endsWith('='));
}

export function operate(operator: string, a: Value, b: Value): Value {
  const [first, second] = [textIn(a), textIn(b)];
  if (operator === '~') return joined([str(a), str(b)]);
  if (operator === '%' && a instanceof Markup) unsupported(t('"%" on escaped text', '对已转义的文本使用 "%"'));
  if (operator === '%' && first !== undefined) return percentFormat(first, b);
  if (a instanceof Placeholder || b instanceof Placeholder) {
    if (operator === '+' && (first ?? second) !== undefined) return joined([str(a), str(b)]);
    const shown = (value: Value): string => (value instanceof Placeholder ? value.path : repr(value));
    return new Placeholder(`${shown(a)} ${operator} ${shown(b)}`);
  }
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return calculate(operator, x, y);
  if (operator === '+') return add(a, b);
  const times = x ?? y;
  const result =
    operator === '*' && typeof times === 'bigint' ? repeat(x === undefined ? a : b, Number(times)) : undefined;
  return result ?? wrongOperands(operator, a, b);
}

function add(a: Value, b: Value): Value {
  if (typeof a === 'string' && typeof b === 'string') return joined([a, b]);
  if (textIn(a) !== undefined && textIn(b) !== undefined)
    return new Markup(joined([escapeHtml(a).html, escapeHtml(b).html]));
  if (Array.isArray(a) && Array.isArray(b)) return [...iterate(a), ...iterate(b)];
  return a instanceof Tuple && b instanceof Tuple
    ? new Tuple([...iterate(a), ...iterate(b)])
    : wrongOperands('+', a, b);
}

function repeat(value: Value, times: number): Value | undefined {
  if (typeof value === 'string') return repeated(value, times);
  if (value instanceof Markup) return new Markup(repeated(value.html, times));
  const items = value instanceof Tuple ? value.items : value;
  if (!Array.isArray(items)) return undefined;
  const length = items.length * Math.max(0, times);
  spend(length);
  const copies = Array.from({ length }, (_, at): Value => items[at % items.length] ?? null);
  return value instanceof Tuple ? new Tuple(copies) : copies;
}

function calculate(operator: string, x: bigint | number, y: bigint | number): Value {
  const divisor = operator === '**' ? (y < 0 ? x : 1) : /[/%]/.test(operator) ? y : 1;
  if (Number(divisor) === 0) fail(t('Division by zero.', '除数为零。'));
  if (typeof x === 'bigint' && typeof y === 'bigint' && operator !== '/' && (operator !== '**' || y >= 0)) {
    const isHuge = operator === '**' && y > MOST_BITS;
    const result = isHuge ? undefined : wholeResult(operator, x, y);
    return result !== undefined && BigInt.asIntN(Number(MOST_BITS), result) === result
      ? result
      : unsupported(t('a number of so many digits', '位数这么多的数字'));
  }
  const [a, b] = [Number(x), Number(y)];
  const remainder = a % b !== 0 && a < 0 !== b < 0 ? (a % b) + b : Math.abs(a % b) * Math.sign(b);
  if (operator === '**') return power(a, b);
  if (operator === '//') return Math.round((a - remainder) / b);
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[operator] ?? remainder;
}

function wholeResult(operator: string, a: bigint, b: bigint): bigint {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  if (operator === '**') {
    spend((a.toString(16).length * Number(b)) / 8);
    return a ** b;
  }
  const remainder = ((a % b) + b) % b;
  return operator === '%' ? remainder : (a - remainder) / b;
}

/** JavaScript's `**` may differ from Python's in the last digit, so only what needs one rounding is computed. */
function power(base: number, exponent: number): number {
  if (exponent === 0.5 && base >= 0) return Math.sqrt(base);
  if (exponent === 2 && Number.isFinite(base * base)) return base * base;
  const whole =
    Number.isInteger(base) && Number.isInteger(exponent) && Math.abs(exponent) < 64
      ? Number(BigInt(base) ** BigInt(Math.abs(exponent)))
      : Number.NaN;
  if (Number.isSafeInteger(whole)) return exponent < 0 ? 1 / whole : whole;
  return unsupported(t('this power of a fraction, or to a fraction', '这种含小数的乘方'));
}
