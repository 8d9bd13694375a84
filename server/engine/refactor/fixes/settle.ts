import { groupBy } from '../../base/data.ts';
import type { Location } from '../../base/text.ts';
import type { Change } from '../../base/change.ts';
import { mergeChanges } from '../../edit/merge.ts';
import { offsetMover } from '../../base/relocation.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { abilityOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { symbolKey } from '../../model/reference.ts';
import { type Candidate, changeFor } from './fix.ts';
import { faultsLeftBy } from './trial.ts';

export const SHARED_GROUP = 'shared';

/** Fixes in different groups cannot affect each other, but for the shared group, whose files every Ability reads. */
export function groupOf(file: string): string {
  const resource = resourceAt(file);
  if (!resource || ['mcp', 'retrieval', 'settings'].includes(resource.kind)) return SHARED_GROUP;
  return symbolKey(resource.kind === 'node' ? { kind: 'ability', id: abilityOf(resource.id) } : resource);
}

interface Group {
  readonly name: string;
  accepted: Candidate[];
  change: Change;
  /** The last is tried next. */
  readonly batches: Candidate[][];
}

/** A batch, tried on top of what its group has accepted. */
interface Attempt {
  readonly group: Group;
  readonly batch: Candidate[];
  readonly change: Change;
}

const fileOf = ({ diagnostic }: Candidate): string => diagnostic.file;
const placeKey = ({ file, start }: Pick<Location, 'file' | 'start'>): string => `${file}\0${start}`;

/**
 * Those candidates that can be made together, and their change. Each edits only its diagnostic's file.
 * All are tried at once, and the culprits found by the places of the new faults, or else by halving. The groups
 * share each trial, so the time is in line with the number of candidates.
 */
export function settle(project: Project, candidates: readonly Candidate[]): { accepted: Candidate[]; change: Change } {
  const groups = Array.from(
    groupBy(candidates, (candidate) => groupOf(fileOf(candidate))),
    ([name, batch]): Group => ({ name, accepted: [], change: mergeChanges([]), batches: [batch] }),
  );
  for (let open = groups; open.length > 0; open = open.filter(({ batches }) => batches.length > 0)) {
    const attempts = open.flatMap((group) => nextAttempt(project, group) ?? []);
    if (attempts.length > 0) judge(project, attempts);
  }
  return {
    accepted: groups.flatMap(({ accepted }) => accepted),
    change: mergeChanges(groups.map(({ change }) => change)),
  };
}

function nextAttempt(project: Project, group: Group): Attempt | undefined {
  const batch = group.batches.pop() ?? [];
  const changes: Change[] = [];
  const refusedFiles = new Set<string>();
  for (const [file, inFile] of groupBy([...group.accepted, ...batch], fileOf)) {
    const change = changeFor(
      project,
      inFile.map(({ proposal }) => proposal),
    );
    if (change) changes.push(change);
    else refusedFiles.add(file);
  }
  if (refusedFiles.size === 0) return { group, batch, change: mergeChanges(changes) };
  retryByFile(group, batch, refusedFiles);
  return undefined;
}

function judge(project: Project, attempts: readonly Attempt[]): void {
  const faults = faultsLeftBy(
    project,
    mergeChanges(attempts.map(({ change }) => change)),
    attempts.flatMap(({ group, batch }) => [...group.accepted, ...batch]),
  );
  const tried = new Set(attempts.map(({ group }) => group.name));
  const byGroup = groupBy(faults, ({ file }) => (tried.has(groupOf(file)) ? groupOf(file) : undefined));
  for (const attempt of attempts) {
    const { group, batch, change } = attempt;
    const own = byGroup.get(group.name) ?? byGroup.get(undefined);
    if (own) retry(attempt, own);
    else [group.accepted, group.change] = [[...group.accepted, ...batch], change];
  }
}

function retry({ group, batch, change }: Attempt, faults: readonly Diagnostic[]): void {
  const moveOffset = offsetMover(change);
  const byPlace = groupBy(batch, ({ diagnostic: { file, start } }) =>
    placeKey({ file, start: moveOffset(file, start) }),
  );
  const culpritOf = (fault: Diagnostic): Candidate[] =>
    [fault, ...(fault.related ?? [])].map((place) => byPlace.get(placeKey(place))).find((at) => at?.length === 1) ?? [];
  const culprits = new Set(faults.flatMap(culpritOf));
  if (culprits.size > 0)
    return schedule(
      group,
      batch.filter((candidate) => !culprits.has(candidate)),
    );
  // A cycle is shown on one of its Nodes, which says nothing of the Node that closed it.
  const files = new Set(faults.filter(({ code }) => code !== 'dependency-cycle').map(({ file }) => file));
  retryByFile(group, batch, files);
}

/** Halves the candidates in each suspect file, or the whole batch if it has none there. One alone is the culprit. */
function retryByFile(group: Group, batch: readonly Candidate[], files: ReadonlySet<string>): void {
  const inFiles = batch.filter((candidate) => files.has(fileOf(candidate)));
  const suspects = inFiles.length > 0 ? [...groupBy(inFiles, fileOf).values()] : [batch];
  const several = suspects.filter(({ length }) => length > 1);
  schedule(
    group,
    inFiles.length > 0 ? batch.filter((candidate) => !files.has(fileOf(candidate))) : [],
    several.flatMap((list) => list.slice(0, list.length >> 1)),
    several.flatMap((list) => list.slice(list.length >> 1)),
  );
}

function schedule(group: Group, ...batches: Candidate[][]): void {
  group.batches.push(...batches.filter(({ length }) => length > 0).reverse());
}
