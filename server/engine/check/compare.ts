/** The one comparison of two states of a project, for plans and for fixes. */
import { type Change, pathsOf } from '../base/change.ts';
import { groupBy } from '../base/data.ts';
import { ancestorsOf } from '../base/paths.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { folderOf, type Resource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { symbolKey } from '../model/reference.ts';
import { hasResource, resourcesOf } from '../model/resources.ts';
import { couldSee } from './confined.ts';
import { tracesOf } from './live-findings.ts';
import { diagnosticsOf } from './resource.ts';
import { membersOf, membersReached, unitsOf } from './units.ts';

/** Both lists are of the same resources, and hold silenced diagnostics too. No other resource gains an error. */
export interface Comparison {
  readonly after: Project;
  later(): Diagnostic[];
  earlier(): Diagnostic[];
}

export interface CompareOptions {
  /** Resources to check whether or not the change reaches them. */
  readonly also?: readonly Resource[];
  /** The resources that the change reaches, where the caller knows them. */
  readonly reached?: readonly Resource[];
}

/** Nothing is checked until it is asked for. Use it before `project` changes again. */
export function compareStates(project: Project, change: Change, options: CompareOptions = {}): Comparison {
  const after = project.after(change);
  const reached = options.reached ?? tracedResources(project, after, change);
  const diagnose = (state: Project): Diagnostic[] => {
    const resources = [...(reached ?? resourcesWhere(state, couldSee(project, change))), ...(options.also ?? [])];
    return [...new Map(resources.map((resource) => [symbolKey(resource), resource])).values()]
      .filter((resource) => hasResource(state, resource))
      .flatMap((resource) => diagnosticsOf(state, resource));
  };
  return { after, later: () => diagnose(after), earlier: () => diagnose(project) };
}

/**
 * The resources whose checks read something that is different in `other`, and those that are new there. `other`
 * differs from `project` by the change, and perhaps at `alsoAt`. Undefined for a project that keeps no traces.
 */
export function tracedResources(
  project: Project,
  other: Project,
  change: Change,
  alsoAt: readonly string[] = [],
): Resource[] | undefined {
  if (project.traces && project.graph.tracks)
    return [...membersReached(project, other, change), ...newcomers(project, other, change)];
  const traced = tracesOf(project)?.reachedFrom(project.store.inputsAt([...pathsOf(change), ...alsoAt]), other);
  if (!traced) return undefined;
  const untraced = traced.outdated.length === 0 ? [] : traced.outdated.filter(couldSee(project, change));
  return [...traced.reached, ...untraced, ...newcomers(project, other, change)];
}

function newcomers(project: Project, other: Project, { creations, moves }: Change): Resource[] {
  const filled = new Set([...creations.map(({ path }) => path), ...moves.map(({ to }) => to)]);
  const around = new Set([...filled].flatMap((path) => [path, ...ancestorsOf(path)]));
  const mayBeNew = (resource: Resource): boolean =>
    around.has(folderOf(resource)) || ancestorsOf(folderOf(resource)).some((folder) => filled.has(folder));
  // Knowledge needs no folder: an entry makes it known.
  return [...resourcesOf(other, 'knowledge'), ...(filled.size === 0 ? [] : resourcesWhere(other, mayBeNew))].filter(
    (resource) => !hasResource(project, resource),
  );
}

/** A Node goes with its Ability, so that the folders of the other Abilities need not be listed. */
function resourcesWhere(project: Project, holds: (resource: Resource) => boolean): Resource[] {
  return unitsOf(project)
    .filter(holds)
    .flatMap((unit) => membersOf(project, unit));
}

/** Each earlier item excuses one later item. They are paired by each likeness in turn, the closest first. */
export function withoutEarlier<Item>(
  later: readonly Item[],
  earlier: readonly Item[],
  likenesses: readonly ((item: Item) => readonly unknown[])[],
): Item[] {
  let left = [...later];
  for (const likeness of likenesses) {
    const keyOf = (item: Item): string => likeness(item).join('\0');
    const unpaired = groupBy(earlier, keyOf);
    left = left.filter((item) => unpaired.get(keyOf(item))?.pop() === undefined);
    earlier = [...unpaired.values()].flat();
  }
  return left;
}
