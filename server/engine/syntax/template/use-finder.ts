import type { Span } from '../../base/text.ts';
import { allowsMissing, Guards } from './guards.ts';
import { accessOf, fullPath, pathOfElements, pathOfValue } from './paths.ts';
import { type Binding, type MutableUse, namesSetIn, Scope, UNKNOWN } from './scope.ts';
import type { Applied, Assignment, Branch, Expression, Load, Signature, Statement, Step, Target } from './tree.ts';
import type { Include, PathSegment, TemplateAnalysis } from './uses.ts';

const MACRO_NAMES = ['caller', 'varargs', 'kwargs'];

/** The filters that take the name of another, or of a test, and at which position. */
const TAKES_NAME = new Map<string, [Applied['kind'], number]>([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);

/** For each way that a condition can go, the names to try in turn. None where they are computed. */
function namesOfTemplate(template: Expression): PathSegment[][] {
  if (template.kind === 'conditional') return template.branches.flatMap(({ body }) => namesOfTemplate(body));
  const choices = template.kind === 'list' || template.kind === 'tuple' ? template.operands : [template];
  const names = choices.flatMap((choice) => (choice.kind === 'string' ? choice.value : []));
  return [names.length === choices.length ? names : []];
}

/** Walks a template in the order in which it runs, following Jinja's scopes. */
export class UseFinder {
  readonly uses: MutableUse[] = [];
  readonly includes: Include[] = [];
  readonly applied: TemplateAnalysis['applied'][number][] = [];
  readonly namesAtBlocks = new Set<string>();
  readonly texts: Span[] = [];
  /** Set on reaching a `cursor` statement. */
  cursorScope: Scope | undefined;
  readonly #guards = new Guards();
  readonly #template: readonly Statement[];
  /** How many of the blocks around the current place may not run. */
  #conditions = 0;

  constructor(template: readonly Statement[]) {
    this.#template = template;
    this.#walk(template, new Scope(undefined, template));
  }

  #walk(body: readonly Statement[], scope: Scope): void {
    for (const statement of body) {
      if (this.cursorScope) return;
      const count = statement.kind === 'if' || 'mentions' in statement ? 1 : 0;
      this.#conditions += count;
      this.#run(statement, scope);
      this.#conditions -= count;
    }
  }

  #run(statement: Statement, scope: Scope): void {
    switch (statement.kind) {
      case 'text':
        this.texts.push(statement);
        return;
      case 'print':
      case 'extension':
        return this.#readAll(statement.values, scope);
      case 'set':
        return this.#assign(statement.assignment, scope, scope);
      case 'capture':
        this.#readSteps(statement.filters, scope);
        this.#walk(statement.body, new Scope(scope, statement.body));
        return statement.target && this.#bind(statement.target, UNKNOWN, scope);
      case 'if':
        return this.#runIf(statement.branches, scope);
      case 'for':
        return this.#runFor(statement, scope);
      case 'autoescape':
        this.#read(statement.value, scope);
        return this.#walk(statement.body, new Scope(scope, statement.body));
      case 'with': {
        const inner = new Scope(scope, statement.body);
        for (const assignment of statement.assignments) this.#assign(assignment, scope, inner);
        return this.#walk(statement.body, inner);
      }
      case 'macro':
        scope.bindings.set(statement.name, UNKNOWN);
        return this.#runLater(statement.body, scope, MACRO_NAMES, statement.signature);
      case 'call':
        this.#read(statement.call, scope);
        return this.#runLater(statement.body, scope, MACRO_NAMES, statement.signature);
      case 'block':
        for (const name of scope.names()) this.namesAtBlocks.add(name);
        return this.#runLater(statement.body, scope, ['super']);
      case 'load':
        return this.#load(statement, scope);
      case 'cursor':
        this.cursorScope = scope;
    }
  }

  #runLater(body: readonly Statement[], scope: Scope, given: readonly string[], signature?: Signature): void {
    const inner = new Scope(scope, body, true);
    for (const name of (signature?.parameters ?? []).concat(given)) inner.bindings.set(name, UNKNOWN);
    this.#readAll(signature?.defaults ?? [], inner);
    this.#walk(body, inner);
  }

  #load(load: Load & Span, scope: Scope): void {
    const { verb, template, ignoresMissing, withContext, start, end } = load;
    this.#read(template, scope);
    // The template that is extended runs when this one has ended.
    const bound = verb === 'extends' ? [...namesSetIn(this.#template)] : withContext ? scope.names() : [];
    const locals = new Map(bound.map((name) => [name, scope.lookUp(name)?.path]));
    const conditional = this.#conditions > 0 || template.kind === 'conditional';
    const guards = this.#guards.inForce;
    const called = new Set<PathSegment>();
    for (const names of namesOfTemplate(template))
      this.includes.push({ verb, names, ignoresMissing, called, withContext, conditional, locals, guards, start, end });
    for (const [local, name] of load.bindings) scope.bindings.set(local, { imported: { called, name } });
  }

  /** Only a call is sure to fail on a name that an import lacks. */
  #noteCall(local: string, [first, second]: readonly Step[], scope: Scope): void {
    const { called, name } = scope.lookUp(local)?.imported ?? {};
    const member = first?.kind === 'key' && second?.kind === 'call' ? first.key : undefined;
    const taken = name ? first?.kind === 'call' && name : member;
    if (taken) called?.add(taken);
  }

  #assign(assignment: Assignment, scope: Scope, into: Scope): void {
    const source = this.#read(assignment.value, scope);
    const path = assignment.target.kind === 'name' ? pathOfValue(assignment.value, scope) : undefined;
    this.#bind(assignment, path ? { path, source } : UNKNOWN, into);
  }

  #bind({ target, names }: Target, binding: Binding, scope: Scope): void {
    // `set ns.total` binds nothing, and needs `ns`.
    for (const part of target.kind === 'tuple' ? target.operands : [target])
      if (part.kind === 'chain') this.#read(part.base, scope);
    for (const name of names) scope.bindings.set(name, binding);
  }

  #runIf(branches: readonly Branch<Statement[]>[], scope: Scope): void {
    const scopes: Scope[] = [];
    this.#eachBranch(branches, scope, (body) => {
      const inner = new Scope(scope, []);
      scopes.push(inner);
      this.#walk(body, inner);
    });
    if (!this.cursorScope) scope.adopt(scopes, branches.at(-1)?.test === undefined);
  }

  #runFor(loop: Extract<Statement, { kind: 'for' }>, scope: Scope): void {
    const { names, target, value } = loop.assignment;
    this.#read(value, scope);
    // A recursive loop runs again over whatever it hands to `loop(…)`.
    const path = target.kind === 'name' && !loop.recursive ? pathOfElements(value, scope) : undefined;
    const inner = new Scope(scope, loop.body);
    for (const name of names) inner.bindings.set(name, { path });
    this.#eachBranch([{ test: loop.filter, body: loop.body }], inner, (body) => {
      inner.bindings.set('loop', UNKNOWN);
      this.#walk(body, inner);
    });
    this.#walk(loop.otherwise, new Scope(scope, loop.otherwise));
  }

  /** A body runs when its own test holds and all earlier ones failed. */
  #eachBranch<Body>(branches: readonly Branch<Body>[], scope: Scope, visit: (body: Body) => void): void {
    const guards = this.#guards;
    guards.during(() => {
      for (const { test, body } of branches) {
        if (test) this.#read(test, scope);
        guards.during(() => {
          if (test) guards.assume(test, true, scope);
          visit(body);
        });
        if (test) guards.assume(test, false, scope);
      }
    });
  }

  /** Returns the use with which the expression starts, if it starts with one. */
  #read(expression: Expression, scope: Scope): MutableUse | undefined {
    switch (expression.kind) {
      case 'name':
        return this.#readPath(expression, scope);
      case 'chain': {
        const use =
          expression.base.kind === 'name' ? this.#readPath(expression, scope) : this.#read(expression.base, scope);
        if (expression.base.kind === 'name' && this.includes.length > 0)
          this.#noteCall(expression.base.token.text, expression.steps, scope);
        this.#readSteps(expression.steps, scope);
        return use;
      }
      case 'not':
      case 'signed':
        this.#read(expression.operand, scope);
        break;
      case 'in':
        this.#readAll([expression.item, expression.container], scope);
        break;
      case 'and':
      case 'or':
        this.#guards.during(() => {
          for (const operand of expression.operands) {
            this.#read(operand, scope);
            this.#guards.assume(operand, expression.kind === 'and', scope);
          }
        });
        break;
      case 'conditional':
        this.#eachBranch(expression.branches, scope, (value) => this.#read(value, scope));
        break;
      case 'tuple':
      case 'list':
      case 'dict':
      case 'operation':
        this.#readAll(expression.operands, scope);
        break;
      case 'string':
      case 'literal':
    }
    return undefined;
  }

  #readSteps(steps: readonly Step[], scope: Scope): void {
    for (const step of steps) {
      if (step.kind !== 'key') this.#readAll(step.operands, scope);
      if (step.kind !== 'filter' && step.kind !== 'test') continue;
      this.applied.push(step);
      const [kind, at = 0] = (step.kind === 'filter' && TAKES_NAME.get(step.name)) || [];
      const name = step.labels[at] === undefined ? step.operands[at] : undefined;
      if (kind && name?.kind === 'string') this.applied.push({ kind, ...name.value });
    }
  }

  #readAll(expressions: readonly Expression[], scope: Scope): void {
    for (const expression of expressions) this.#read(expression, scope);
  }

  #readPath(expression: Expression, scope: Scope): MutableUse | undefined {
    const access = accessOf(expression, scope);
    if (!access) return undefined;
    const { binding, prefix, segments, rest } = access;
    const mayBeMissing = allowsMissing(rest);
    if (mayBeMissing && binding?.source && segments.length === 0) binding.source.guarded = true;
    if (segments.length === 0) return binding?.source;
    const use = { prefix, segments, guarded: mayBeMissing || this.#guards.covers(fullPath(access)) };
    this.uses.push(use);
    return use;
  }
}
