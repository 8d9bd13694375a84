import { abilityOf, type Resource } from './layout.ts';
import { mcpToolsOf } from './mcp-tools.ts';
import type { Project } from './project.ts';
import { ALL_TOOLS, type SymbolId } from './reference.ts';
import { hasResource, idsOf } from './resources.ts';

const LONGEST_NAME = 200;
const PLAIN_KINDS = ['skill', 'tool', 'knowledge', 'ability'] as const;
/** `mcp://github/search` is a notation, and no address. */
const OWN_SCHEME = /^\W*(?:mcp|local|tool|skill|knowledge|kb|ability|node|step|output|ref|trismind)s?:\/\//i;

/** The names that a text could be: itself, or each of a list with commas. Prose and URLs are none. */
export function namesInText(text: string): string[] {
  if (text.includes('://') && !OWN_SCHEME.test(text)) return [];
  // The comma of `ref(plan, days)` parts no list.
  const names = text.split(/[,，、](?![^()]{0,99}\))/).map((name) => name.trim());
  const isName = (name: string): boolean =>
    name.length <= LONGEST_NAME && !/\s/.test(name.replace(/\s*([^\p{L}\p{N}\s_-]+)\s*/gu, '$1'));
  return names.every((name) => name.length <= LONGEST_NAME && isName(name)) ? names.filter(Boolean) : [];
}

/** What may be an id in a name of any notation: `mcp__github__search`, `${collect.days}`, `skill:style-guide`. */
export function wordsOfName(name: string): string[] {
  const words = name.match(/[\p{L}\p{N}_-]+/gu) ?? [];
  return [...new Set([name, ...words, ...words.flatMap((word) => word.split(/__+|-+/))])].filter(Boolean);
}

/** What a text in a resource's file names, in whatever notation. The resource itself is left out. */
export function symbolsNamedIn(project: Project, holder: Resource, text: string): SymbolId[] {
  const ability = holder.kind === 'ability' || holder.kind === 'node' ? abilityOf(holder.id) : undefined;
  const found = namesInText(text).flatMap((name) => {
    // A hyphen joins the words of a Skill's id, so `code-review` does not name `review`.
    const words = [...new Set([name, ...name.split(/[^\p{L}\p{N}_-]+|__+/u)])].filter(Boolean);
    const resources = words.flatMap((id): Resource[] => [
      ...PLAIN_KINDS.map((kind) => ({ kind, id })),
      { kind: 'node', id: ability === undefined ? id : `${ability}/${id}` },
    ]);
    return [
      ...(resources.filter((resource) => hasResource(project, resource)) as SymbolId[]),
      ...serverToolsIn(project, holder, name),
      ...(holder.kind === 'policy' ? localToolsFitting(project, name) : []),
    ];
  });
  const own = (symbol: SymbolId): boolean =>
    symbol.kind === holder.kind ? symbol.id === holder.id : symbol.kind === 'ability' && symbol.id === ability;
  return found.filter((symbol) => !own(symbol));
}

function serverToolsIn(project: Project, holder: Resource, name: string): SymbolId[] {
  const words = wordsOfName(name);
  return idsOf(project, 'mcp').flatMap((server): SymbolId[] => {
    if (name === server) return [{ kind: 'mcp', id: server }];
    const rests = words.flatMap((word) => (word.startsWith(`${server}_`) ? word.slice(server.length + 1) : []));
    const isQualified = words.includes(server) || rests.length > 0;
    // The Policy and a server's own file can tell by their nesting whose tool a bare name is.
    if (!isQualified && holder.kind !== 'policy' && !(holder.kind === 'mcp' && holder.id === server)) return [];
    const tools = mcpToolsOf(project, server);
    const last = name.slice(name.indexOf(server) + server.length + 1);
    const named = (isQualified ? [...words, ...rests, last] : [name]).filter((word) => tools?.has(word));
    if (isQualified && name.includes(ALL_TOOLS)) named.push(ALL_TOOLS);
    if (named.length === 0 && isQualified && (holder.kind === 'policy' || !tools?.size))
      return words.includes(server) ? [{ kind: 'mcp', id: server }] : [];
    return [...new Set(named)].map((tool) => ({ kind: 'mcp-tool', id: `${server}/${tool}` }));
  });
}

function localToolsFitting(project: Project, pattern: string): SymbolId[] {
  if (!pattern.includes('*') || !/\w/.test(pattern)) return [];
  const parts = pattern.split('*');
  return idsOf(project, 'tool').flatMap((id) => (fitsPattern(id, parts) ? { kind: 'tool', id } : []));
}

/** `parts` is a pattern, split at its stars. */
export function fitsPattern(name: string, parts: readonly string[]): boolean {
  let at = 0;
  for (const part of parts) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.startsWith(parts[0] ?? '') && name.endsWith(parts.at(-1) ?? '');
}
