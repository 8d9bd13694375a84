import { nameOf } from '../../base/paths.ts';
import { changeOf, type FileCreation, type Plan } from '../../base/change.ts';
import type { Mending } from '../manage/mending.ts';
import { folderOf, type Resource } from '../../model/layout.ts';
import type { ResourceKind, SchemaKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import type { Values, Unchecked } from '../../model/values.ts';
import { formatDocument } from '../../edit/yaml/format.ts';
import type { Field } from '../../model/fields.ts';
import { View } from '../../model/view.ts';
import { toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import { lineAround, applyEdits } from '../../base/text.ts';

export interface ListOptions {
  /** Only the Nodes of this Ability. */
  readonly ability?: string;
  readonly connectionOf: (id: string, config: Unchecked<'mcp'>) => ConnectionState;
}

export interface CreateOptions {
  /** An MCP server's config. */
  readonly config?: unknown;
  /** The source of Knowledge. */
  readonly path?: string;
  /** Files whose unsaved text already lists the new Node, from `filesListingNode`. They are left alone. */
  readonly listedIn?: readonly string[];
}

/** What a deletion does beside removing the folder and its references. */
export interface DeletionExtras {
  readonly creations?: readonly FileCreation[];
  readonly mayAdd?: readonly string[];
  readonly details?: { readonly nodes?: number };
}

export interface ListedKind<Item> {
  /** The public JSON. It never refuses a broken file: what that does not say is null. */
  list(project: Project, options: ListOptions): Item[];
}

/** What is particular to one kind of folder when it is managed. Validation loads none of this. */
export interface ManagedKind<Item> extends ListedKind<Item> {
  /** Refuses a name that the id rule allows and this kind cannot have. */
  checkName?(name: string): void;
  create(project: Project, id: string, options: CreateOptions): Plan<object>;
  delete?(mending: Mending, id: string, references: readonly Reference[]): DeletionExtras;
  rename?(mending: Mending, id: string, newName: string): void;
}

export interface ResourceItem<Kind extends ResourceKind> extends Resource<Kind> {
  readonly path: string;
}

export function itemOf<Kind extends ResourceKind>(kind: Kind, id: string): ResourceItem<Kind> {
  return { kind, id, path: folderOf({ kind, id }) };
}

export const KEEP_FILE = '.gitkeep';

/** A plan that makes files, by their paths in the resource's folder. */
export function scaffold(resource: Resource, files: Readonly<Record<string, string>>): Plan<object> {
  const creations = Object.entries(files).map(([name, content]) => ({
    path: `${folderOf(resource)}/${name}`,
    content,
  }));
  return { change: changeOf({ creations }), notices: [], details: {} };
}

/** The text of a new YAML file with these values, in the project's spelling. Each note stands above its field. */
export function newDocument<Kind extends SchemaKind>(
  project: Project,
  kind: Kind,
  values: Values<Kind>,
  notes: readonly (readonly [field: Field, lines: readonly string[]])[] = [],
): string {
  const spelling = project.spellingOf(kind);
  const text = formatDocument(spelling.raise(values));
  if (notes.length === 0) return text;
  const view = new View('', spelling, { text, span: undefined, written: toData(parseYaml(text).root) });
  const edits = notes.flatMap(([field, lines]) => {
    const key = view.nameNodeOf(field);
    if (!key) return [];
    const { start } = lineAround(text, key.start);
    const indent = /^ */.exec(text.slice(start))?.[0] ?? '';
    return { start, end: start, text: lines.map((line) => (line && `${indent}# ${line}`) + '\n').join('') };
  });
  // A bare key invites the first item, in block style.
  return applyEdits(
    text,
    edits.toSorted((a, b) => a.start - b.start),
  )
    .replace(/: null$/gm, ':')
    .trimStart();
}

/** In a scaffold's values: a key with nothing after it. */
export const LEFT_OPEN = null as never;

/** `Guide planning` for `guide_planning`. */
export function titleOf(id: string): string {
  const words = nameOf(id).replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Renames a value in which a resource repeats its own id. One that says something else stays. */
export function renameOwnId(
  mending: Mending,
  file: string,
  field: Field | undefined,
  name: string,
  newName: string,
): void {
  const { view } = mending.project.facts(file);
  if (field && view?.raw(field) === name)
    mending.editYaml(file, ...view.replaceIn(field, { start: 0, end: name.length, text: newName }));
}

export interface ConnectionState {
  /** Whether this user's last `connect` with the present connection fields succeeded. */
  readonly state: 'connected' | 'not_connected';
  readonly auth: 'none' | 'authenticated' | 'not_authenticated';
}
