import { t } from '../../base/language.ts';
import {
  isConstantName,
  parseCondition,
  parseExpression,
  parseFilter,
  parsePrimary,
  parseTuple,
} from './expressions.ts';
import { Fault, shortened } from './faults.ts';
import type { TokenStream } from './token-stream.ts';
import type { Token } from './tokens.ts';
import type { Action, Assignment, Expression, Load, Signature, Step, Target } from './tree.ts';
import type { PathSegment } from './uses.ts';

const NO_SIGNATURE: Signature = { parameters: [], defaults: [] };
const BARE_EXTENSION: Action = { kind: 'extension', values: [] };

/** Each reads a tag from after its name to before its closing delimiter. */
export const TAG_PARSERS = new Map<string, (stream: TokenStream) => Action>([
  ['if', (stream) => ({ kind: 'if', branches: [{ test: parseTuple(stream, parseCondition), body: [] }] })],
  ['for', parseFor],
  ['set', parseSet],
  ['with', parseWith],
  ['macro', parseMacro],
  ['call', parseCall],
  ['block', parseBlock],
  ['filter', (stream) => ({ kind: 'capture', filters: parseFilters(stream), body: [] })],
  ['autoescape', (stream) => ({ kind: 'autoescape', value: parseExpression(stream), body: [] })],
  ['extends', (stream) => load('extends', parseExpression(stream), true)],
  ['include', parseInclude],
  ['import', parseImport],
  ['from', parseFrom],
  ['print', parsePrint],
  ['do', (stream) => ({ kind: 'extension', values: [parseTuple(stream)] })],
  ['break', () => BARE_EXTENSION],
  ['continue', () => BARE_EXTENSION],
  ['debug', () => BARE_EXTENSION],
  ['trans', parseTrans],
  ['pluralize', (stream) => ({ kind: 'extension', values: stream.atClose ? [] : [parsePrimary(stream)] })],
]);

function parseFor(stream: TokenStream): Action {
  const target = parseTarget(stream);
  stream.expect('in');
  const assignment = { ...target, value: parseTuple(stream, parseCondition) };
  const filter = stream.take('if') ? parseExpression(stream) : undefined;
  const recursive = stream.take('recursive');
  return { kind: 'for', assignment, filter, recursive, body: [], otherwise: [], mentions: new Set() };
}

function parseSet(stream: TokenStream): Action {
  const members = new Set<Expression>();
  const parseItem = (): Expression => {
    if (stream.current.type !== 'name' || !stream.at('.', 1)) return parsePrimary(stream);
    const base = { kind: 'name', token: parseNewName(stream) } as const;
    stream.next();
    const { text: name, start, end } = stream.expectName();
    const member: Expression = {
      kind: 'chain',
      base,
      steps: [{ kind: 'key', key: { name, start, end }, dotted: true }],
    };
    members.add(member);
    return member;
  };
  const target = parseTarget(stream, parseItem, members);
  if (stream.take('=')) return { kind: 'set', assignment: { ...target, value: parseTuple(stream) } };
  const filters = stream.take('|') ? parseFilters(stream) : [];
  if (filters.length === 0 && !stream.atClose && !stream.at(':')) stream.expect('=');
  return { kind: 'capture', target, filters, body: [] };
}

function parseWith(stream: TokenStream): Action {
  const assignments: Assignment[] = [];
  while (!stream.atClose) {
    if (assignments.length > 0) stream.expect(',');
    const target = parseTarget(stream);
    stream.expect('=');
    assignments.push({ ...target, value: parseExpression(stream) });
  }
  return { kind: 'with', assignments, body: [] };
}

/** For names, `{% trans city=inputs.city, days %}` is a `with` block. */
function parseTrans(stream: TokenStream): Action {
  const assignments: Assignment[] = [];
  if (stream.current.type === 'string') stream.next();
  while (!stream.atClose) {
    if (assignments.length > 0 && !stream.at(':')) stream.expect(',');
    if (stream.at(':')) break;
    if (!stream.at('=', 1) && (stream.take('trimmed') || stream.take('notrimmed'))) continue;
    const target = { kind: 'name', token: parseNewName(stream) } as const;
    assignments.push({
      target,
      names: [target.token.text],
      value: stream.take('=') ? parseExpression(stream) : target,
    });
  }
  return { kind: 'with', assignments, body: [] };
}

function parseMacro(stream: TokenStream): Action {
  const name = parseNewName(stream).text;
  return { kind: 'macro', name, signature: parseSignature(stream), body: [], mentions: new Set() };
}

function parseCall(stream: TokenStream): Action {
  const signature = stream.at('(') ? parseSignature(stream) : NO_SIGNATURE;
  const first = stream.current;
  const call = parseExpression(stream);
  if (call.kind === 'chain' && call.steps.at(-1)?.kind === 'call')
    return { kind: 'call', call, name: 'caller', signature, body: [], mentions: new Set() };
  throw new Fault(stream.spanFrom(first), () =>
    t('A "call" block needs a call, such as {% call name() %}.', '"call" 块需要一个调用，例如 {% call name() %}。'),
  );
}

function parseBlock(stream: TokenStream): Action {
  const name = stream.expectName().text;
  return { kind: 'block', name, scoped: stream.take('scoped'), required: stream.take('required'), body: [] };
}

function load(verb: Load['verb'], template: Expression, withContext: boolean, bindings: Load['bindings'] = []): Load {
  return { kind: 'load', verb, template, ignoresMissing: false, withContext, bindings };
}

function parseInclude(stream: TokenStream): Action {
  const template = parseExpression(stream);
  const ignoresMissing = stream.take('ignore', 'missing');
  return { ...load('include', template, takeContext(stream) ?? true), ignoresMissing };
}

function parseImport(stream: TokenStream): Action {
  const template = parseExpression(stream);
  stream.expect('as');
  const name = parseNewName(stream).text;
  return load('import', template, takeContext(stream) ?? false, [[name]]);
}

function parseFrom(stream: TokenStream): Action {
  const template = parseExpression(stream);
  stream.expect('import');
  const bindings: [string, PathSegment][] = [];
  let withContext: boolean | undefined;
  while ((withContext = takeContext(stream)) === undefined) {
    const imported = parseNewName(stream);
    if (imported.text.startsWith('_')) {
      throw new Fault(imported, () =>
        t('A name that starts with "_" cannot be imported.', '不能导入以 "_" 开头的名称。'),
      );
    }
    const { text: name, start, end } = imported;
    bindings.push([stream.take('as') ? parseNewName(stream).text : name, { name, start, end }]);
    if ((withContext = takeContext(stream)) !== undefined || !stream.take(',')) break;
  }
  return load('from', template, withContext ?? false, bindings);
}

function parsePrint(stream: TokenStream): Action {
  const values: Expression[] = [];
  while (!stream.atClose) {
    if (values.length > 0) stream.expect(',');
    values.push(parseExpression(stream));
  }
  return { kind: 'print', values };
}

/** Undefined when the tag does not say. */
function takeContext(stream: TokenStream): boolean | undefined {
  if (stream.take('with', 'context')) return true;
  return stream.take('without', 'context') ? false : undefined;
}

function parseFilters(stream: TokenStream): Step[] {
  const steps: Step[] = [parseFilter(stream)];
  while (stream.take('|')) steps.push(parseFilter(stream));
  return steps;
}

function parseSignature(stream: TokenStream): Signature {
  if (!stream.at('(')) stream.expect('(');
  const parameters: string[] = [];
  const defaults: Expression[] = [];
  const parseParameter = (): void => {
    const token = parseNewName(stream);
    parameters.push(token.text);
    if (stream.take('=')) {
      defaults.push(parseExpression(stream));
    } else if (defaults.length > 0) {
      const name = shortened(token.text);
      throw new Fault(token, () =>
        t(
          `The parameter "${name}" needs a default, because one before it has one.`,
          `参数 "${name}" 需要默认值，因为它前面的参数有默认值。`,
        ),
      );
    }
  };
  stream.bracketed(')', parseParameter, false);
  return { parameters, defaults };
}

function parseNewName(stream: TokenStream): Token {
  if (isConstantName(stream.current.text)) throw stream.unexpected(() => t('a name', '名称'));
  return stream.expectName();
}

/** `members` are the parts that `parseItem` has read as `namespace.name`. */
function parseTarget(
  stream: TokenStream,
  parseItem: (stream: TokenStream) => Expression = parsePrimary,
  members?: ReadonlySet<Expression>,
): Target {
  const first = stream.current;
  if (first.type !== 'name' && !stream.at('(')) stream.expectName();
  const target = parseTuple(stream, parseItem);
  const names: string[] = [];
  const collect = (part: Expression): boolean => {
    if (part.kind === 'name') names.push(part.token.text);
    return part.kind === 'tuple' ? part.operands.every(collect) : part.kind === 'name' || members?.has(part) === true;
  };
  if (collect(target)) return { target, names };
  throw new Fault(stream.spanFrom(first), () => t('Only names can be assigned to.', '只能给名称赋值。'));
}
