import { type Diagnostic, DiagnosticSeverity, type Uri } from 'vscode';
import { plural, type ResourceKind, t } from '../../server/engine/api/base.ts';
import { abilityOf, type Resource, resourceAt } from '../../server/engine/api/index.ts';

export interface Fault {
  readonly uri: Uri;
  readonly diagnostic: Diagnostic;
}

export interface Tally {
  readonly errors: number;
  readonly warnings: number;
}

/** A project's diagnostics, by the rows of the tree. A key is a kind, `kind.id`, or empty for the project. */
export class Faults {
  readonly #own = new Map<string, Fault[]>();
  readonly #tallies = new Map<string, Tally>();

  add(path: string, uri: Uri, diagnostics: readonly Diagnostic[]): void {
    const keys = keysAbove(resourceAt(path));
    const own = this.#own.get(keys[0]) ?? [];
    this.#own.set(keys[0], own);
    for (const diagnostic of diagnostics) own.push({ uri, diagnostic });
    const errors = diagnostics.filter(({ severity }) => severity === DiagnosticSeverity.Error).length;
    const added = { errors, warnings: diagnostics.length - errors };
    for (const key of keys) this.#tallies.set(key, sumOf([this.#tallyAt(key), added]));
  }

  /** Those in its own files: for an Ability, without its Nodes'. */
  of(kind?: ResourceKind, id?: string): readonly Fault[] {
    return this.#own.get(keyOf(kind, id)) ?? [];
  }

  get all(): readonly Fault[] {
    return [...this.#own.values()].flat();
  }

  /** With all that lies under it. */
  tally(kind?: ResourceKind, id?: string): Tally {
    return this.#tallyAt(keyOf(kind, id));
  }

  #tallyAt(key: string): Tally {
    return this.#tallies.get(key) ?? sumOf([]);
  }
}

function keyOf(kind = '', id?: string): string {
  return id === undefined ? kind : `${kind}.${id}`;
}

/** The row that shows a resource's faults, then the rows above it. */
function keysAbove(resource: Resource | undefined): [string, ...string[]] {
  if (!resource || resource.kind === 'settings') return [''];
  const { kind, id } = resource;
  if (kind === 'retrieval') return ['knowledge', ''];
  if (kind === 'node') return [keyOf(kind, id), ...keysAbove({ kind: 'ability', id: abilityOf(id) })];
  return [keyOf(kind, id), kind, ''];
}

export function ruleCodeOf({ code }: Diagnostic): string {
  return String(typeof code === 'object' ? code.value : code);
}

export function sumOf(tallies: readonly Tally[]): Tally {
  return {
    errors: tallies.reduce((sum, { errors }) => sum + errors, 0),
    warnings: tallies.reduce((sum, { warnings }) => sum + warnings, 0),
  };
}

/** Empty when there is no fault. */
export function describeTally({ errors, warnings }: Tally): string {
  return [
    errors > 0 && t(plural(errors, 'error'), `${errors} 个错误`),
    warnings > 0 && t(plural(warnings, 'warning'), `${warnings} 个警告`),
  ]
    .filter(Boolean)
    .join(t(', ', '，'));
}
