import { isDeepStrictEqual } from 'node:util';
import { shortestCycles } from '../../base/cycles.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import {
  dependencyGraphOf,
  orderingReferencesOf,
  predecessorsOf,
  inputFilledBy,
  typeWantedBy,
} from '../../model/dependencies.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import { placeOf } from './references.ts';
import { defineRule, EXAMPLE_ABILITY, EXAMPLE_NODE } from './rule.ts';
import { ABILITY, NODE } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { named } from '../../model/values.ts';
import { hasResource } from '../../model/resources.ts';
import { checkDefaults, fitsType, PORT_TYPES } from './defaults.ts';

const PLAN = 'abilities/general/nodes/plan/node.yaml';
const RESPOND_AFTER_PLAN = { [EXAMPLE_NODE]: 'name: Respond\nschedule:\n  after: [plan]\n' };
const PLAN_WITH_DAYS = { [PLAN]: 'name: Plan\noutputs:\n  days:\n    type: integer\n' };
const startingAt = (entry: string): Record<string, string> => ({
  [EXAMPLE_ABILITY]: `name: General\ndescription: Answers questions.\nnodes: [plan, respond]\nentry: ${entry}\n`,
});
const respondTaking = (type: string): Record<string, string> => ({
  [EXAMPLE_NODE]: `name: Respond\ninputs:\n  days:\n    type: ${type}\n    from: plan.days\n`,
});

export const dependencyCycle = defineRule({
  code: 'dependency-cycle',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'Nodes wait for each other, through `schedule.after` and `from`.',
      'Node 之间通过 `schedule.after` 和 `from` 互相等待。',
    ),
  why: () => t('None of them can ever start.', '它们都永远无法开始执行。'),
  failing: { [PLAN]: 'name: Plan\nschedule:\n  after: [respond]\n', ...RESPOND_AFTER_PLAN },
  fixed: { [PLAN]: 'name: Plan\n', ...RESPOND_AFTER_PLAN },
});

export const typeMismatch = defineRule({
  code: 'type-mismatch',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t("An input's type differs from that of the output that it comes from.", '输入的类型与其来源输出的类型不一致。'),
  why: () =>
    t(
      'The Node would get a value that it does not expect. An `integer` output fits a `number` input.',
      'Node 会收到不符合预期的值。`integer` 输出可以用于 `number` 输入。',
    ),
  failing: { ...PLAN_WITH_DAYS, ...respondTaking('string') },
  fixed: { ...PLAN_WITH_DAYS, ...respondTaking('number') },
});

export const entryWaits = defineRule({
  code: 'entry-waits',
  level: 'warning',
  origin: 'inferred',
  summary: () => t("An Ability's `entry` waits for another Node.", 'Ability 的 `entry` 需要等待另一个 Node。'),
  why: () =>
    t(
      'It is to run first, so what it waits for has not run yet.',
      '它应当最先运行，而此时它所等待的 Node 还没有运行。',
    ),
  failing: { ...startingAt('respond'), ...RESPOND_AFTER_PLAN },
  fixed: { ...startingAt('plan'), ...RESPOND_AFTER_PLAN },
});

const MAX_RELATED = 20;

/** Each cycle of an Ability, by its first Node, which reports it. */
const cyclesOf = memoized(
  (project, ability) => new Map(shortestCycles(dependencyGraphOf(project, ability)).map((cycle) => [cycle[0], cycle])),
  isDeepStrictEqual,
);

const cycleStartingAt = memoized((project, node) => cyclesOf(project, abilityOf(node)).get(node), isDeepStrictEqual);

export function checkDependencies(project: Project, node: Resource): Diagnostic[] | undefined {
  const { parsed, references } = project.facts(mainFileOf(node));
  if (!parsed) return undefined;
  const defaults = checkDefaults(project, node);
  if (predecessorsOf(project, node.id).length === 0) return defaults;
  const cycle = cycleStartingAt(project, node.id);
  const mismatches = references
    .map((reference) => mismatchAt(project, reference))
    .filter((found) => found !== undefined);
  return [...defaults, ...mismatches, ...(cycle ? cycleDiagnostic(project, cycle) : [])];
}

export function checkEntryNode(project: Project, ability: Resource): Diagnostic[] {
  const view = viewOf(project, 'ability', ability.id);
  const { entry } = view.values;
  const address = `${ability.id}/${entry}`;
  const awaitedBy = (node: string): string[] =>
    predecessorsOf(project, node).filter((id) => hasResource(project, { kind: 'node', id }));
  if (entry === undefined || !hasResource(project, { kind: 'node', id: address })) return [];
  const earlier = new Set(awaitedBy(address));
  for (const node of earlier) for (const other of awaitedBy(node)) earlier.add(other);
  const wait = orderingReferencesOf(project, address).find(({ target }) => earlier.has(target.id));
  // In a cycle every Node waits, and the cycle is the fault.
  if (!wait || earlier.has(address)) return [];
  const place = view.valueLocation(ABILITY.entry);
  const starts = [...earlier].filter((node) => awaitedBy(node).length === 0).map(nameOf);
  const rewrites = starts.slice(0, MAX_RELATED).map((name) => ({
    id: `entry:${name}`,
    title: t(`Start at ${quoted(name)}`, `改为从 ${quoted(name)} 开始`),
    edits: [{ start: place.start, end: place.end, text: name }],
  }));
  const message = t(
    `${quoted(entry)} is to run first, but waits for ${quoted(wait.name)}. Start at a Node that waits for none.`,
    `${quoted(entry)} 应当最先运行，却要等待 ${quoted(wait.name)}。请从不需要等待的 Node 开始。`,
  );
  const related = [{ ...placeOf(wait), message: t('It waits here.', '它在这里等待。') }];
  return [{ ...place, code: 'entry-waits', message, related, rewrites, path: view.pathOf(ABILITY.entry) }];
}

function cycleDiagnostic(project: Project, cycle: readonly string[]): Diagnostic[] {
  const [first, ...rest] = cycle.slice(0, MAX_RELATED + 1).flatMap((node, index) => {
    const next = cycle[(index + 1) % cycle.length];
    const reference = orderingReferencesOf(project, node).find(({ target }) => target.id === next);
    return reference ? [{ node: nameOf(node), reference }] : [];
  });
  if (!first) return [];
  const spelt = [...cycle.map(nameOf), first.node].join(' → ');
  const spelling = project.spellingOf('node');
  const [after, from] = [NODE.schedule.after, NODE.inputs.at().from].map((field) => quoted(spelling.keyOf(field)));
  const message = t(
    `Nodes wait for each other in a cycle: ${spelt}. Remove one ${after} or ${from}.`,
    `Node 之间循环等待：${spelt}。请删除其中一个 ${after} 或 ${from}。`,
  );
  const related = rest.map(({ node, reference }) => ({
    ...placeOf(reference),
    message: t(`"${node}" waits for "${reference.name}" here.`, `"${node}" 在这里等待 "${reference.name}"。`),
  }));
  return [{ ...placeOf(first.reference), code: 'dependency-cycle', message, related, reference: first.reference }];
}

function mismatchAt(project: Project, reference: Reference): Diagnostic | undefined {
  const { site, target, qualifier } = reference;
  const input = target.kind === 'output' ? inputFilledBy(reference) : undefined;
  if (!qualifier || input === undefined) return undefined;
  const source = viewOf(project, 'node', qualifier.target.id);
  const wanted = typeWantedBy(project, reference) ?? '';
  const given = named(source.values.outputs, reference.name)?.type ?? '';
  if (fitsType(given, wanted) || !PORT_TYPES.has(wanted) || !PORT_TYPES.has(given)) return undefined;
  return {
    ...placeOf(reference),
    code: 'type-mismatch',
    message: t(
      `The input ${quoted(input)} has type ${wanted}, but ${quoted(site.written)} has type ${given}.`,
      `输入 ${quoted(input)} 的类型是 ${wanted}，但 ${quoted(site.written)} 的类型是 ${given}。`,
    ),
    related: [
      {
        ...source.valueLocation(NODE.outputs.at(reference.name).type),
        message: t("The output's type.", '输出的类型。'),
      },
    ],
    reference,
  };
}
