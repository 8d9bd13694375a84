import { decisionFor, type Decision } from './controls.ts';
import { abilityOf, mainFileOf, type Resource } from './layout.ts';
import { mcpToolsOf } from './mcp-tools.ts';
import { memoized, type Project } from './project.ts';
import { ALL_TOOLS, fieldOfReference, type Reference, splitMember, type SymbolKind, toolSymbol } from './reference.ts';
import { existenceOf } from './symbols.ts';

/** A local Tool and an MCP tool are both a `tool` here, told apart by the slash. */
export type GrantedKind = 'skill' | 'tool' | 'knowledge';

/** One thing that a Node has, and the name by which it has it. */
export interface Grant {
  readonly kind: GrantedKind;
  readonly id: string;
  /** The Node itself, or its Ability. */
  readonly owner: Resource<'ability' | 'node'>;
  /** Its target is `server/*` where a wildcard gives the tool. */
  readonly reference: Reference;
}

const GRANTED_KINDS: Partial<Record<SymbolKind, GrantedKind>> = {
  skill: 'skill',
  tool: 'tool',
  'mcp-tool': 'tool',
  knowledge: 'knowledge',
};

/**
 * The tools that a name gives: none if it is missing or disabled, and each enabled one for `server/*`.
 * What may be there counts, so while a server's file is broken the name stands for itself, even with its star.
 */
export const toolsNamedBy = memoized((project, name): readonly string[] => {
  const symbol = toolSymbol(name);
  if (existenceOf(project, symbol) === 'missing') return [];
  const { owner, name: tool } = splitMember(symbol);
  const listed = symbol.kind === 'mcp-tool' ? mcpToolsOf(project, owner) : undefined;
  const named = tool === ALL_TOOLS ? listed?.values() : listed?.has(tool) && [listed.get(tool)];
  if (!named) return [name];
  return [...named].flatMap((each) => (each?.enabled || each?.isUndecided ? `${owner}/${each.name}` : []));
});

/** What an Ability's or a Node's own file grants, in its order. One thing may be granted twice. */
export function grantsBy(project: Project, owner: Resource<'ability' | 'node'>): Grant[] {
  return project.facts(mainFileOf(owner)).references.flatMap((reference): Grant | Grant[] => {
    const { target } = reference;
    // A plain reference, as under `forbidden`, grants nothing.
    const kind = fieldOfReference(reference) && GRANTED_KINDS[target.kind];
    if (kind === 'tool') return toolsNamedBy(project, target.id).map((id) => ({ kind, id, owner, reference }));
    return kind && existenceOf(project, target) !== 'missing' ? { kind, id: target.id, owner, reference } : [];
  });
}

/** What a Node really has, each thing once: by its own grant if there is one, or else by its Ability's. */
export function accessOf(project: Project, node: string, kind?: GrantedKind): Grant[] {
  const own = grantsBy(project, { kind: 'node', id: node });
  const seen = new Set<string>();
  return [...own, ...grantsBy(project, { kind: 'ability', id: abilityOf(node) })].filter((grant) => {
    const key = `${grant.kind}:${grant.id}`;
    return (!kind || grant.kind === kind) && !seen.has(key) && seen.add(key);
  });
}

export interface HeldTool extends Grant {
  /** Absent while the Policy is broken. */
  readonly decision: Decision | undefined;
}

/** A Node's tools with their controls. `permissionsOfTool` says what each can do. */
export function toolsOfNode(project: Project, node: string): HeldTool[] {
  return accessOf(project, node, 'tool').map((grant) => ({ ...grant, decision: decisionFor(project, grant.id) }));
}
