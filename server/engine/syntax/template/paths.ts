import { MAX_NESTING } from '../../base/limits.ts';
import type { Binding, Path, Scope } from './scope.ts';
import type { Expression, Step } from './tree.ts';
import { ELEMENT, type PathSegment } from './uses.ts';

/** The constant path with which an expression starts. */
export interface Access {
  /** Undefined when the first name is not local. */
  readonly binding: Binding | undefined;
  readonly prefix: Path;
  readonly segments: readonly PathSegment[];
  /** What is done to the value at that path. */
  readonly rest: readonly Step[];
}

// These give some of a list's own elements, in some order.
const ELEMENT_FILTERS = new Set(['sort', 'reverse', 'list', 'unique', 'select', 'reject', 'selectattr', 'rejectattr']);

export function accessOf(expression: Expression, scope: Scope): Access | undefined {
  const base = expression.kind === 'chain' ? expression.base : expression;
  if (base.kind !== 'name') return undefined;
  const { text: name, start, end } = base.token;
  const binding = scope.lookUp(name);
  if (binding && !binding.path) return undefined;

  const steps = expression.kind === 'chain' ? expression.steps : [];
  const segments: PathSegment[] = binding ? [] : [{ name, start, end }];
  let taken = 0;
  for (const step of steps) {
    if (step.kind !== 'key' || (step.dotted && steps[taken + 1]?.kind === 'call')) break;
    segments.push(step.key);
    taken++;
  }
  return { binding, prefix: binding?.path ?? [], segments, rest: steps.slice(taken) };
}

export function fullPath({ prefix, segments }: Pick<Access, 'prefix' | 'segments'>): Path {
  const path = prefix.slice();
  for (const { name } of segments) path.push(name);
  return path;
}

/** No data is nested deeper, and without a limit a run of `set a = a.b` would take quadratic memory. */
const limited = (path: Path): Path | undefined => (path.length <= MAX_NESTING ? path : undefined);

export function pathOfValue(value: Expression, scope: Scope): Path | undefined {
  const access = accessOf(value, scope);
  return access?.rest.length === 0 ? limited(fullPath(access)) : undefined;
}

export function pathOfElements(value: Expression, scope: Scope): Path | undefined {
  const access = accessOf(value, scope);
  const keepsElements = (step: Step): boolean =>
    step.kind === 'slice' || (step.kind === 'filter' && ELEMENT_FILTERS.has(step.name));
  return access?.rest.every(keepsElements) ? limited([...fullPath(access), ELEMENT]) : undefined;
}
