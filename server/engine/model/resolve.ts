import { NameMatcher } from '../base/near-miss.ts';
import { memoized, type Project } from './project.ts';
import { type Reference, type SymbolId, type SymbolKind, symbolKey } from './reference.ts';
import { existenceOf, namesIn, scopeOf } from './symbols.ts';

/** The first part of a reference that names nothing; `undefined` if it resolves or if that cannot be known. */
export function unresolvedPart(project: Project, reference: Reference): Reference | undefined {
  const outer = reference.qualifier && unresolvedPart(project, reference.qualifier);
  return outer ?? (existenceOf(project, reference.target) === 'missing' ? reference : undefined);
}

/** Whether the text only counts as a reference when what it names exists. */
export function isOptional({ site }: Reference): boolean {
  return site.form === 'code' && site.optional;
}

const matcherFor = memoized((project, key) => {
  const colon = key.indexOf(':');
  return new NameMatcher(namesIn(project, key.slice(0, colon) as SymbolKind, key.slice(colon + 1)));
});

/** The names in a symbol's scope that `name` is a near miss of. */
export function suggestionsFor(project: Project, symbol: SymbolId, name: string): string[] {
  return matcherFor(project, symbolKey({ kind: symbol.kind, id: scopeOf(symbol) })).nearest(name);
}
