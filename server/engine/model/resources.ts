import { joinPath, nameOf } from '../base/paths.ts';
import { compareText } from '../base/text.ts';
import type { Entry } from '../db/disk.ts';
import { abilityOf, folderOf, parentFolderOf, type Resource, resourceAt, soleResource } from './layout.ts';
import { byKind, FOLDER_KINDS, type FolderKind, isFolderKind, type ResourceKind } from '../base/kinds.ts';
import { isIgnoredName } from '../base/paths.ts';
import { sameItems } from '../db/memo.ts';
import { memoized, type Project } from './project.ts';
import { namesOf } from './values.ts';
import { viewOf } from './views.ts';
import { kept, onlyIfEmpty } from './kept.ts';
import { isLeftOver } from './left-over.ts';

/** A dangling link without an extension was most likely a linked resource, and is reported as one. */
function isResourceFolder(name: string, entry: Entry | undefined): boolean {
  return !isIgnoredName(name) && (entry?.kind === 'folder' || (entry?.kind === 'broken' && !name.includes('.')));
}

const folderNames = memoized((project, parent) => {
  const names: string[] = [];
  for (const [name, entry] of project.store.list(parent).entries) if (isResourceFolder(name, entry)) names.push(name);
  return names.sort(compareText);
}, sameItems);

const resourceNames = memoized(
  (project, parent) =>
    folderNames(project, parent).filter((name) => {
      const resource = resourceAt(joinPath(parent, name));
      return !resource || !isFolderKind(resource.kind) || HAS_FOLDER[resource.kind](project, resource.id);
    }),
  sameItems,
);

// An entry alone also makes Knowledge known, so that a lost folder is one fault and not one at each use.
const entriesWithoutFolder = kept('lost-knowledge', onlyIfEmpty<string>(), (project) => {
  const folders = new Set(resourceNames(project, parentFolderOf('knowledge')));
  return namesOf(viewOf(project, 'retrieval').values.knowledge).filter((id) => isFolderName(id) && !folders.has(id));
});

const knowledgeIds = memoized(
  (project) =>
    [...resourceNames(project, parentFolderOf('knowledge')), ...entriesWithoutFolder(project)].sort(compareText),
  sameItems,
);

const knowledgeIdSet = memoized((project) => new Set(knowledgeIds(project)));
const hasKnowledge = memoized((project, id) => knowledgeIdSet(project).has(id));

function isFolderName(name: string): boolean {
  return name !== '' && !name.includes('/') && !isIgnoredName(name);
}

/** The names of an Ability's Node folders, sorted. */
export function nodeNamesOf(project: Project, ability: string): readonly string[] {
  return resourceNames(project, parentFolderOf('node', ability));
}

/** The same with any left-over folders, which spares listing each. */
export function nodeFoldersOf(project: Project, ability: string): readonly string[] {
  return folderNames(project, parentFolderOf('node', ability));
}

export function nodesOf(project: Project, ability: string): Resource<'node'>[] {
  return nodeNamesOf(project, ability).map((name) => ({ kind: 'node', id: `${ability}/${name}` }));
}

/** Sorted by id; Nodes by their Ability first. */
export function idsOf(project: Project, kind: FolderKind): readonly string[] {
  if (kind === 'knowledge') return knowledgeIds(project);
  if (kind !== 'node') return resourceNames(project, parentFolderOf(kind));
  return idsOf(project, 'ability').flatMap((ability) => nodesOf(project, ability).map(({ id }) => id));
}

/** Each reference asks, and so do most checks. */
const HAS_FOLDER: Record<FolderKind, (project: Project, id: string) => boolean> = byKind(FOLDER_KINDS, (kind) =>
  memoized((project, id) => {
    const resource = { kind, id };
    const name = kind === 'node' ? nameOf(id) : id;
    if (!isFolderName(name)) return false;
    if (kind === 'node' && (!isFolderName(abilityOf(id)) || id.length !== abilityOf(id).length + 1 + name.length))
      return false;
    return isResourceFolder(name, project.store.entry(folderOf(resource))) && !isLeftOver(project, resource);
  }),
);

export function hasResource(project: Project, { kind, id }: Resource): boolean {
  if (!isFolderKind(kind)) return id === soleResource(kind).id;
  return HAS_FOLDER[kind](project, id) || (kind === 'knowledge' && isFolderName(id) && hasKnowledge(project, id));
}

export function resourcesOf(project: Project, kind: ResourceKind): Resource[] {
  return isFolderKind(kind) ? idsOf(project, kind).map((id) => ({ kind, id })) : [soleResource(kind)];
}

/** With left-over folders, which only a look inside tells from resources. */
export function candidatesOf(project: Project, kind: ResourceKind): Resource[] {
  if (!isFolderKind(kind) || kind === 'knowledge') return resourcesOf(project, kind);
  if (kind !== 'node') return folderNames(project, parentFolderOf(kind)).map((id) => ({ kind, id }));
  return candidatesOf(project, 'ability').flatMap(({ id }) =>
    folderNames(project, parentFolderOf(kind, id)).map((name) => ({ kind, id: `${id}/${name}` })),
  );
}

/**
 * Every resource, in the order of the table of kinds. The array is the same one until the set changes.
 * Left-over folders are among them, since to tell would list every folder at once: `hasResource` tells.
 */
export const allResources = memoized((project): readonly Resource[] =>
  (Object.keys(project.types) as ResourceKind[]).flatMap((kind) => candidatesOf(project, kind)),
);
