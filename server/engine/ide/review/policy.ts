import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { CONTROLS, type Control, controlListOf, decisionFor, isStricter } from '../../model/controls.ts';
import { POLICY } from '../../model/fields.ts';
import { POLICY_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { partsOf, type Reference, splitMember, toolSymbol } from '../../model/reference.ts';
import { type Comparison, type Pair, TIE } from './comparison.ts';
import { noteValue } from './values.ts';
import { type Difference, namesAmong, within, YamlPair } from './yaml-pair.ts';

const LISTS = CONTROLS.map((control) => POLICY.tools[control]);

const isListOfNames = (value: unknown = []): boolean =>
  Array.isArray(value) && namesAmong(value).length === value.length;

export function comparePolicy(comparison: Comparison, pair: Pair): void {
  const yaml = new YamlPair(comparison, 'policy');
  compareEntries(comparison, yaml, pair);
  for (const difference of yaml.differences()) {
    if (within(difference, ...LISTS) && [difference.before, difference.after].every(isListOfNames)) continue;
    const [from, to] = [controlAt(yaml, 'before', difference), controlAt(yaml, 'after', difference)];
    const isOfTools = within(difference, POLICY.tools.default_control, POLICY.permissions.tools);
    const feltBy = [isOfTools ? TIE.decidedBy(difference.steps.join('.')) : TIE.any];
    const doubt =
      from && to ? '' : t(' Its meaning is not known, so it may allow more.', '其含义未知，可能放宽了限制。');
    const code = !from || !to || isStricter(from, to) ? 'policy-loosened' : 'changed';
    noteValue(comparison, yaml, pair.is, difference, { code, message: yaml.describe(difference) + doubt, feltBy });
  }
}

/** The control that a key gives on one side, or that holds in its absence. None for a value that is no control. */
function controlAt(yaml: YamlPair<'policy'>, side: 'before' | 'after', difference: Difference): Control | undefined {
  const fallback = within(difference, POLICY.permissions.tools)
    ? yaml[side].get(POLICY.tools.default_control)
    : undefined;
  const value = difference[side] ?? fallback ?? 'ask';
  return CONTROLS.find((control) => control === value);
}

/** An entry counts by the control that its tools end up with: one that a stricter entry covers loosens nothing. */
function compareEntries(comparison: Comparison, yaml: YamlPair<'policy'>, { is }: Pair): void {
  const { before, after, renames } = comparison;
  const later = entriesOf(after, ({ target }) => target.id);
  const earlier = entriesOf(before, ({ target }) => (later.has(target.id) ? target.id : renames.idOf(target)));
  for (const name of new Set([...later.keys(), ...earlier.keys()])) {
    const [was = [], now = []] = [earlier.get(name), later.get(name)];
    const [from, to] = [was, now].map((entries) =>
      CONTROLS.filter((control) => entries.some((entry) => controlListOf(entry) === control)).join(', '),
    );
    // That an entry goes with what it named is no further change.
    const isGone = now.length === 0 && was.flatMap(partsOf).some(({ target }) => comparison.isOnlyIn(before, target));
    if (from === to || isGone) continue;
    const former = was[0]?.target.id ?? formerNameOf(comparison, name);
    const [old = 'ask', current = 'ask'] = [decisionFor(before, former)?.control, decisionFor(after, name)?.control];
    const tool = quoted(name);
    const edit = !to
      ? t(`${tool} is no longer under ${from}`, `${tool} 不再列于 ${from}`)
      : t(`${tool} is now under ${to}`, `${tool} 现列于 ${to}`);
    const effect = old === current ? t(`still ${current}`, `仍为 ${current}`) : `${old} → ${current}`;
    const entry = now.find((each) => controlListOf(each) === current) ?? now[0];
    comparison.add({
      code: isStricter(old, current) ? 'policy-loosened' : 'changed',
      ...is,
      ...(entry
        ? comparison.placeOf(entry)
        : yaml.placeOfField(POLICY.tools[(was[0] && controlListOf(was[0])) ?? 'deny'])),
      tool: name,
      message: t(`${edit}: ${effect}.`, `${edit}：${effect}。`),
      feltBy: [TIE.decidedBy(name)],
    });
  }
}

function entriesOf(project: Project, nameOf: (entry: Reference) => string): Map<string, Reference[]> {
  return groupBy(project.facts(POLICY_FILE).references.filter(controlListOf), nameOf);
}

export function formerNameOf({ renames }: Comparison, tool: string): string {
  const symbol = toolSymbol(tool);
  if (symbol.kind === 'tool') return renames.formerOf('tool', tool);
  const { owner, name } = splitMember(symbol);
  return `${renames.formerOf('mcp', owner)}/${name}`;
}
