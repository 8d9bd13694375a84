import { isRecord, valueAt } from '../../base/data.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { ownNameFieldsOf, VARIABLE_ROOTS, variableField } from '../../model/declarations.ts';
import { CONFIG, isDescription, isField, memberIn, RETRIEVAL } from '../../model/fields.ts';
import { type Resource, soleResource } from '../../model/layout.ts';
import { variableId, variablePath } from '../../model/reference.ts';
import { idsOf } from '../../model/resources.ts';
import { viewOf } from '../../model/views.ts';
import { type Comparison, type Draft, feltThrough, type Pair, TIE } from './comparison.ts';
import { renamedKeys } from './renames.ts';
import { type Difference, within, YamlPair } from './yaml-pair.ts';

/** Tells of one value of a resource: as `changed`, unless `draft` says more. */
export function noteValue(
  comparison: Comparison,
  yaml: YamlPair<SchemaKind>,
  resource: Resource,
  difference: Difference,
  draft: Partial<Draft> = {},
): void {
  const { field, before, after } = difference;
  const repeatsId =
    isDescription(field) || within(difference, RETRIEVAL.knowledge.at().path, ...ownNameFieldsOf(resource));
  if (
    repeatsId &&
    typeof before === 'string' &&
    typeof after === 'string' &&
    comparison.renames.explains(before, after)
  )
    return;
  const [place, feltBy] = [yaml.placeOf(difference), feltThrough(resource)];
  comparison.add({ code: 'changed', ...resource, ...place, message: yaml.describe(difference), feltBy, ...draft });
}

export function compareSkill(comparison: Comparison, { was, is }: Pair): void {
  const yaml = new YamlPair(comparison, 'skill', was.id, is.id);
  for (const difference of yaml.differences()) noteValue(comparison, yaml, is, difference);
}

export function compareRetrieval(comparison: Comparison): void {
  const { after, renames } = comparison;
  const yaml = new YamlPair(comparison, 'retrieval');
  for (const id of idsOf(after, 'knowledge')) {
    if (comparison.isOnlyIn(after, { kind: 'knowledge', id })) continue;
    const [entry, former] = [RETRIEVAL.knowledge.at(id), RETRIEVAL.knowledge.at(renames.formerOf('knowledge', id))];
    for (const difference of yaml.differencesIn(entry, former))
      noteValue(comparison, yaml, { kind: 'knowledge', id }, difference, { message: yaml.describe(difference, entry) });
  }
  for (const difference of yaml.differences())
    if (memberIn(difference.field, RETRIEVAL.knowledge) === undefined)
      noteValue(comparison, yaml, soleResource('retrieval'), difference);
}

export function findRenamedVariables({ before, after, renames }: Comparison): void {
  const visit = (was: unknown, is: unknown, path: readonly string[]): void => {
    if (!isRecord(was) || !isRecord(is)) return;
    for (const [from, to] of renamedKeys(was, is))
      renames.add('variable', variableId([...path, from]), variableId([...path, to]));
    for (const key of Object.keys(was)) visit(was[key], valueAt(is, [key]), [...path, key]);
  };
  const [was, is] = [before, after].map((side) => viewOf(side, 'config').raw(CONFIG.variables));
  visit(was, is, CONFIG.variables.steps.map(String));
}

export function compareConfig(comparison: Comparison, { is }: Pair): void {
  const yaml = new YamlPair(comparison, 'config');
  const renamed = comparison.renames.all.flatMap(({ kind, id, from }) => (kind === 'variable' ? [id, from] : []));
  for (const difference of yaml.differences()) {
    if (within(difference, ...renamed.map(variableField))) continue;
    const runtime = memberIn(difference.field, CONFIG.runtime);
    if (within(difference, ...VARIABLE_ROOTS)) noteVariable(comparison, yaml, difference);
    else if (isField(difference.field, CONFIG.runtime.default_ability))
      noteValue(comparison, yaml, is, difference, { code: 'entry-changed' });
    else noteValue(comparison, yaml, is, difference, runtime === undefined ? {} : { feltBy: [TIE.inherits(runtime)] });
  }
}

function noteVariable(comparison: Comparison, yaml: YamlPair<'config'>, difference: Difference): void {
  const variable = { kind: 'variable', id: variableId(difference.steps.map(String)) };
  const subject = { ...variable, ...yaml.placeOf(difference) };
  const message = `${yaml.movementOf(difference)}${t('.', '。')}`;
  comparison.add({ code: 'variable-changed', ...subject, message, feltBy: readersOf(variable.id) });
  if (difference.after !== undefined) return;
  const warning = t('It is removed, but a prompt still reads it.', '已删除，但仍有 Prompt 读取它。');
  comparison.add({ code: 'removed', ...subject, message: warning, feltBy: [TIE.names(variable)], onlyIfFelt: true });
}

/** The ties of the Nodes that read a variable, a part of it, or a map that holds it. */
export function readersOf(id: string): string[] {
  const path = variablePath(id);
  return [
    TIE.uses({ kind: 'variable', id }),
    ...path.map((_, at) => TIE.readsWhole(variableId(path.slice(0, at + 1)))),
  ];
}
