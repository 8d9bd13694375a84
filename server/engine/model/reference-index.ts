import { compareText, touches } from '../base/text.ts';
import type { Resource } from './layout.ts';
import { PerResource } from './per-resource.ts';
import type { Project } from './project.ts';
import { partsOf, type Reference, type SymbolId, symbolKey } from './reference.ts';
import { isOptional } from './resolve.ts';
import { existenceOf } from './symbols.ts';
import { distinctReferences, fragmentReferencesOf, referencesOfFile } from './fragments.ts';

export type Mentions = ReadonlyMap<Resource, readonly Reference[]>;

/** The one index from a symbol to the places that name it. It follows the project's changes by itself. */
export class ReferenceIndex {
  readonly #bySymbol = new Map<string, Map<Resource, Reference[]>>();
  readonly #entries: PerResource<{ resource: Resource; parts: Reference[] }>;

  constructor(project: Project) {
    this.#entries = new PerResource(project, {
      compute: (resource) => ({
        resource,
        parts: project
          .presentFilesOf(resource)
          .flatMap((file) => project.facts(file).references)
          .concat(fragmentReferencesOf(project, resource))
          .flatMap(partsOf),
      }),
      changed: (_, before, after) => {
        if (before) for (const part of before.parts) this.#remove(before.resource, part);
        if (after) for (const part of after.parts) this.#add(after.resource, part);
      },
    });
  }

  /** Catches up in a slice, so that a later question need not wait. True when nothing is left to do. */
  update(shouldPause?: () => boolean): boolean {
    return this.#entries.updateAll(shouldPause);
  }

  /** By the resource that holds them, in no fixed order. Code spans that would become references are included. */
  mentionsOf(symbol: SymbolId): Mentions {
    this.update();
    return this.#bySymbol.get(symbolKey(symbol)) ?? new Map();
  }

  get isComplete(): boolean {
    return this.#entries.outdatedCount === 0;
  }

  /** `mentionsOf` each id of a kind that is named. */
  mentionsById(kind: SymbolId['kind']): Map<string, Mentions> {
    this.update();
    const byId = new Map<string, Mentions>();
    const prefix = symbolKey({ kind, id: '' });
    for (const [key, mentions] of this.#bySymbol)
      if (key.startsWith(prefix)) byId.set(key.slice(prefix.length), mentions);
    return byId;
  }

  #add(resource: Resource, part: Reference): void {
    const key = symbolKey(part.target);
    let users = this.#bySymbol.get(key);
    if (!users) this.#bySymbol.set(key, (users = new Map()));
    const parts = users.get(resource);
    if (parts) parts.push(part);
    else users.set(resource, [part]);
  }

  #remove(resource: Resource, part: Reference): void {
    const key = symbolKey(part.target);
    const users = this.#bySymbol.get(key);
    if (users?.delete(resource) && users.size === 0) this.#bySymbol.delete(key);
  }
}

const indexes = new WeakMap<Project, ReferenceIndex>();

export function referenceIndexOf(project: Project): ReferenceIndex {
  const index = indexes.get(project) ?? new ReferenceIndex(project);
  indexes.set(project, index);
  return index;
}

/** The index, if asking it costs nothing, as in an editor. */
export function readyIndexOf(project: Project): ReferenceIndex | undefined {
  const index = indexes.get(project);
  return index?.isComplete ? index : undefined;
}

/** Every place that names a symbol, whether or not it exists, by file and offset. */
export function referencesTo(project: Project, symbol: SymbolId): Reference[] {
  const exists = existenceOf(project, symbol) === 'found';
  return distinctReferences([...referenceIndexOf(project).mentionsOf(symbol).values()].flat())
    .filter((reference) => exists || !isOptional(reference))
    .sort((a, b) => compareText(a.file, b.file) || a.start - b.start);
}

/** The resources that name a symbol, sorted by id. */
export function usersOf(project: Project, symbol: SymbolId): Resource[] {
  return [...referenceIndexOf(project).mentionsOf(symbol).keys()].sort((a, b) => compareText(a.id, b.id));
}

/** Each name that a file's references are made of, without code spans that are plain text. */
export function referencesIn(project: Project, file: string): Reference[] {
  return referencesOfFile(project, file)
    .filter((reference) => !isOptional(reference) || existenceOf(project, reference.target) === 'found')
    .flatMap(partsOf);
}

export function referenceAt(project: Project, file: string, offset: number): Reference | undefined {
  return referencesIn(project, file).findLast((reference) => touches(reference, offset));
}
