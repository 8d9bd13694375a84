import type { Location, Span } from '../base/text.ts';
import type { CodeSpan, MarkdownLink } from '../syntax/markdown/outline.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import type { FolderKind } from '../base/kinds.ts';
import { type Field, isWithinField } from './fields.ts';

/**
 * Anything that can be named. Beside the resources, the ids are:
 * - `mcp-tool`: `server/tool`, or `server/*`
 * - `input`, `output`: `ability/node.name`
 * - `variable`: a path in the Config, from `variableId`
 * - `ability-field`: a field of an item of `abilities` in the system prompt
 * - `global`: any other name that a template reads
 * - `file`: a path from the root
 */
export type SymbolKind =
  FolderKind | 'mcp-tool' | 'input' | 'output' | 'variable' | 'ability-field' | 'global' | 'file';

export interface SymbolId {
  readonly kind: SymbolKind;
  readonly id: string;
}

/** How a reference is written. The span covers the whole name, with its qualifiers and without quotes. */
export type Site = Span & {
  readonly written: string;
} /** `path` is as written. A place that has no `field` is a plain reference, whose meaning is not known. */ & (
    | {
        readonly form: 'yaml';
        readonly path: YamlPath;
        readonly field: Field | undefined;
        readonly alias: Span | undefined;
        /** The name is the last key of `path`, and not its value. */
        readonly isKey: boolean;
        /** What goes when the name is removed: `path`, or the item that it lies in. */
        readonly entry: YamlPath;
      }
    | { readonly form: 'link'; readonly link: MarkdownLink }
    /** An optional one is plain text unless what it names exists. */
    | { readonly form: 'code'; readonly code: CodeSpan; readonly optional: boolean }
    | { readonly form: 'skill-dir' }
    /** The name of a fragment, in an `include` or its like. */
    | { readonly form: 'include' }
    | { readonly form: 'manifest'; readonly isFolder: boolean }
    | { readonly form: 'template'; readonly guarded: boolean }
  );

/** One name. `github/search_repo` is a reference to the tool, whose qualifier is a reference to the server. */
export interface Reference extends Location {
  readonly name: string;
  readonly target: SymbolId;
  readonly qualifier: Reference | undefined;
  readonly site: Site;
  /** Where a name in YAML starts in the site's `written`. */
  readonly at?: number;
}

export const ALL_TOOLS = '*';
/** The Node in the id of an output that was written without one, and so never resolves. */
export const NO_NODE = '/';

/** A reference's qualifiers and then itself. */
export function partsOf(reference: Reference): Reference[] {
  const parts: Reference[] = [];
  for (let part: Reference | undefined = reference; part; part = part.qualifier) parts.push(part);
  return parts.reverse();
}

/** Where a part's name starts in the whole written name. */
export function offsetInSite({ at, qualifier }: Reference): number {
  return at ?? (qualifier ? offsetInSite(qualifier) + qualifier.name.length + 1 : 0);
}

export function fieldOfReference({ site }: Reference): Field | undefined {
  return site.form === 'yaml' ? site.field : undefined;
}

/** Whether a reference is a field's value, or an item of it. */
export function standsIn(reference: Reference, field: Field): boolean {
  return isWithinField(fieldOfReference(reference), field);
}

export function symbolKey({ kind, id }: { readonly kind: string; readonly id: string }): string {
  return `${kind}:${id}`;
}

/** `variables.budget.currency`. A dot inside a key is escaped, so that the id splits again. */
export function variableId(path: readonly string[]): string {
  return path.map((key) => (/[%.]/.test(key) ? key.replaceAll('%', '%25').replaceAll('.', '%2E') : key)).join('.');
}

export function variablePath(id: string): string[] {
  return id.split('.').map((key) => key.replaceAll('%2E', '.').replaceAll('%25', '%'));
}

/** Splits `ability/node.name` at the dot and `server/tool` at the slash. */
export function splitMember({ kind, id }: SymbolId): { owner: string; name: string } {
  const at = kind === 'mcp-tool' ? id.indexOf('/') : id.indexOf('.', id.indexOf('/'));
  return at < 0 ? { owner: id, name: '' } : { owner: id.slice(0, at), name: id.slice(at + 1) };
}

/** `weather_query` is a local Tool and `github/search_repo` an MCP tool. */
export function toolSymbol(name: string): SymbolId {
  return { kind: name.includes('/') ? 'mcp-tool' : 'tool', id: name };
}
