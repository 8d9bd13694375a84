import { isAbsolutePath, joinPath, nameOf, isIgnoredName } from '../base/paths.ts';
import { MAX_FILE_BYTES, MAX_KNOWLEDGE_SOURCE_BYTES } from '../base/limits.ts';

export const CONFIG_FILE = 'trismind/config.yaml';
export const POLICY_FILE = 'trismind/policy.yaml';
export const SYSTEM_PROMPT_FILE = 'prompts/system.md';
export const RETRIEVAL_FILE = 'knowledge/retrieval.yaml';
export const SETTINGS_FILE = '.trismind-lsp.yaml';

/** The kinds that a user can create and delete: each resource is a folder. */
export const FOLDER_KINDS = ['ability', 'node', 'skill', 'tool', 'mcp', 'knowledge'] as const;
export type FolderKind = (typeof FOLDER_KINDS)[number];

/** The nine kinds of the manual. */
export const PUBLIC_KINDS = [...FOLDER_KINDS, 'prompt', 'policy', 'config'] as const;
export type PublicKind = (typeof PUBLIC_KINDS)[number];

/** `retrieval` and `settings` own the two files that belong to no one resource. */
export type ResourceKind = PublicKind | 'retrieval' | 'settings';

/** A Node's id is its address, `ability/node`. */
export interface Resource<Kind extends ResourceKind = ResourceKind> {
  readonly kind: Kind;
  readonly id: string;
}

const FOLDERS = {
  ability: { parent: 'abilities', main: 'ability.yaml' },
  node: { parent: 'nodes', main: 'node.yaml' },
  skill: { parent: 'skills', main: 'SKILL.md' },
  tool: { parent: 'tools/local', main: 'tool.py' },
  mcp: { parent: 'tools/mcp', main: 'config.yaml' },
  knowledge: { parent: 'knowledge', main: undefined },
} satisfies Record<FolderKind, object>;

const SINGLE_FILES = {
  prompt: { id: 'system', path: SYSTEM_PROMPT_FILE },
  policy: { id: 'policy', path: POLICY_FILE },
  config: { id: 'config', path: CONFIG_FILE },
  retrieval: { id: 'retrieval', path: RETRIEVAL_FILE },
  settings: { id: 'settings', path: SETTINGS_FILE },
} satisfies Record<Exclude<ResourceKind, FolderKind>, object>;

const OWNER_OF_SINGLE_FILE = new Map(
  Object.entries(SINGLE_FILES).map(([kind, { id, path }]) => [path, { kind: kind as ResourceKind, id }]),
);

export function isFolderKind(kind: string): kind is FolderKind {
  return Object.hasOwn(FOLDERS, kind);
}

/** The one resource of a kind that is a single file. */
export function soleResource(kind: Exclude<ResourceKind, FolderKind>): Resource {
  return { kind, id: SINGLE_FILES[kind].id };
}

/** The Ability in `ability/node`; an Ability's own id is returned as it is. */
export function abilityOf(id: string): string {
  const slash = id.indexOf('/');
  return slash < 0 ? id : id.slice(0, slash);
}

/** The folder that holds the folders of a kind; for Nodes, those of one Ability. */
export function parentFolderOf(kind: FolderKind, ability = ''): string {
  return kind === 'node' ? `${FOLDERS.ability.parent}/${ability}/${FOLDERS.node.parent}` : FOLDERS[kind].parent;
}

export function folderOf({ kind, id }: Resource): string {
  if (kind === 'node') return `${parentFolderOf(kind, abilityOf(id))}/${nameOf(id)}`;
  if (isFolderKind(kind)) return `${FOLDERS[kind].parent}/${id}`;
  const { path } = SINGLE_FILES[kind];
  return path.slice(0, Math.max(0, path.indexOf('/')));
}

/** The file that stands for a resource. For Knowledge that is `retrieval.yaml`, which holds its entry. */
export function mainFileOf(resource: Resource): string {
  if (!isFolderKind(resource.kind)) return SINGLE_FILES[resource.kind].path;
  const { main } = FOLDERS[resource.kind];
  return main ? joinPath(folderOf(resource), main) : RETRIEVAL_FILE;
}

/** The innermost resource whose place holds `path`, whether or not it exists. */
export function resourceAt(path: string): Resource | undefined {
  const single = OWNER_OF_SINGLE_FILE.get(path);
  if (single) return single;
  const [top, second, third, fourth] = path.split('/', 4);
  const named = (kind: FolderKind, name: string | undefined, scope = ''): Resource | undefined =>
    name && !isIgnoredName(name) ? { kind, id: scope + name } : undefined;
  if (top === FOLDERS.ability.parent) {
    const ability = named('ability', second);
    return (ability && third === FOLDERS.node.parent && named('node', fourth, `${second}/`)) || ability;
  }
  for (const kind of ['skill', 'knowledge'] as const) if (top === FOLDERS[kind].parent) return named(kind, second);
  for (const kind of ['tool', 'mcp'] as const)
    if (`${top}/${second}` === FOLDERS[kind].parent) return named(kind, third);
  return undefined;
}

export function sizeLimitOf(path: string): number {
  const isSource = path !== RETRIEVAL_FILE && (path.startsWith('knowledge/') || isAbsolutePath(path));
  const isParsedWhole = /\.(yaml|py)$|\/prompt\.md$/.test(path) || path === SYSTEM_PROMPT_FILE;
  return isParsedWhole && !isSource ? MAX_FILE_BYTES : MAX_KNOWLEDGE_SOURCE_BYTES;
}
