import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { entryNodeOf, listedNodesOf } from '../../model/abilities.ts';
import { accessOf } from '../../model/access.ts';
import { predecessorsOf } from '../../model/dependencies.ts';
import { ABILITY, memberIn, NODE, PORTS } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, symbolKey } from '../../model/reference.ts';
import { namesOf } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import { type Comparison, type Draft, listed, type Pair, TIE } from './comparison.ts';
import { renamedKeys } from './renames.ts';
import { type Difference, within, YamlPair } from './yaml-pair.ts';
import { noteValue } from './values.ts';

const PORT_KINDS = ['input', 'output'] as const;

export function findRenamedPorts({ before, after, renames }: Comparison, { was, is }: Pair): void {
  const [earlier, later] = [viewOf(before, 'node', was.id), viewOf(after, 'node', is.id)];
  for (const kind of PORT_KINDS)
    for (const [from, to] of renamedKeys(earlier.raw(PORTS[kind]), later.raw(PORTS[kind])))
      renames.add(kind, `${is.id}.${from}`, `${is.id}.${to}`);
}

export function compareNode(comparison: Comparison, pair: Pair): void {
  const { was, is } = pair;
  const yaml = new YamlPair(comparison, 'node', was.id, is.id);
  for (const kind of PORT_KINDS) comparePorts(comparison, yaml, kind, is.id);
  compareOrder(comparison, yaml, pair);
  // A Node that moves may take its Ability's grants along. What it really gains or loses is told with the move.
  const grants = comparison.renames.isMove(was.id, is.id) ? [NODE.skills, NODE.tools, NODE.knowledge] : [];
  for (const difference of yaml.differences()) {
    const isOfPort = PORT_KINDS.some((kind) => within(difference, PORTS[kind]) && !yaml.after.isWrong(PORTS[kind]));
    if (isOfPort || within(difference, NODE.schedule.after, ...grants)) continue;
    noteValue(comparison, yaml, is, difference, within(difference, NODE.tools) ? { grantsOf: is.id } : {});
  }
}

function comparePorts(comparison: Comparison, yaml: YamlPair<'node'>, kind: 'input' | 'output', node: string): void {
  const ports = PORTS[kind];
  const later = new Set(namesOf(yaml.after.get(ports)));
  const note = (name: string, draft: Pick<Draft, 'code' | 'message'>, at = yaml.placeOfField(ports.at(name))): void => {
    const port = { kind, id: `${node}.${name}` };
    comparison.add({ ...port, ...at, ...draft, feltBy: [kind === 'input' ? TIE.self(node) : TIE.uses(port)] });
  };
  const required = {
    code: 'input-required',
    message: t('It must now be given a value.', '现在必须为它提供值。'),
  } as const;
  for (const former of namesOf(yaml.before.get(ports))) {
    const name = comparison.renames.idOf({ kind, id: `${node}.${former}` }).slice(node.length + 1);
    if (!later.delete(name)) {
      note(name, { code: kind === 'output' ? 'output-removed' : 'removed', message: t('It is removed.', '已删除。') });
      continue;
    }
    const isNowRequired = kind === 'input' && isRequired(yaml, 'after', name) && !isRequired(yaml, 'before', former);
    if (isNowRequired) note(name, required, yaml.placeOfField(NODE.inputs.at(name).required));
    for (const difference of yaml.differencesIn(ports.at(name), ports.at(former))) {
      if (isNowRequired && within(difference, NODE.inputs.at().required, NODE.inputs.at().default)) continue;
      const code = within(difference, ports.at().type) ? 'type-changed' : 'changed';
      note(name, { code, message: yaml.describe(difference, ports.at(name)) }, yaml.placeOf(difference));
    }
  }
  for (const name of later) {
    const isOwed = kind === 'input' && isRequired(yaml, 'after', name) && !yaml.after.get(NODE.inputs.at(name).from);
    note(name, isOwed ? required : { code: 'added', message: t('It is new.', '新增。') });
  }
}

function isRequired(yaml: YamlPair<'node'>, side: 'before' | 'after', name: string): boolean {
  const input = NODE.inputs.at(name);
  return yaml[side].get(input.required) === true && yaml[side].raw(input.default) === undefined;
}

/** By all that a Node waits for, so that naming a Node whose output it already takes is no change. */
function compareOrder(comparison: Comparison, yaml: YamlPair<'node'>, { was, is }: Pair): void {
  const { before, after, renames } = comparison;
  const later = predecessorsOf(after, is.id);
  const kept = predecessorsOf(before, was.id).filter(
    (id) => later.includes(id) || !comparison.isOnlyIn(before, { kind: 'node', id }),
  );
  const earlier = kept.map((id) => (later.includes(id) ? id : renames.idOf({ kind: 'node', id })));
  const [come, gone] = [later.filter((id) => !earlier.includes(id)), earlier.filter((id) => !later.includes(id))];
  const [first, last] = [listed(come.map(nameOf)), listed(gone.map(nameOf))];
  const message = [
    come.length > 0 ? t(`It now waits for ${first}.`, `现在需等待 ${first}。`) : '',
    gone.length > 0 ? t(`It no longer waits for ${last}.`, `不再等待 ${last}。`) : '',
  ]
    .join(t(' ', ''))
    .trim();
  const place = yaml.placeOfField(NODE.schedule.after);
  if (message) comparison.add({ code: 'order-changed', ...is, ...place, message, feltBy: [TIE.self(is.id)] });
}

/** With the Skills and Knowledge that the Node has in its new place, or had only in the old. */
export function describeMove({ before, after, renames }: Comparison, from: string, to: string): string {
  const heldBy = (side: Project, node: string): SymbolId[] =>
    accessOf(side, node).flatMap(({ kind, id }) => (kind === 'tool' ? [] : { kind, id }));
  const earlier = heldBy(before, from).map((symbol) => ({ ...symbol, id: renames.idOf(symbol) }));
  const later = heldBy(after, to);
  const onlyIn = (having: SymbolId[], lacking: SymbolId[]): string =>
    listed(having.filter((one) => !lacking.some((other) => symbolKey(one) === symbolKey(other))).map(({ id }) => id));
  const [come, gone] = [onlyIn(later, earlier), onlyIn(earlier, later)];
  return (
    t(`Moved from ${quoted(from)}.`, `从 ${quoted(from)} 移动而来。`) +
    (come && t(` It now has ${come}.`, `现在拥有 ${come}。`)) +
    (gone && t(` It no longer has ${gone}.`, `不再拥有 ${gone}。`))
  );
}

export function compareAbility(comparison: Comparison, pair: Pair): void {
  const { was, is } = pair;
  const yaml = new YamlPair(comparison, 'ability', was.id, is.id);
  compareNodeList(comparison, yaml, pair);
  const felt = (difference: Difference): Partial<Draft> => {
    if (within(difference, ABILITY.tools)) return { grantsOf: is.id };
    const key = memberIn(difference.field, ABILITY.runtime);
    return key === undefined ? {} : { feltBy: [TIE.inherits(key, is.id)] };
  };
  for (const difference of yaml.differences())
    if (!within(difference, ABILITY.nodes, ABILITY.entry))
      noteValue(comparison, yaml, is, difference, felt(difference));
}

function compareNodeList(comparison: Comparison, yaml: YamlPair<'ability'>, { was, is }: Pair): void {
  const { before, after, renames } = comparison;
  const laterOf = (name: string): string => renames.idOf({ kind: 'node', id: `${was.id}/${name}` });
  const note = (
    draft: Pick<Draft, 'code' | 'message'>,
    nodes: readonly string[],
    field = yaml.placeOfField(ABILITY.nodes),
  ): void => comparison.add({ ...is, ...field, ...draft, feltBy: nodes.map(TIE.self) });

  const [from = '', to = ''] = [entryNodeOf(yaml.before), entryNodeOf(yaml.after)];
  if (from !== to && laterOf(from) !== `${is.id}/${to}`) {
    const message = t(
      `It starts at ${quoted(to)}, not at ${quoted(from)}.`,
      `入口从 ${quoted(from)} 改为 ${quoted(to)}。`,
    );
    const place = yaml.placeOfField(yaml.after.has(ABILITY.entry) ? ABILITY.entry : ABILITY.nodes);
    note({ code: 'entry-changed', message }, [laterOf(from), `${is.id}/${to}`], place);
  }

  // A Node that came, went or moved is told of by itself.
  const earlier = listedNodesOf(yaml.before)
    .filter((name) => !comparison.isOnlyIn(before, { kind: 'node', id: `${was.id}/${name}` }))
    .map(laterOf)
    .filter((id) => id.startsWith(`${is.id}/`));
  const later = listedNodesOf(yaml.after)
    .map((name) => `${is.id}/${name}`)
    .filter(
      (id) => !comparison.isOnlyIn(after, { kind: 'node', id }) && !comparison.isOnlyIn(before, { kind: 'node', id }),
    )
    .filter((id) => renames.formerOf('node', id).startsWith(`${was.id}/`));
  const [wasListed, isListed] = [new Set(earlier), new Set(later)];
  const [come, gone] = [later.filter((id) => !wasListed.has(id)), earlier.filter((id) => !isListed.has(id))];
  const [first, last] = [listed(come.map(nameOf)), listed(gone.map(nameOf))];
  if (come.length > 0) note({ code: 'changed', message: t(`It now lists ${first}.`, `现在列出了 ${first}。`) }, come);
  if (gone.length > 0) note({ code: 'changed', message: t(`It no longer lists ${last}.`, `不再列出 ${last}。`) }, gone);
  const kept = [...wasListed].filter((id) => isListed.has(id));
  const shifted = [...isListed].filter((id) => wasListed.has(id)).filter((id, at) => id !== kept[at]);
  const message = t('Its Nodes are listed in another order.', '其 Node 的排列顺序已更改。');
  if (shifted.length > 0) note({ code: 'order-changed', message }, shifted);
}
