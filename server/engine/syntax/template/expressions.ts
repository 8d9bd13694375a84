import { t } from '../../base/language.ts';
import { Fault } from './faults.ts';
import type { TokenStream } from './token-stream.ts';
import { type Applied, type Arguments, type Branch, type Expression, NONE, type Step } from './tree.ts';

const CONSTANTS = new Set(['true', 'false', 'none', 'True', 'False', 'None']);
const BINARY_OPERATORS = new Set(['+', '-', '*', '/', '//', '%', '**', '~', '==', '!=', '<', '<=', '>', '>=', 'in']);
const NO_TEST_ARGUMENT = new Set(['else', 'or', 'and']);

const NO_ARGUMENTS: Arguments = { operands: [], labels: [] };

type Parse = (stream: TokenStream) => Expression;

export const isConstantName = (name: string): boolean => CONSTANTS.has(name);

/** `a` or `a, b`, without brackets. */
export function parseTuple(stream: TokenStream, parseItem: Parse = parseExpression): Expression {
  const first = parseItem(stream);
  if (!stream.at(',')) return first;
  const operands = [first];
  while (stream.take(',') && !stream.atClose) operands.push(parseItem(stream));
  return { kind: 'tuple', operands };
}

export function parseExpression(stream: TokenStream): Expression {
  let body = parseCondition(stream);
  if (!stream.at('if')) return body;
  const branches: Branch<Expression>[] = [];
  for (;;) {
    const tests: Expression[] = [];
    while (stream.take('if')) tests.push(parseCondition(stream));
    // `a if b if c` is `(a if b) if c`.
    const test = tests.pop();
    if (tests.length > 0)
      body = { kind: 'conditional', branches: [{ test: { kind: 'and', operands: tests.reverse() }, body }] };
    branches.push({ test, body });
    if (!test || !stream.take('else')) return { kind: 'conditional', branches };
    body = parseCondition(stream);
  }
}

/** An expression with no `if` of its own. */
export function parseCondition(stream: TokenStream): Expression {
  return parseJoined(stream, 'or', parseAnd);
}

const parseAnd: Parse = (stream) => parseJoined(stream, 'and', parseNot);

function parseJoined(stream: TokenStream, kind: 'and' | 'or', parseOperand: Parse): Expression {
  const first = parseOperand(stream);
  if (!stream.at(kind)) return first;
  const operands = [first];
  while (stream.take(kind)) operands.push(parseOperand(stream));
  return { kind, operands };
}

function parseNot(stream: TokenStream): Expression {
  let count = 0;
  while (stream.take('not')) count++;
  const operand = parseOperation(stream);
  if (count === 0) return operand;
  const negation: Expression = { kind: 'not', operand };
  return count % 2 === 1 ? negation : { kind: 'not', operand: negation };
}

const atOperator = (stream: TokenStream): boolean =>
  stream.atAny(BINARY_OPERATORS) || (stream.at('not') && stream.at('in', 1));

function parseOperation(stream: TokenStream): Expression {
  const first = parseOperand(stream);
  if (!atOperator(stream)) return first;
  const operands = [first];
  const operators: string[] = [];
  while (atOperator(stream)) {
    operators.push(stream.take('not', 'in') ? 'not in' : stream.next().text);
    operands.push(parseOperand(stream));
  }
  const [[, container], [operator]] = [operands, operators];
  if (!container || operands.length > 2 || !operator?.endsWith('in')) return { kind: 'operation', operands, operators };
  const membership: Expression = { kind: 'in', item: first, container };
  return operator === 'in' ? membership : { kind: 'not', operand: membership };
}

function parseOperand(stream: TokenStream): Expression {
  let signs = '';
  while (stream.at('-') || stream.at('+')) signs += stream.next().text;
  const value = parseAccess(stream);
  const steps: Step[] = [];
  for (;;) {
    if (stream.take('|')) steps.push(parseFilter(stream));
    else if (stream.take('is')) steps.push(parseTest(stream));
    else if (stream.at('(')) steps.push({ kind: 'call', ...parseArguments(stream) });
    else
      return chain(
        signs ? { kind: 'signed', negative: signs.split('-').length % 2 === 0, operand: value } : value,
        steps,
      );
  }
}

function chain(base: Expression, steps: Step[]): Expression {
  if (steps.length === 0) return base;
  return base.kind === 'chain' ? { ...base, steps: base.steps.concat(steps) } : { kind: 'chain', base, steps };
}

function parseAccess(stream: TokenStream): Expression {
  const base = parsePrimary(stream);
  const steps: Step[] = [];
  for (;;) {
    if (stream.take('.')) steps.push(parseAttribute(stream));
    else if (stream.at('[')) steps.push(parseSubscript(stream));
    else if (stream.at('(')) steps.push({ kind: 'call', ...parseArguments(stream) });
    else return chain(base, steps);
  }
}

function parseAttribute(stream: TokenStream): Step {
  if (stream.current.type === 'integer') return { kind: 'index', operands: [parsePrimary(stream)] };
  const { text: name, start, end } = stream.expectName();
  return { kind: 'key', key: { name, start, end }, dotted: true };
}

function parseSubscript(stream: TokenStream): Step {
  const operands: Expression[] = [];
  let [isSlice, parts] = [false, 0];
  const parsePart = (): void => {
    parts++;
    operands.push(stream.at(':') ? NONE : parseExpression(stream));
    for (let colons = 1; colons <= 2 && stream.take(':'); colons++) {
      isSlice = true;
      const isLeftOut = stream.at(']') || stream.at(',') || (colons === 1 && stream.at(':'));
      operands.push(isLeftOut ? NONE : parseExpression(stream));
    }
  };
  stream.bracketed(']', parsePart, false);
  const [key] = operands;
  if (isSlice && parts === 1) return { kind: 'slice', operands };
  if (operands.length === 1 && key?.kind === 'string') return { kind: 'key', key: key.value, dotted: false };
  return { kind: 'index', operands: operands.length === 1 ? operands : [{ kind: 'tuple', operands }] };
}

export function parsePrimary(stream: TokenStream): Expression {
  const token = stream.current;
  if (token.type === 'string') return parseStrings(stream);
  if (token.type === 'name' || token.type === 'integer' || token.type === 'float') {
    stream.next();
    return token.type === 'name' && !isConstantName(token.text)
      ? { kind: 'name', token }
      : { kind: 'literal', tokens: [token] };
  }
  const operands: Expression[] = [];
  if (stream.at('(')) {
    let isTuple = false;
    stream.bracketed(')', () => {
      operands.push(parseExpression(stream));
      isTuple ||= stream.at(',');
    });
    return (isTuple ? undefined : operands[0]) ?? { kind: 'tuple', operands };
  }
  if (stream.at('[')) {
    stream.bracketed(']', () => operands.push(parseExpression(stream)));
  } else if (stream.at('{')) {
    stream.bracketed('}', () => {
      operands.push(parseExpression(stream));
      stream.expect(':');
      operands.push(parseExpression(stream));
    });
  } else {
    throw stream.unexpected(() => t('an expression', '表达式'));
  }
  return { kind: token.text === '[' ? 'list' : 'dict', operands };
}

/** Only a lone string without escapes or line ends is known, since only its text is its value. */
function parseStrings(stream: TokenStream): Expression {
  const { text, start, end } = stream.current;
  const tokens = [stream.next()];
  while (stream.current.type === 'string') tokens.push(stream.next());
  const isPlain = tokens.length === 1 && !/[\\\r\n]/.test(text);
  const name = text.slice(1, -1);
  // A key that reads "[]" would pass for ELEMENT.
  return isPlain && name !== '[]'
    ? { kind: 'string', value: { name, start: start + 1, end: end - 1 } }
    : { kind: 'literal', tokens };
}

function parseDottedName(stream: TokenStream): Pick<Applied, 'name' | 'start' | 'end'> {
  const first = stream.current;
  let name = stream.expectName().text;
  while (stream.take('.')) name += `.${stream.expectName().text}`;
  return { name, ...stream.spanFrom(first) };
}

export function parseFilter(stream: TokenStream): Step {
  return {
    kind: 'filter',
    negated: false,
    ...parseDottedName(stream),
    ...(stream.at('(') ? parseArguments(stream) : NO_ARGUMENTS),
  };
}

function parseTest(stream: TokenStream): Step {
  const test = { kind: 'test', negated: stream.take('not'), ...parseDottedName(stream) } as const;
  if (stream.at('(')) return { ...test, ...parseArguments(stream) };
  if (stream.at('is')) {
    throw new Fault(stream.current, () =>
      t('Tests cannot be chained with "is". Join them with "and".', '不能用 "is" 连写多个测试。请用 "and" 连接。'),
    );
  }
  const { type } = stream.current;
  const startsValue =
    type === 'name' || type === 'string' || type === 'integer' || type === 'float' || stream.at('[') || stream.at('{');
  const hasArgument = startsValue && !stream.atAny(NO_TEST_ARGUMENT);
  return { ...test, operands: hasArgument ? [parseAccess(stream)] : [], labels: [] };
}

function parseArguments(stream: TokenStream): Arguments {
  const operands: Expression[] = [];
  const labels: (string | undefined)[] = [];
  const seen = { named: false, list: false, map: false };
  stream.bracketed(')', () => {
    const first = stream.current;
    const isNamed = first.type === 'name' && stream.take(first.text, '=');
    const form = isNamed ? 'named' : stream.take('*') ? 'list' : stream.take('**') ? 'map' : 'plain';
    operands.push(parseExpression(stream));
    if (seen.map || (form === 'list' && seen.list) || (form === 'plain' && (seen.list || seen.named))) {
      throw new Fault(stream.spanFrom(first), () =>
        t(
          'This argument is out of order. Positional arguments come first, then named ones and one *list, then one **map.',
          '这个参数的顺序不对。位置参数在最前，其次是具名参数和一个 *list，最后是一个 **map。',
        ),
      );
    }
    if (form !== 'plain') seen[form] = true;
    labels.push(form === 'plain' ? undefined : first.text);
  });
  return { operands, labels };
}
