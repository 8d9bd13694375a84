import { JINJA_GLOBALS } from './builtins.ts';
import type { Statement } from './tree.ts';
import type { PathSegment, TemplateUse } from './uses.ts';

export type Path = readonly string[];
export type MutableUse = { -readonly [Key in keyof TemplateUse]: TemplateUse[Key] };

export interface Binding {
  /** What the name stands for, if that is a constant path into what the template is given. */
  readonly path?: Path;
  /** The read that was assigned to the name. A guard on the name guards that read. */
  readonly source?: MutableUse;
  /** For what an import binds: the calls of that import so far, and the name taken, unless it is the whole module. */
  readonly imported?: { readonly called: Set<PathSegment>; readonly name: PathSegment | undefined };
}

export const UNKNOWN: Binding = {};

export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly #parent: Scope | undefined;
  readonly #body: readonly Statement[];
  readonly #runsLater: boolean;
  #everSet: Set<string> | undefined;

  /** Code that runs later, as a macro does, also sees what the scopes around it set after it. */
  constructor(parent: Scope | undefined, body: readonly Statement[], runsLater = false) {
    this.#parent = parent;
    this.#body = body;
    this.#runsLater = runsLater;
  }

  /** Undefined for a name that the template must be given. */
  lookUp(name: string, later = false): Binding | undefined {
    const binding = this.bindings.get(name);
    if (binding) return binding;
    if (later && (this.#everSet ??= namesSetIn(this.#body)).has(name)) return UNKNOWN;
    if (this.#parent) return this.#parent.lookUp(name, later || this.#runsLater);
    return JINJA_GLOBALS.includes(name) ? UNKNOWN : undefined;
  }

  /** Innermost first. */
  names(): string[] {
    return [...new Set([...this.bindings.keys(), ...(this.#parent?.names() ?? [])])];
  }

  /**
   * An `if` is no scope: what a branch sets is bound after it. Which branch ran is not known,
   * so a name keeps its meaning only if every way through gives it the same one.
   */
  adopt(branches: readonly Scope[], oneAlwaysRuns: boolean): void {
    for (const branch of branches) for (const name of branch.bindings.keys()) this.bindings.set(name, UNKNOWN);
    if (!oneAlwaysRuns) return;
    for (const [name, { path }] of branches[0]?.bindings ?? []) {
      if (path && branches.every((branch) => isSamePath(path, branch.bindings.get(name)?.path))) {
        this.bindings.set(name, { path });
      }
    }
  }
}

function isSamePath(path: Path, other: Path | undefined): boolean {
  return path.length === other?.length && path.every((key, index) => key === other[index]);
}

function namesBoundBy(statement: Statement): readonly string[] {
  if (statement.kind === 'set') return statement.assignment.names;
  if (statement.kind === 'capture') return statement.target?.names ?? [];
  if (statement.kind === 'macro') return [statement.name];
  return statement.kind === 'load' ? statement.bindings.map(([name]) => name) : [];
}

/** What a body binds in its own scope. */
export function namesSetIn(body: readonly Statement[], names = new Set<string>()): Set<string> {
  for (const statement of body) {
    for (const name of namesBoundBy(statement)) names.add(name);
    if (statement.kind === 'if') for (const branch of statement.branches) namesSetIn(branch.body, names);
  }
  return names;
}
