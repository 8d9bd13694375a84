import { groupBy } from '../../base/data.ts';
import { rangeOf } from '../../check/findings.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type Reference, splitMember, symbolKey, standsIn } from '../../model/reference.ts';
import { unresolvedPart } from '../../model/resolve.ts';
import { hasResource, idsOf, nodesOf } from '../../model/resources.ts';
import { existenceOf } from '../../model/symbols.ts';
import type { Edge, ProjectGraph, UnplacedVertex } from './graph.ts';
import { layOut } from './layout.ts';
import { type Subject, Vertices } from './vertices.ts';
import { type Field, ABILITY, NODE } from '../../model/fields.ts';
import { inputFilledBy } from '../../model/dependencies.ts';

/** What one reference adds: a vertex for what it names and, mostly, an edge. */
interface Link {
  readonly named: Subject;
  readonly edge?: Pick<Edge, 'sort' | 'from' | 'to' | 'output' | 'input'>;
}

type Place = Pick<Edge, 'file' | 'line' | 'faults'>;

const RESOURCE_KINDS = ['skill', 'tool', 'mcp', 'knowledge'] as const;

/** One Ability with its Nodes and what they name; without one, every Ability and every resource. */
export function buildGraph(project: Project, ability: string | undefined): ProjectGraph {
  const vertices = new Vertices(project);
  const subjects = new Map<string, Subject>();
  const mentions: (Place & { key: string })[] = [];
  const edges = new Map<string, Edge>();

  const addOwner = (owner: Resource<'ability' | 'node'>): void => {
    subjects.set(symbolKey(owner), owner);
    const findings = groupBy(vertices.findingsOf(owner), ({ diagnostic }) => diagnostic.reference?.site);
    const { references } = project.facts(mainFileOf(owner));
    const entry = owner.kind === 'ability' ? entryAmong(references) : undefined;
    // The entry goes first, so that the layout starts from it.
    for (const reference of new Set(entry ? [entry, ...references] : references)) {
      const link = linkOf(owner, reference, reference === entry);
      if (!link) continue;
      const { file, line } = rangeOf(project, reference);
      const faults = (findings.get(reference.site) ?? []).map(({ reported }) => reported);
      subjects.set(symbolKey(link.named), link.named);
      mentions.push({ key: symbolKey(link.named), file, line, faults });
      if (!link.edge) continue;
      const key = JSON.stringify(link.edge);
      const unresolved = unresolvedPart(project, reference) !== undefined;
      if (!edges.has(key)) edges.set(key, { ...link.edge, file, line, unresolved, cycle: false, faults });
    }
  };
  for (const id of ability === undefined ? idsOf(project, 'ability') : [ability]) {
    addOwner({ kind: 'ability', id });
    for (const node of nodesOf(project, id)) addOwner(node);
  }
  const all = [...subjects.values(), ...(ability === undefined ? unusedResources(project, subjects) : [])];

  for (const { kind, id } of all)
    if (kind === 'skill' || kind === 'tool') project.types[kind].prefetch?.(project, { kind, id });
  const mentionsByKey = groupBy(mentions, ({ key }) => key);
  const vertexOf = (subject: Subject): UnplacedVertex => {
    const places = mentionsByKey.get(symbolKey(subject)) ?? [];
    const [first] = places;
    if (!first || !isMissing(project, subject)) return vertices.existing(subject);
    const faults = places.flatMap((place) => place.faults);
    return vertices.missing(subject, first.file, first.line, faults);
  };
  return layOut(all.map(vertexOf), [...edges.values()]);
}

/** The tool of a server whose file is broken may well exist. A Node without a folder does not. */
function isMissing(project: Project, { kind, id }: Subject): boolean {
  return kind === 'mcp-tool' ? existenceOf(project, { kind, id }) === 'missing' : !hasResource(project, { kind, id });
}

function entryAmong(references: readonly Reference[]): Reference | undefined {
  const under = (field: Field): Reference | undefined => references.find((reference) => standsIn(reference, field));
  return under(ABILITY.entry) ?? under(ABILITY.nodes);
}

function linkOf(owner: Resource, reference: Reference, isEntry: boolean): Link | undefined {
  const { site, target, qualifier } = reference;
  // A plain reference grants nothing and orders nothing.
  if (site.form !== 'yaml' || !site.field) return undefined;
  const { kind, id } = target;
  const [own, other] = [symbolKey(owner), symbolKey(target)];
  if (kind === 'skill' || kind === 'tool' || kind === 'mcp' || kind === 'mcp-tool' || kind === 'knowledge')
    return { named: { kind, id }, edge: { sort: 'use', from: own, to: other } };
  if (kind === 'node' && owner.kind === 'ability')
    return { named: { kind, id }, edge: isEntry ? { sort: 'entry', from: own, to: other } : undefined };
  if (kind === 'node' && standsIn(reference, NODE.schedule.after))
    return { named: { kind, id }, edge: { sort: 'order', from: other, to: own } };
  const input = inputFilledBy(reference);
  if (kind !== 'output' || !qualifier || input === undefined) return undefined;
  const named = { kind: 'node', id: qualifier.target.id } as const;
  const ports = { output: reference.name, input };
  return { named, edge: { sort: 'data', from: symbolKey(named), to: own, ...ports } };
}

function unusedResources(project: Project, used: ReadonlyMap<string, Subject>): Subject[] {
  const tools = [...used.values()].filter(({ kind }) => kind === 'mcp-tool');
  const servers = new Set(tools.map((tool) => splitMember(tool).owner));
  return RESOURCE_KINDS.flatMap((kind) => idsOf(project, kind).map((id) => ({ kind, id }))).filter(
    (resource) => !used.has(symbolKey(resource)) && !(resource.kind === 'mcp' && servers.has(resource.id)),
  );
}

/** These Nodes in the order of the graph: each after those that it waits for. */
export function inRunningOrder<Node extends { readonly id: string }>(
  project: Project,
  ability: string | undefined,
  nodes: readonly Node[],
): Node[] {
  const byKey = new Map(nodes.map((node) => [symbolKey({ kind: 'node', id: node.id }), node]));
  return buildGraph(project, ability).vertices.flatMap(({ key }) => byKey.get(key) ?? []);
}
