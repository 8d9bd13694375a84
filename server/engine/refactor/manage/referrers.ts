import { isWithin, joinPath } from '../../base/paths.ts';
import { abilityOf, folderOf, type Resource } from '../../model/layout.ts';
import type { FolderKind, ResourceKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { partsOf, type Reference, symbolKey } from '../../model/reference.ts';
import { type Mentions, readyIndexOf } from '../../model/reference-index.ts';
import { nodesOf } from '../../model/resources.ts';
import { searchedResourcesOf } from './bystanders.ts';
import { REFERENCE_KINDS, type ReferenceKind } from '../../schema/file-schema.ts';
import type { Shape } from '../../schema/shape.ts';

// The whole reference index would also read every prompt and parse every `tool.py`, none of which can name a resource.
// These functions read the same facts, but only of the files that can.

export const NODE_GUIDE = 'ability.md';

export interface Referrer {
  readonly resource: Resource;
  readonly file: string;
}

const liesInAbility = (kind: ResourceKind): boolean => kind === 'ability' || kind === 'node';

/** The values of `x-trismind-ref` by which a file of the `holder` kind can name a resource of this kind. */
export function referenceKindsFor(kind: FolderKind, holder: ResourceKind): ReferenceKind[] {
  if (kind === 'node') return ['node', 'output'];
  // Outside an Ability a Node is named by its address, which names the Ability too.
  if (kind === 'ability') return liesInAbility(holder) ? ['ability'] : ['ability', 'node', 'output'];
  return [kind === 'mcp' ? 'tool' : kind];
}

const kindsByShape = new WeakMap<Shape, ReadonlySet<unknown>>();

/** Whether one of these kinds of reference can stand at or below a place. When in doubt, yes. */
export function mayHold(shape: Shape, kinds: readonly ReferenceKind[]): boolean {
  if (!shape.holdsReferences) return false;
  const held = kindsByShape.get(shape) ?? kindsWrittenIn(shape);
  kindsByShape.set(shape, held);
  return kinds.some((kind) => held.has(kind));
}

function kindsWrittenIn(shape: Shape): ReadonlySet<unknown> {
  const kinds = new Set<unknown>();
  const objects = new Set<object>(shape.parts.map(({ schema }) => schema));
  const keys = new Set<string>();
  for (const object of objects) {
    for (const [key, value] of Object.entries(object) as [string, unknown][]) {
      keys.add(key);
      if (key === 'x-trismind-ref') kinds.add(value);
      else if (typeof value === 'object' && value !== null) objects.add(value);
    }
  }
  const leadsElsewhere = keys.has('$ref') && !keys.has('definitions') && !keys.has('$defs');
  return leadsElsewhere || kinds.size === 0 ? new Set(REFERENCE_KINDS) : kinds;
}

/** For each kind of resource that can name one of this kind, the names of its files that can. */
export function holdersOf(project: Project, kind: FolderKind): [holder: ResourceKind, names: string[]][] {
  return (Object.keys(project.types) as ResourceKind[]).flatMap((holder) => {
    const kinds = referenceKindsFor(kind, holder);
    const names = project.types[holder].files
      .filter(({ name, schema }) =>
        schema
          ? project.schemaFor(schema).shapes.some((shape) => mayHold(shape, kinds))
          : kind === 'node' && name === NODE_GUIDE,
      )
      .map(({ name }) => name);
    return names.length > 0 ? [[holder, names]] : [];
  });
}

/** The files, existing or not, that can name a resource of a kind; given `id`, that very one. */
export function referrersOf(project: Project, kind: FolderKind, id?: string): Referrer[] {
  const scope = kind === 'node' && id !== undefined ? abilityOf(id) : undefined;
  const resourcesIn = (holder: ResourceKind): Resource[] => {
    if (scope === undefined || !liesInAbility(holder)) return searchedResourcesOf(project, holder);
    return holder === 'node' ? nodesOf(project, scope) : [{ kind: 'ability', id: scope }];
  };
  return holdersOf(project, kind).flatMap(([holder, names]) =>
    resourcesIn(holder).flatMap((resource) =>
      names.map((name) => ({ resource, file: joinPath(folderOf(resource), name) })),
    ),
  );
}

/** The places that name a resource, or that would if it existed. Those under `except` are not read. */
export function mentionsOfResource(project: Project, { kind, id }: Resource<FolderKind>, except?: string): Reference[] {
  return referrersOf(project, kind, id)
    .filter(({ file }) => except === undefined || !isWithin(except, file))
    .flatMap(({ file }) => project.facts(file).references.flatMap(partsOf))
    .filter(({ target }) => target.kind === kind && target.id === id);
}

/** The same for many resources, by `symbolKey`, in one pass over the files for each kind. */
export function mentionsOfResources(
  project: Project,
  resources: readonly Resource<FolderKind>[],
): Map<string, Reference[]> {
  const mentions = new Map(resources.map((resource) => [symbolKey(resource), [] as Reference[]]));
  for (const kind of new Set(resources.map((resource) => resource.kind))) {
    for (const { file } of referrersOf(project, kind)) {
      for (const part of project.facts(file).references.flatMap(partsOf)) {
        if (part.target.kind === kind) mentions.get(symbolKey(part.target))?.push(part);
      }
    }
  }
  return mentions;
}

/** The mentions of each id of a kind that is named. Near a Node, only its own Ability's Nodes are sure to be there. */
export function mentionsById(project: Project, kind: FolderKind, near?: string): ReadonlyMap<string, Mentions> {
  const index = kind === 'node' ? undefined : readyIndexOf(project);
  if (index) return index.mentionsById(kind);
  const byId = new Map<string, Map<Resource, Reference[]>>();
  for (const { resource, file } of referrersOf(project, kind, near)) {
    for (const part of project.facts(file).references.flatMap(partsOf)) {
      if (part.target.kind !== kind) continue;
      const mentions = byId.get(part.target.id) ?? new Map<Resource, Reference[]>();
      if (!mentions.get(resource)?.push(part)) byId.set(part.target.id, mentions.set(resource, [part]));
    }
  }
  return byId;
}

/** For each resource of a kind, the ids of the Abilities and Nodes that name it, sorted. */
export function usersByResource(project: Project, kind: FolderKind): (id: string) => string[] {
  const byId = mentionsById(project, kind);
  return (id) =>
    [...(byId.get(id)?.keys() ?? [])]
      .filter((user) => liesInAbility(user.kind))
      .map((user) => user.id)
      .sort();
}
