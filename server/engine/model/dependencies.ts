import type { Graph } from '../base/cycles.ts';
import { abilityOf, mainFileOf } from './layout.ts';
import { sameItems } from '../db/memo.ts';
import { memoized, type Project } from './project.ts';
import { type Reference, standsIn, fieldOfReference } from './reference.ts';
import { nodesOf } from './resources.ts';
import { NODE, type Field, isWithinField, memberIn } from './fields.ts';
import { View } from './view.ts';
import { named } from './values.ts';

const INPUT_SOURCE = NODE.inputs.at().from;

/** Whether what a field names must run before the field's own Node. */
export function ordersNodes(field: Field | undefined): boolean {
  return isWithinField(field, NODE.schedule.after) || isWithinField(field, INPUT_SOURCE);
}

/** The input that a reference fills. */
export function inputFilledBy(reference: Reference): string | undefined {
  return standsIn(reference, INPUT_SOURCE) ? String(memberIn(fieldOfReference(reference), NODE.inputs)) : undefined;
}

/** The type of that input. */
export function typeWantedBy(project: Project, reference: Reference): string | undefined {
  const input = inputFilledBy(reference);
  const node = project.facts(reference.file).view as View<'node'> | undefined;
  return input === undefined ? undefined : named(node?.values.inputs, input)?.type;
}

/** The references by which a Node waits for another: `schedule.after`, and the Node in an input's `from`. */
export function orderingReferencesOf(project: Project, node: string): Reference[] {
  const ordering: Reference[] = [];
  for (const reference of project.facts(mainFileOf({ kind: 'node', id: node })).references) {
    if (standsIn(reference, NODE.schedule.after)) ordering.push(reference);
    else if (reference.qualifier && standsIn(reference, INPUT_SOURCE)) ordering.push(reference.qualifier);
  }
  return ordering;
}

/** The addresses of the Nodes that a Node waits for, whether or not they exist. */
export const predecessorsOf = memoized(
  (project, node) => [...new Set(orderingReferencesOf(project, node).map(({ target }) => target.id))],
  sameItems,
);

const followedIn = memoized(
  (project, ability) =>
    new Set(nodesOf(project, ability).flatMap(({ id }) => predecessorsOf(project, id).filter((other) => other !== id))),
);

/** Whether another Node of its Ability waits for it. */
export const isFollowed = memoized((project, node) => followedIn(project, abilityOf(node)).has(node));

/** Each Node of an Ability, by address, with those that it waits for. */
export function dependencyGraphOf(project: Project, ability: string): Graph {
  return new Map(nodesOf(project, ability).map(({ id }) => [id, predecessorsOf(project, id)]));
}
