import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../../base/data.ts';
import type { Change } from '../../base/change.ts';
import { resourcesInReach } from '../../check/reach.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { predecessorsOf, typeWantedBy } from '../../model/dependencies.ts';
import { type Diagnostic, inFile } from '../../model/diagnostic.ts';
import { abilityOf, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import type { ResourceKind } from '../../base/kinds.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { symbolKey } from '../../model/reference.ts';
import { hasResource, idsOf, nodesOf } from '../../model/resources.ts';
import { existenceOf } from '../../model/symbols.ts';
import { checkDependencies } from '../../check/rules/dependencies.ts';
import type { Candidate } from './fix.ts';
import { writtenDataOf, viewOf } from '../../model/views.ts';
import { VARIABLE_ROOTS } from '../../model/declarations.ts';
import { NODE, RETRIEVAL, memberIn } from '../../model/fields.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';

type Reading = (project: Project, resource: Resource) => unknown;

const dataOf: Reading = (project, resource) => writtenDataOf(project, mainFileOf(resource));
const withoutTexts = (_key: string, value: unknown): unknown => (typeof value === 'string' ? '' : value);

/** What the checks of other resources read of one, Policy warnings and the order of Nodes aside. */
const READ_BY_OTHERS: Partial<Record<ResourceKind, Reading>> = {
  settings: dataOf,
  config: (project) =>
    JSON.stringify(
      VARIABLE_ROOTS.map((root) => viewOf(project, 'config').raw(root)),
      withoutTexts,
    ),
  node: (project, node) => viewOf(project, 'node', node.id).raw(NODE.outputs),
  mcp: (project, { id }) =>
    Array.from(mcpToolsOf(project, id) ?? [], ([name, { enabled, isUndecided }]) => [name, enabled || isUndecided]),
  retrieval: (project) => idsOf(project, 'knowledge'),
};

/** What a Node adds to the check of order and types. */
const linksOf: Reading = (project, node) => [
  predecessorsOf(project, node.id).filter((id) => hasResource(project, { kind: 'node', id })),
  project
    .facts(mainFileOf(node))
    .references.filter(({ target }) => target.kind === 'output' && existenceOf(project, target) === 'found')
    .map((reference) => [reference.target.id, typeWantedBy(project, reference)]),
];

/**
 * The checks whose results a change can alter, as a function of either state of the project.
 * They are fewer than those of a write, because an editor asks at every move of the cursor.
 */
export function checksFor(
  project: Project,
  after: Project,
  change: Change,
  candidates: readonly Candidate[],
): (state: Project) => Diagnostic[] {
  const edited = change.edits.flatMap(({ path }) => resourceAt(path) ?? []);
  const differs = (read: Reading | undefined, resource: Resource): boolean =>
    read !== undefined && !isDeepStrictEqual(read(project, resource), read(after, resource));
  const reachesOthers =
    change.creations.length > 0 ||
    (!candidates.every(({ proposal }) => proposal.sparesReaders) &&
      edited.some((resource) => differs(READ_BY_OTHERS[resource.kind], resource)));
  const concerned = [
    ...edited,
    ...candidates.flatMap(({ diagnostic }) => resourceAt(diagnostic.file) ?? []),
    ...(edited.some(({ kind }) => kind === 'retrieval') ? knowledgeToCheck(project, after, candidates) : []),
    ...(reachesOthers ? resourcesInReach(after, change) : []),
  ];
  const resources = [...new Map(concerned.map((resource) => [symbolKey(resource), resource])).values()].filter(
    (resource) => hasResource(after, resource),
  );
  if (reachesOthers) return (state) => resources.flatMap((resource) => diagnosticsOf(state, resource));

  // The check of order reads every Node of the Ability, and reports a cycle on any of them.
  const reordered = [
    ...edited.filter((resource) => resource.kind === 'node' && differs(linksOf, resource)),
    ...candidates.flatMap(({ diagnostic: { code, file } }) =>
      code === 'dependency-cycle' || code === 'type-mismatch' ? (resourceAt(file) ?? []) : [],
    ),
  ];
  const ordered = [...new Set(reordered.map(({ id }) => abilityOf(id)))].flatMap((id) => nodesOf(project, id));
  return (state) => [
    ...resources.flatMap((resource) => (resource.kind === 'node' ? checkAllButOrder : diagnosticsOf)(state, resource)),
    ...ordered.flatMap((node) => checkDependencies(state, node) ?? []),
  ];
}

function checkAllButOrder(project: Project, node: Resource): Diagnostic[] {
  const checks = project.types.node.checks.filter((check) => check.run !== checkDependencies);
  return [
    ...project.filesOf(node).flatMap((file) => inFile(file, project.facts(file).faults)),
    ...checks.flatMap((check) => check.run(project, node) ?? []),
  ];
}

/** Checking Knowledge reads its sources, so only that whose entry is concerned is checked. */
function knowledgeToCheck(project: Project, after: Project, candidates: readonly Candidate[]): Resource[] {
  const entriesIn = (state: Project): unknown => viewOf(state, 'retrieval').raw(RETRIEVAL.knowledge);
  const entryAt = (path: YamlPath = []): unknown =>
    memberIn(viewOf(project, 'retrieval').fieldAt(path), RETRIEVAL.knowledge);
  const named = new Set(candidates.map(({ diagnostic }) => diagnostic.id ?? entryAt(diagnostic.path)));
  const isChanged = (id: string): boolean =>
    !isDeepStrictEqual(valueAt(entriesIn(project), [id]), valueAt(entriesIn(after), [id]));
  return idsOf(after, 'knowledge')
    .filter((id) => named.has(id) || named.has(undefined) || isChanged(id))
    .map((id) => ({ kind: 'knowledge', id }));
}
