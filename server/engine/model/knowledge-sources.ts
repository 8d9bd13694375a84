import { posix } from 'node:path';
import { isAbsolutePath, withSlashes } from '../base/paths.ts';
import { type FoundEntry, walk } from '../db/walk.ts';
import { folderOf } from './layout.ts';
import type { Project } from './project.ts';
import { type Tolerant, named } from './values.ts';
import type { FileTypes } from './fields.ts';
import { viewOf } from './views.ts';

/** The file in `knowledge/<id>/` that records where an external source is. */
export const POINTER_NAME = 'SOURCE.md';

export interface KnowledgeEntry {
  /** As written. */
  readonly path: string;
  readonly external: boolean;
  /** Whether the path has the form that `external` asks for. Nothing is read through one that has not. */
  readonly wellFormed: boolean;
  readonly values: Tolerant<NonNullable<FileTypes['retrieval']['knowledge']>[string]>;
}

export function sourceFormatOf(path: string): 'markdown' | 'yaml' | undefined {
  return /\.(md|markdown)$/i.test(path) ? 'markdown' : /\.ya?ml$/i.test(path) ? 'yaml' : undefined;
}

/** The entry in `retrieval.yaml`, if there is one with a path. */
export function knowledgeEntryOf(project: Project, id: string): KnowledgeEntry | undefined {
  const values = named(viewOf(project, 'retrieval').values.knowledge, id);
  const path = values?.path;
  if (!path) return undefined;
  const external = values.external === true;
  const own = posix.normalize(`${path}/`) === `${folderOf({ kind: 'knowledge', id })}/`;
  return { path, external, wellFormed: external ? isAbsolutePath(path) : own, values };
}

/** With "/", and without `.`, `..` or a last separator. */
export function normalizedSource(path: string): string {
  return posix.normalize(withSlashes(path)).replace(/(?<=[^:/])\/$/, '');
}

/** Everything in the source, supported or not; `undefined` when the source is not there. External paths are absolute. */
export function sourceEntriesOf(project: Project, id: string): FoundEntry[] | undefined {
  const entry = knowledgeEntryOf(project, id);
  if (entry?.external && !(entry.wellFormed && isLocalPath(entry.path))) return undefined;
  const path = entry?.external ? normalizedSource(entry.path) : folderOf({ kind: 'knowledge', id });
  const top = project.store.entry(path);
  if (top?.kind === 'folder') return walk(project.store, path, { followLinks: true });
  return top && entry?.external ? [{ ...top, path }] : undefined;
}

/** The supported files of a source. */
export function sourceFilesOf(project: Project, id: string): string[] {
  return (sourceEntriesOf(project, id) ?? [])
    .filter(({ kind, path }) => kind !== 'folder' && sourceFormatOf(path))
    .map(({ path }) => path);
}

/** A path of another system is not on this machine. Nor is a network share: validating never touches the network. */
function isLocalPath(path: string): boolean {
  return process.platform === 'win32' ? /^[a-zA-Z]:[\\/]/.test(path) : path.startsWith('/');
}
