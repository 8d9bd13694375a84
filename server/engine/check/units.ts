/**
 * A unit is what one trace stands for: an Ability with its Nodes, or any other resource alone. Only the fact that a
 * resource passed is stored. One with a diagnostic is checked again in every run, so no user's text is ever kept.
 */
import { type Change, pathsOf } from '../base/change.ts';
import { byKind, RESOURCE_KINDS, type ResourceKind } from '../base/kinds.ts';
import type { Phrase } from '../base/language.ts';
import type { Codec } from '../db/traces.ts';
import { NONE } from '../model/facts.ts';
import { type Kept, kept } from '../model/kept.ts';
import { folderOf, type Resource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { candidatesOf, nodeFoldersOf } from '../model/resources.ts';
import { type CheckOutcome, checkResource } from './resource.ts';

interface Verdict {
  /** Of a resource with nothing wrong: each check's number, negative if it could not run. */
  readonly passed?: string;
  /** Absent when an earlier run gave the verdict. */
  readonly outcomes?: readonly CheckOutcome[];
}

const VERDICTS: Codec<readonly Verdict[]> = {
  encode: (verdicts) => verdicts.map(({ passed }) => passed ?? '').join(';'),
  decode: (stored) => stored.split(';').map((passed) => ({ passed: passed || undefined })),
  folderOf: (key) => folderOf(headAt(key)),
};

const keyOf = ({ kind, id }: Resource): string => `${kind}/${id}`;

function headAt(key: string): Resource {
  const slash = key.indexOf('/');
  return { kind: key.slice(0, slash) as ResourceKind, id: key.slice(slash + 1) };
}

const verdictsOf: Kept<readonly Verdict[]> = kept('unit', VERDICTS, (project, key) =>
  membersOf(project, headAt(key)).map((resource) => {
    const outcomes = checkResource(project, resource);
    const isSound =
      outcomes.every(({ diagnostics }) => !diagnostics?.length) &&
      project.presentFilesOf(resource).every((file) => project.facts(file).parsed);
    if (!isSound) return { outcomes };
    const labels = project.extension(labelsOf)[resource.kind];
    return {
      passed: outcomes.map(({ label, diagnostics }) => (labels.indexOf(label) + 1) * (diagnostics ? 1 : -1)).join(),
    };
  }),
);

function labelsOf({ types }: Project): Record<ResourceKind, (string | Phrase)[]> {
  return byKind(RESOURCE_KINDS, (kind) => [
    ...types[kind].files.map(({ name }) => name),
    ...types[kind].checks.map(({ label }) => label),
  ]);
}

/** Thousands of resources pass in the same few ways. */
const outcomesByVerdict = new Map<string, readonly CheckOutcome[]>();

function passedOutcomes(project: Project, kind: ResourceKind, passed: string): readonly CheckOutcome[] {
  const outcomes =
    outcomesByVerdict.get(kind + passed) ??
    passed.split(',').map((number) => ({
      label: project.extension(labelsOf)[kind][Math.abs(Number(number)) - 1] ?? '',
      diagnostics: Number(number) > 0 ? NONE : undefined,
    }));
  outcomesByVerdict.set(kind + passed, outcomes);
  return outcomes;
}

/** The resource that stands for each unit, in the order of checking. Here and among members are left-over folders too. */
export function unitsOf(project: Project): Resource[] {
  return (Object.keys(project.types) as ResourceKind[]).flatMap((kind) =>
    kind === 'node' ? [] : candidatesOf(project, kind),
  );
}

export function membersOf(project: Project, unit: Resource): Resource[] {
  if (unit.kind !== 'ability') return [unit];
  return [
    unit,
    ...nodeFoldersOf(project, unit.id).map((name): Resource => ({ kind: 'node', id: `${unit.id}/${name}` })),
  ];
}

/** Whether nothing that a unit's checks read has changed since an earlier run. */
export const isUnchanged = (project: Project, unit: Resource): boolean => verdictsOf.holds(project, keyOf(unit));

/** Whether all of a unit's files parse, and nothing is wrong in them. */
export function isSound(project: Project, unit: Resource): boolean {
  return verdictsOf(project, keyOf(unit)).every(({ passed }) => passed !== undefined);
}

/** What `checkResource` gives for each of a unit's members. */
export function checkUnit(project: Project, unit: Resource): { member: Resource; outcomes: readonly CheckOutcome[] }[] {
  // In this order, the verdicts rest on the same listing as the members.
  const [members, verdicts] = [membersOf(project, unit), verdictsOf(project, keyOf(unit))];
  return members.map((member, index) => {
    const { passed, outcomes } = verdicts[index] ?? {};
    // A left-over folder has passed no check.
    const known = passed ? passedOutcomes(project, member.kind, passed) : outcomes;
    return { member, outcomes: known ?? checkResource(project, member) };
  });
}

/** Those of the units whose checks read something that is different in `after`, with their members. */
export function membersReached(project: Project, after: Project, change: Change): Resource[] {
  for (const unit of unitsOf(project)) verdictsOf(project, keyOf(unit));
  const keys = verdictsOf.tableIn(project).keysReachedFrom(project.store.inputsAt(pathsOf(change)), after);
  return keys.flatMap((key) => membersOf(project, headAt(key)));
}
