import {
  FOLDER_KINDS,
  type FolderKind,
  isFolderKind,
  KINDS,
  mainFileOfSole,
  RESOURCE_KINDS,
  type ResourceKind,
  type SoleKind,
} from '../base/kinds.ts';
import { isIgnoredName, joinPath, nameOf } from '../base/paths.ts';

export const CONFIG_FILE = mainFileOfSole('config');
export const POLICY_FILE = mainFileOfSole('policy');
export const SYSTEM_PROMPT_FILE = mainFileOfSole('prompt');
export const RETRIEVAL_FILE = mainFileOfSole('retrieval');
export const SETTINGS_FILE = mainFileOfSole('settings');

/** A Node's id is its address, `ability/node`. */
export interface Resource<Kind extends ResourceKind = ResourceKind> {
  readonly kind: Kind;
  readonly id: string;
}

const OWNER_OF_SINGLE_FILE = new Map(
  RESOURCE_KINDS.flatMap((kind) =>
    isFolderKind(kind) || kind === 'tasks' ? [] : [[mainFileOfSole(kind), soleResource(kind)] as const],
  ),
);
const PREFIXES = FOLDER_KINDS.filter((kind) => kind !== 'node').map((kind) => ({
  kind,
  prefix: `${KINDS[kind].folder}/`,
}));
const NODES = `/${KINDS.node.folder}/`;

/** The one resource of a kind that is a single file. */
export function soleResource(kind: SoleKind): Resource {
  return { kind, id: KINDS[kind].sole };
}

/** The Ability in `ability/node`; an Ability's own id is returned as it is. */
export function abilityOf(id: string): string {
  const slash = id.indexOf('/');
  return slash < 0 ? id : id.slice(0, slash);
}

/** The folder that holds the folders of a kind; for Nodes, those of one Ability. */
export function parentFolderOf(kind: FolderKind, ability = ''): string {
  return kind === 'node' ? `${KINDS.ability.folder}/${ability}/${KINDS.node.folder}` : KINDS[kind].folder;
}

interface Place {
  readonly kind: ResourceKind;
  readonly folder: string;
  files?: readonly string[];
}

/** The checks of a resource look up its paths dozens of times, and a string that is used again is hashed only once. */
const recentPlaces = new Map<string, Place>();
const MOST_PLACES = 4096;

function placeOf({ kind, id }: Resource): Place {
  const known = recentPlaces.get(id);
  if (known?.kind === kind) return known;
  const { folder: parent, sole } = KINDS[kind];
  const inParent = kind === 'node' ? `${parentFolderOf(kind, abilityOf(id))}/${nameOf(id)}` : `${parent}/${id}`;
  const folder = sole === undefined ? inParent : parent;
  const place = { kind, folder, files: undefined };
  if (recentPlaces.size >= MOST_PLACES) recentPlaces.clear();
  recentPlaces.set(id, place);
  return place;
}

export function folderOf(resource: Resource): string {
  return placeOf(resource).folder;
}

/** The paths that the format names in a resource's folder, whether or not they exist. */
export function namedFilesOf(resource: Resource): readonly string[] {
  const place = placeOf(resource);
  return (place.files ??= KINDS[place.kind].files.map(({ name }) => joinPath(place.folder, name)));
}

/** The file that stands for a resource. For Knowledge that is `retrieval.yaml`, which holds its entry. */
export function mainFileOf(resource: Resource): string {
  return namedFilesOf(resource)[0] ?? RETRIEVAL_FILE;
}

/** The innermost resource whose place holds `path`, whether or not it exists. */
export function resourceAt(path: string): Resource | undefined {
  const single = OWNER_OF_SINGLE_FILE.get(path);
  if (single) return single;
  for (const { kind, prefix } of PREFIXES) {
    if (!path.startsWith(prefix)) continue;
    const id = nameAt(path, prefix.length);
    if (!id) return undefined;
    const end = prefix.length + id.length;
    const node = kind === 'ability' && path.startsWith(NODES, end) && nameAt(path, end + NODES.length);
    return node ? { kind: 'node', id: `${id}/${node}` } : { kind, id };
  }
  return isManifest(path) ? soleResource('tasks') : undefined;
}

/** `archive` holds the tasks that are done. It is history. */
export function isManifest(path: string): boolean {
  if (!path.startsWith(`${KINDS.tasks.folder}/`)) return false;
  const [task, file, deeper] = path.slice(KINDS.tasks.folder.length + 1).split('/', 3);
  return task !== 'archive' && deeper === undefined && KINDS.tasks.files.some(({ name }) => name === file);
}

function nameAt(path: string, start: number): string | undefined {
  const end = path.indexOf('/', start);
  const name = end < 0 ? path.slice(start) : path.slice(start, end);
  return isIgnoredName(name) ? undefined : name;
}
