/** The names that a reference in YAML could take. */
import { nameOf } from '../../base/paths.ts';
import { abilityOf, type Resource } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { ALL_TOOLS, type SymbolId, toolSymbol } from '../../model/reference.ts';
import { hasResource, idsOf, nodeFoldersOf, nodeNamesOf } from '../../model/resources.ts';
import type { ReferenceKind } from '../../schema/file-schema.ts';
import { mcpToolsForEditing } from '../hover/declared.ts';
import { partlyRead, possiblePredecessorsOf, remembersLast, withoutLater } from './predecessors.ts';
import type { Field } from '../../model/fields.ts';
import { viewForEditing } from '../half-typed.ts';
import { ordersNodes } from '../../model/dependencies.ts';

export interface ReferenceRequest {
  readonly resource: Resource;
  readonly field: Field | undefined;
  readonly typed: string;
  /** The other items of the list. */
  readonly listed: ReadonlySet<string>;
  /** The `type` beside a `from`. */
  readonly wantedType: string | undefined;
}

export interface Candidates {
  /** As they are written, best first. */
  readonly names: readonly string[];
  readonly symbolOf: (name: string) => SymbolId;
  /** Not all has been read yet, so the editor must ask again. */
  readonly isPartial?: boolean;
}

interface Output {
  readonly name: string;
  readonly type: string | undefined;
}

const toolNamesOf = memoized((project, server) => {
  const tools = [...mcpToolsForEditing(project, server).values()].filter(({ name }) => name !== ALL_TOOLS);
  const namesOf = (some: typeof tools): string[] => some.map(({ name }) => `${server}/${name}`);
  return { all: namesOf(tools), enabled: namesOf(tools.filter(({ enabled }) => enabled)) };
});

const nodeAddresses = memoized((project) => idsOf(project, 'node'));

function toolNames(project: Project, { resource, typed, listed }: ReferenceRequest): string[] {
  // Only the Policy may name a tool that is not enabled.
  const isPolicy = resource.kind === 'policy';
  const named = typed.slice(0, Math.max(0, typed.indexOf('/')));
  const isNarrowed = named !== '' && hasResource(project, { kind: 'mcp', id: named });
  let names = isNarrowed ? [] : [...idsOf(project, 'tool')];
  for (const server of isNarrowed ? [named] : idsOf(project, 'mcp')) {
    const wide = `${server}/${ALL_TOOLS}`;
    if (!listed.has(wide)) names = names.concat(toolNamesOf(project, server)[isPolicy ? 'all' : 'enabled'], wide);
  }
  return names;
}

/** `prefix` makes an address of each of the Nodes' names. */
function outputsOf(project: Project, nodes: readonly string[], prefix: string): Output[] {
  return nodes.flatMap((node) => {
    const outputs = Object.entries(viewForEditing(project, 'node', prefix + node).values.outputs ?? {});
    return outputs.map(([name, output]) => ({ name: `${node}.${name}`, type: output?.type }));
  });
}

const possibleSourcesOf = remembersLast((project, node) =>
  outputsOf(project, possiblePredecessorsOf(project, node), `${abilityOf(node)}/`),
);

/** Outputs of the type that the input has come first. */
function byFit(outputs: readonly Output[], wanted: string | undefined): string[] {
  const [fitting, others]: [string[], string[]] = [[], []];
  for (const { name, type } of outputs)
    (type === wanted || (type === 'integer' && wanted === 'number') ? fitting : others).push(name);
  return fitting.concat(others);
}

function nodeOrOutputNames(project: Project, kind: 'node' | 'output', request: ReferenceRequest): Candidates {
  const { resource, field, typed, wantedType } = request;
  const ability = resource.kind === 'ability' || resource.kind === 'node' ? abilityOf(resource.id) : undefined;
  const prefix = ability === undefined ? '' : `${ability}/`;
  const symbolOf = (name: string): SymbolId => ({ kind, id: prefix + name });
  const orders = ordersNodes(field);
  const read = orders ? partlyRead(project, abilityOf(resource.id)) : undefined;
  const inScope =
    ability === undefined ? nodeAddresses(project) : (read ? nodeFoldersOf : nodeNamesOf)(project, ability);
  const nodes = !orders
    ? inScope
    : read
      ? withoutLater(project, resource.id, inScope, read)
      : possiblePredecessorsOf(project, resource.id);
  const isPartial = read !== undefined;
  if (kind === 'node') return { names: nodes, symbolOf, isPartial };
  const named = typed.slice(0, Math.max(0, typed.indexOf('.')));
  const isNarrowed = named !== '' && (named === nameOf(resource.id) || inScope.includes(named));
  const sources = isNarrowed
    ? nodes.filter((node) => node === named)
    : read
      ? withoutLater(project, resource.id, read, read)
      : nodes;
  const outputs =
    orders && !isNarrowed && !read ? possibleSourcesOf(project, resource.id) : outputsOf(project, sources, prefix);
  return { names: byFit(outputs, wantedType), symbolOf, isPartial };
}

function candidatesOf(project: Project, kind: ReferenceKind, request: ReferenceRequest): Candidates {
  if (kind === 'tool') return { names: toolNames(project, request), symbolOf: toolSymbol };
  if (kind === 'node' || kind === 'output') return nodeOrOutputNames(project, kind, request);
  return { names: idsOf(project, kind), symbolOf: (id) => ({ kind, id }) };
}

/** Without the names that are listed already, and those that would make a cycle. */
export function namesFor(project: Project, kind: ReferenceKind, request: ReferenceRequest): Candidates {
  const { names, ...rest } = candidatesOf(project, kind, request);
  const { listed } = request;
  return { names: listed.size === 0 ? names : names.filter((name) => !listed.has(name)), ...rest };
}
