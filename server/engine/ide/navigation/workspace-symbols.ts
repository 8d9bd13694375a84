import { isRecord } from '../../base/data.ts';
import { nameOf } from '../../base/paths.ts';
import { compareText } from '../../base/text.ts';
import { abilityOf, type Resource } from '../../model/layout.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import { PerResource } from '../../model/per-resource.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, variableId } from '../../model/reference.ts';
import { foldForSearch, fuzzyDistance } from './fuzzy.ts';
import { type Target, targetOf } from './targets.ts';
import { viewOf } from '../../model/views.ts';
import { namesOf } from '../../model/values.ts';
import { PORTS, CONFIG } from '../../model/fields.ts';

export const MAX_WORKSPACE_SYMBOLS = 128;
/** Aliases can make a small Config hold very many variables. */
const MAX_VARIABLES = 20_000;

interface Entry {
  readonly symbol: SymbolId;
  readonly name: string;
  readonly container: string;
  /** The `name:` of an Ability or Node, which is often Chinese. */
  readonly title?: string;
}

interface SearchableEntry extends Entry {
  readonly foldedName: string;
  readonly foldedTitle: string | undefined;
}

export interface FoundSymbol {
  readonly project: Project;
  readonly symbol: SymbolId;
  /** It holds the text that matched, because editors filter the list again by it. */
  readonly label: string;
  readonly container: string;
  readonly target: Target;
}

interface Match extends Omit<FoundSymbol, 'target'> {
  readonly distance: number;
}

/** The best matches in all the projects. A query with a slash or dot is matched against whole addresses. */
export function searchSymbols(projects: readonly Project[], query: string): FoundSymbol[] {
  const wanted = foldForSearch(query.trim());
  const matches: Match[] = [];
  for (const project of projects) {
    for (const entry of symbolTableOf(project).entries()) {
      const match = matchOf(wanted, entry);
      if (match) matches.push({ project, symbol: entry.symbol, container: entry.container, ...match });
    }
  }
  matches.sort((a, b) => a.distance - b.distance || compareText(a.symbol.id, b.symbol.id));
  const found: FoundSymbol[] = [];
  for (const { project, symbol, label, container } of matches) {
    const target = targetOf(project, symbol);
    if (target) found.push({ project, symbol, label, container, target });
    if (found.length === MAX_WORKSPACE_SYMBOLS) break;
  }
  return found;
}

function matchOf(query: string, entry: SearchableEntry): { distance: number; label: string } | undefined {
  const { symbol, name, title, foldedName, foldedTitle } = entry;
  if (query === '') return { distance: isFolderKind(symbol.kind) ? Number(symbol.kind === 'node') : 2, label: name };
  const isQualified = query.includes('/') || query.includes('.');
  const byName = fuzzyDistance(query, isQualified ? foldForSearch(symbol.id) : foldedName) ?? Infinity;
  const byTitle = (foldedTitle === undefined ? undefined : fuzzyDistance(query, foldedTitle)) ?? Infinity;
  if (byName < Infinity) return { distance: Math.min(byName, byTitle), label: isQualified ? symbol.id : name };
  return byTitle < Infinity ? { distance: byTitle, label: `${name} (${title})` } : undefined;
}

class SymbolTable {
  readonly #byResource = new Map<string, readonly SearchableEntry[]>();
  readonly #values: PerResource<readonly SearchableEntry[]>;

  constructor(project: Project) {
    this.#values = new PerResource(project, {
      compute: (resource) => entriesOf(project, resource).map(searchable),
      changed: ({ kind, id }, _, after) => {
        if (after) this.#byResource.set(`${kind}:${id}`, after);
        else this.#byResource.delete(`${kind}:${id}`);
      },
    });
  }

  /** Catches up in a slice. True when nothing is left to do. */
  update(shouldPause?: () => boolean): boolean {
    return this.#values.updateAll(shouldPause);
  }

  entries(): SearchableEntry[] {
    this.update();
    return [...this.#byResource.values()].flat();
  }
}

const createTable = (project: Project): SymbolTable => new SymbolTable(project);

export function symbolTableOf(project: Project): SymbolTable {
  return project.extension(createTable);
}

function searchable({ symbol, name, container, title }: Entry): SearchableEntry {
  return {
    symbol,
    name,
    container,
    title,
    foldedName: foldForSearch(name),
    foldedTitle: title && foldForSearch(title),
  };
}

function entriesOf(project: Project, { kind, id }: Resource): Entry[] {
  if (kind === 'config') return variablesIn(viewOf(project, kind).values.variables ?? {});
  if (!isFolderKind(kind)) return [];
  const own = { symbol: { kind, id }, name: id, container: project.types[kind].label };
  if (kind === 'ability') return [{ ...own, title: viewOf(project, kind, id).values.name }];
  if (kind === 'mcp') {
    const tools = [...(mcpToolsOf(project, id)?.keys() ?? [])];
    return [
      own,
      ...tools.map((name): Entry => ({ symbol: { kind: 'mcp-tool', id: `${id}/${name}` }, name, container: id })),
    ];
  }
  if (kind !== 'node') return [own];
  const node = viewOf(project, kind, id);
  const ports = (['input', 'output'] as const).flatMap((port) =>
    namesOf(node.get(PORTS[port])).map((name) => ({
      symbol: { kind: port, id: `${id}.${name}` },
      name,
      container: `${id} ${node.spelling.nameOf(PORTS[port])}`,
    })),
  );
  return [{ ...own, name: nameOf(id), container: abilityOf(id), title: node.values.name }, ...ports];
}

function variablesIn(variables: Record<string, unknown>): Entry[] {
  const entries: Entry[] = [];
  const maps = [{ path: CONFIG.variables.steps.map(String), map: variables }];
  for (const { path, map } of maps) {
    for (const [name, value] of Object.entries(map)) {
      if (entries.length === MAX_VARIABLES) return entries;
      entries.push({ symbol: { kind: 'variable', id: variableId([...path, name]) }, name, container: path.join('.') });
      if (isRecord(value)) maps.push({ path: [...path, name], map: value });
    }
  }
  return entries;
}
