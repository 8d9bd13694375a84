import { groupBy } from '../../base/data.ts';
import type { Span } from '../../base/text.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mainFileOf, resourceAt } from '../../model/layout.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, type Reference, type SymbolId, splitMember, symbolKey } from '../../model/reference.ts';
import { factsForEditing } from '../half-typed.ts';
import { symbolAt } from '../symbol-at.ts';
import { resourceOfFile, type Target, targetOf } from './targets.ts';
import { distinctPlaces, effectiveUsesOf } from './uses.ts';
import { displayNameOf } from '../hover/declared.ts';

/** An Ability calls its Nodes, and both call the Skills, tools and Knowledge that they list. */
export interface Callable {
  readonly symbol: SymbolId;
  /** Its kind, and the name that people see. */
  readonly detail: string;
  readonly target: Target;
}

export interface Call {
  readonly other: Callable;
  /** In the caller's main file. */
  readonly spans: readonly Span[];
}

export function callableOf(project: Project, symbol: SymbolId): Callable | undefined {
  const { kind, id } = symbol;
  const target = isFolderKind(kind) || kind === 'mcp-tool' ? targetOf(project, symbol) : undefined;
  if (!target) return undefined;
  const { label } = project.types[isFolderKind(kind) ? kind : 'mcp'];
  const title = isCaller(symbol) ? displayNameOf(project, symbol) : undefined;
  return { symbol: { kind, id }, detail: title ? `${label} · ${title}` : label, target };
}

export function callablesAt(project: Project, file: string, offset: number): Callable[] {
  const named = symbolAt(project, file, offset)?.symbol;
  const isCallable = named && (isFolderKind(named.kind) || named.kind === 'mcp-tool');
  const symbol = isCallable ? named : resourceOfFile(project, file);
  return symbol ? expanded(project, symbol).flatMap((one) => callableOf(project, one) ?? []) : [];
}

function isCaller(symbol: { readonly kind: string }): symbol is { kind: 'ability' | 'node' } {
  return symbol.kind === 'ability' || symbol.kind === 'node';
}

/** A Node that names a sibling waits for it, and does not call it. */
function isCall({ file, target }: Reference): boolean {
  const caller = resourceAt(file);
  if (!caller || !isCaller(caller) || file !== mainFileOf(caller)) return false;
  return target.kind === 'node' ? caller.kind === 'ability' : target.kind !== 'output';
}

/** `server/*` stands for each enabled tool. */
function expanded(project: Project, symbol: SymbolId): SymbolId[] {
  const { owner, name } = splitMember(symbol);
  if (symbol.kind !== 'mcp-tool' || name !== ALL_TOOLS) return [symbol];
  const enabled = [...(mcpToolsOf(project, owner)?.values() ?? [])].filter((tool) => tool.enabled);
  return enabled.map((tool) => ({ kind: 'mcp-tool', id: `${owner}/${tool.name}` }));
}

function callWith(project: Project, symbol: SymbolId | undefined, references: readonly Reference[]): Call[] {
  const other = symbol && callableOf(project, symbol);
  return other
    ? [{ other, spans: distinctPlaces(references).map(({ site: { start, end } }) => ({ start, end })) }]
    : [];
}

/** One at a time, as every Node may be a caller. */
export function* incomingCalls(project: Project, symbol: SymbolId): Generator<Call> {
  const byFile = groupBy(effectiveUsesOf(project, symbol).filter(isCall), ({ file }) => file);
  for (const [file, references] of byFile) yield* callWith(project, resourceOfFile(project, file), references);
}

export function* outgoingCalls(project: Project, { kind, id }: SymbolId): Generator<Call> {
  if (kind !== 'ability' && kind !== 'node') return;
  const calls = factsForEditing(project, mainFileOf({ kind, id }))
    .references.filter(isCall)
    .sort((a, b) => a.start - b.start)
    .flatMap((reference) => expanded(project, reference.target).map((callee) => ({ callee, reference })));
  for (const same of groupBy(calls, ({ callee }) => symbolKey(callee)).values())
    yield* callWith(
      project,
      same[0]?.callee,
      same.map(({ reference }) => reference),
    );
}
