import { compareText, type Location, type Span } from '../../base/text.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import { PerResource } from '../../model/per-resource.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, type Reference, type SymbolId, splitMember, symbolKey } from '../../model/reference.ts';
import { referenceIndexOf, referencesTo } from '../../model/reference-index.ts';
import { referencesForEditing } from '../half-typed.ts';
import { symbolAt } from '../symbol-at.ts';
import { declarationsOf, subjectAt } from './targets.ts';

/** The files that have text but do not parse. The index knows none of their references. */
class HalfTypedFiles {
  readonly #paths = new Set<string>();
  readonly #values: PerResource<readonly string[]>;

  constructor(project: Project) {
    this.#values = new PerResource(project, {
      compute: (resource) =>
        project.filesOf(resource).filter((file) => {
          const { parsed, faults } = project.facts(file);
          return !parsed && faults.length > 0;
        }),
      changed: (_, before = [], after = []) => {
        for (const file of before) this.#paths.delete(file);
        for (const file of after) this.#paths.add(file);
      },
    });
  }

  update(shouldPause?: () => boolean): boolean {
    return this.#values.updateAll(shouldPause);
  }

  paths(): string[] {
    this.update();
    return [...this.#paths];
  }
}

const createHalfTypedFiles = (project: Project): HalfTypedFiles => new HalfTypedFiles(project);

/** Does a slice of the work that `usesOf` would otherwise do at once. True when nothing is left. */
export function updateUses(project: Project, shouldPause: () => boolean): boolean {
  return referenceIndexOf(project).update(shouldPause) && project.extension(createHalfTypedFiles).update(shouldPause);
}

/** In order, and each place once: through a YAML alias, several references share one text. */
export function distinctPlaces<Place extends Location>(places: readonly Place[]): Place[] {
  return places
    .toSorted((a, b) => compareText(a.file, b.file) || a.start - b.start)
    .filter((place, index, all) => place.start !== all[index - 1]?.start || place.file !== all[index - 1]?.file);
}

function usesIn(project: Project, file: string, { kind, id }: SymbolId): Reference[] {
  return referencesForEditing(project, file).filter(({ target }) => target.kind === kind && target.id === id);
}

/** Every place that names a symbol, half-typed files included. */
export function usesOf(project: Project, symbol: SymbolId): Reference[] {
  const halfTyped = project.extension(createHalfTypedFiles).paths();
  return distinctPlaces([
    ...referencesTo(project, symbol),
    ...halfTyped.flatMap((file) => usesIn(project, file, symbol)),
  ]);
}

/** As `usesOf`; an enabled MCP tool is also used wherever `server/*` stands. */
export function effectiveUsesOf(project: Project, symbol: SymbolId): Reference[] {
  const { owner, name } = splitMember(symbol);
  const named = usesOf(project, symbol);
  if (symbol.kind !== 'mcp-tool' || !mcpToolsOf(project, owner)?.get(name)?.enabled) return named;
  return distinctPlaces([...named, ...usesOf(project, { kind: 'mcp-tool', id: `${owner}/${ALL_TOOLS}` })]);
}

export function referencesAt(project: Project, file: string, offset: number, withDeclaration: boolean): Location[] {
  const symbol = subjectAt(project, file, offset)?.symbol;
  if (!symbol) return [];
  return [...(withDeclaration ? declarationsOf(project, symbol) : []), ...usesOf(project, symbol)];
}

export interface Highlight extends Span {
  readonly role: 'reference' | 'declaration';
}

/** The other places in this file that name what is under the cursor. No other file is searched. */
export function highlightsAt(project: Project, file: string, offset: number): Highlight[] {
  const found = symbolAt(project, file, offset);
  if (!found) return [];
  const declares = ({ start }: Span): boolean => {
    const there = symbolAt(project, file, start);
    return there?.role === 'declaration' && symbolKey(there.symbol) === symbolKey(found.symbol);
  };
  const declarations = declarationsOf(project, found.symbol).filter(
    (name) => name.file === file && name.end > name.start && declares(name),
  );
  return distinctPlaces([
    { file, ...found.span, role: found.role },
    ...declarations.map(({ start, end }) => ({ file, start, end, role: 'declaration' as const })),
    ...usesIn(project, file, found.symbol).map(({ start, end }) => ({ file, start, end, role: 'reference' as const })),
  ]).map(({ start, end, role }) => ({ start, end, role }));
}
