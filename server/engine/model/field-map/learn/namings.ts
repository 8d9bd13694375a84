import { isDeepStrictEqual } from 'node:util';
import { isRecord, valueAt } from '../../../base/data.ts';
import { nearMisses } from '../../../base/near-miss.ts';
import { REFERENCE_KINDS, type ReferenceKind } from '../../../schema/file-schema.ts';
import { CONTROLS } from '../../controls.ts';
import { ANY } from '../../fields.ts';
import { referenceKindOf } from '../arranged.ts';
import type { Place } from '../place.ts';
import { bestOf, type Name, shareOf, type Spot } from './spot.ts';
import { keyOfField, type Survey } from './survey.ts';
import { fixedValueOf, likeness, tellingKey } from './words.ts';

/** A place whose values or keys name things of one kind. */
export interface Naming {
  readonly spot: Spot;
  readonly place: Place;
  readonly reference: ReferenceKind;
  readonly names: readonly Name[];
  /** How many of the names are those of something. */
  readonly share: number;
}

/** Our key for names of each kind. */
const KEYS: Partial<Record<ReferenceKind, string>> = { skill: 'skills', tool: 'tools', knowledge: 'knowledge' };
const MOST_TEST_VALUES = 8;
/** What a misspelt name weighs: too little to place a field without a question. */
const SLIP = 0.4;

/** What a place names, if it does. Several, where a value in each member says what that one is. */
export function namingsAt(survey: Survey, spot: Spot): Naming[] {
  const whole = bestOf(
    formsOf(survey, spot).flatMap((place) => namingOf(survey, spot, place) ?? []),
    // A key that few members have, such as a rule's `except`, is not what names them.
    ({ share, place: { nameKeys = [] } }) =>
      (share + 0.01) * ((spot.members.at(nameKeys)?.count || 1) / (spot.members.count || 1)) +
      likeness('id', nameKeys.at(-1) ?? '') / 100,
  );
  if (survey.kind === 'policy')
    return whole?.reference === 'tool' ? byControl(survey, whole) : whole ? [whole] : byRule(survey, spot);
  return byKind(survey, spot) ?? (whole ? bySwitch(whole) : []);
}

/** In `skills: {a: true, b: false}`, only the names that are on are listed. */
function bySwitch(whole: Naming): Naming[] {
  const { spot, place } = whole;
  const members = spot.membersIn(place);
  if (!place.holds || members.share((value) => typeof value === 'boolean') < 1) return [whole];
  return valuesUnder(members, []).map((value) => {
    const tested = { ...place, test: { keys: [], value } };
    return { ...whole, place: tested, names: spot.names(tested) };
  });
}

function formsOf(survey: Survey, spot: Spot): Place[] {
  const { path, shape } = spot;
  if (shape === 'map') return [{ path, holds: 'keys' }];
  const pairs: Place[] = survey.hasNamedPairs(spot) ? [{ path, holds: 'pairs' }] : [];
  if (shape === 'scalar' || spot.members.shape !== 'map') return [pairs[0] ?? { path }];
  // In `[{days: {source: a.b}}, {city: …}]`, `days.source` is no field of the items.
  const isField = (keys: string[]): boolean => keys.length === 1 || spot.members.children.size === 1 || !spot.hasPairs;
  return [
    ...pairs,
    ...keysUnder(spot.members, 'list')
      .filter(isField)
      .map((nameKeys): Place => ({ path, holds: 'items', nameKeys })),
  ];
}

/** The keys of a member, two deep at most, that lead to scalars or also to lists. */
function keysUnder(members: Spot, also?: 'list'): string[][] {
  const children = (spot: Spot): Spot[] => (spot.children.size > 30 ? [] : [...spot.children.values()]);
  return children(members)
    .flatMap((child) => (child.shape === 'map' ? children(child) : child))
    .filter(({ shape, key }) => key !== ANY && (shape === 'scalar' || shape === also))
    .map(({ path }) => path.slice(members.path.length));
}

function namingOf(survey: Survey, spot: Spot, place: Place): Naming | undefined {
  // Beside keys that have a use, the others may still be names: `tools: {default: ask, weather: deny}`.
  const isFree = ({ value }: Name): boolean => {
    const child = place.holds === 'keys' ? spot.children.get(value) : undefined;
    return !child || !(survey.isTaken(child) || survey.holdsTaken(child));
  };
  const names = spot.names(place).filter(isFree);
  const key = place.test && survey.kind !== 'policy' ? place.test.value : tellingKey(spot.path);
  const weighed = REFERENCE_KINDS.map((reference) => {
    const slips = spot.shape === 'scalar' ? 0 : shareOf(names, (name) => survey.namer.nearly(reference, name));
    const share = survey.namer.share(reference, names) + slips * SLIP;
    const words = likeness(KEYS[reference] ?? (survey.kind === 'ability' && reference === 'node' ? 'nodes' : ''), key);
    const isControl =
      survey.kind === 'policy' && reference === 'tool' && fixedValueOf(CONTROLS, spot.key, true) !== undefined;
    const isMeant = isWordFor(survey, spot, place, key, reference);
    const isOwnKeys = place.holds === 'keys' && share < 0.5 && spot.members.shape === 'list';
    const isNaming =
      (share >= 0.5 || (share > 0 && (words > 0 || isControl || slips === 1 || spot.shape === 'list')) || isMeant) &&
      !isOwnKeys;
    return {
      naming: { spot, place, reference, names, share },
      score: isNaming ? share + words / 2 + Number(isMeant) / 10 : 0,
    };
  });
  return bestOf(weighed, ({ score }) => score)?.naming;
}

/** Words that have no other sense here. `functions` or `main` need names that exist. */
const PLAIN_WORDS =
  /skill|tool|knowledge|kb|node|ability|entry|start|depend|needs|after|技能|工具|知识|节点|能力|入口|依赖/i;

/** With every name broken, or none yet, a place is taken only if its key is the very word for a field that has none. */
function isWordFor(survey: Survey, spot: Spot, place: Place, key: string, reference: ReferenceKind): boolean {
  const nameKey = place.nameKeys?.at(-1);
  const isList =
    spot.shape === 'list' && (nameKey === undefined || /^(?:id|name|ref)$/.test(nameKey) || PLAIN_WORDS.test(nameKey));
  if (survey.kind === 'policy') {
    const isOfTools = spot.path.some((each) => /tool|工具/i.test(each));
    return isList && isOfTools && reference === 'tool' && fixedValueOf(CONTROLS, spot.key, true) !== undefined;
  }
  const isAsInModel = survey.model?.placings.some(
    ({ field, place: { path, nameKeys, test } }) =>
      field.form === 'names' &&
      field.reference === reference &&
      reference !== 'node' &&
      (!place.test || place.test.value === test?.value) &&
      isDeepStrictEqual([path, nameKeys], [place.path, place.nameKeys]),
  );
  if (isAsInModel || !PLAIN_WORDS.test(key)) return isAsInModel ?? false;
  const isOneName = spot.share((value) => typeof value === 'string') === 1;
  return survey.openFields().some((field) => {
    const words = likeness(keyOfField(field), key);
    if (field.form === 'names') return isList && field.reference === reference && words === 1;
    // `entryNode` says what it names.
    const isPlain = words === 1 || (words > 0 && /(?:node|ability|节点|能力)$/i.test(key));
    return isOneName && referenceKindOf(field.schema) === reference && isPlain;
  });
}

/** The values under some keys of the members, if they are few and most members have one. */
function valuesUnder(members: Spot, keys: readonly string[]): string[] {
  const values = members.samples
    .map(({ value }) => valueAt(value, keys))
    .filter((value) => typeof value === 'string' || typeof value === 'boolean');
  const distinct = [...new Set(values.map(String))];
  return distinct.length <= MOST_TEST_VALUES && values.length >= members.count / 2
    ? distinct.filter((value) => value.trim() === value && value !== '')
    : [];
}

/** `uses: [{kind: skill, id: a}, {kind: tool, id: b}]`, or `uses: {a: skill}`. */
function byKind(survey: Survey, spot: Spot): Naming[] | undefined {
  for (const place of formsOf(survey, spot).filter(({ holds }) => holds)) {
    const members = spot.membersIn(place);
    const tests = members.shape === 'map' ? keysUnder(members) : [[]];
    for (const keys of tests.filter((each) => each.join('\0') !== place.nameKeys?.join('\0'))) {
      const values = valuesUnder(members, keys);
      const found = values.flatMap((value) => namingOf(survey, spot, { ...place, test: { keys, value } }) ?? []);
      const kinds = new Set(found.map(({ reference }) => reference));
      const saysKind = found.every(
        ({ reference, place: { test } }) => likeness(KEYS[reference] ?? '', test?.value ?? '') > 0,
      );
      const isOwnKey = found.some(({ reference }) => likeness(KEYS[reference] ?? '', spot.key) > 0);
      const repeats = members.count > values.length;
      if (found.length > 0 && ((kinds.size > 1 && (saysKind || repeats)) || (saysKind && !isOwnKey))) return found;
    }
  }
  return undefined;
}

/** Rules whose tools are all broken names still have their controls. */
function byRule(survey: Survey, spot: Spot): Naming[] {
  const place = formsOf(survey, spot).find(({ nameKeys }) => /^tool|工具/i.test(nameKeys?.at(-1) ?? ''));
  const found = place ? byControl(survey, { spot, place, reference: 'tool', names: [], share: 0 }) : [];
  return found.filter(({ place: { test } }) => test);
}

/** Splits tools by the value that each member has for its control, if there is one. */
function byControl(survey: Survey, whole: Naming): Naming[] {
  const { spot, place } = whole;
  if (!place.holds) return [whole];
  const members = spot.membersIn(place);
  const isRecordOfOwn = members.share((value) => isRecord(value)) > 0.5;
  const keys = bestOf(isRecordOfOwn ? keysUnder(members) : [[]], (each) => {
    if (each.join('\0') === place.nameKeys?.join('\0')) return 0;
    const [values, key] = [valuesUnder(members, each), each.at(-1) ?? ''];
    const isControlKey =
      each.length === 0 ||
      /effect|control|action|mode|decision|policy|permission|access|控制|效果|动作|权限|策略/i.test(key);
    const isFlag =
      values.every((value) => /^(?:true|false)$/.test(value)) && fixedValueOf(CONTROLS, key, true) !== undefined;
    return values.length === 0
      ? 0
      : shareOf(values, (value) => fixedValueOf(CONTROLS, value) !== undefined) + Number(isControlKey || isFlag) / 2;
  });
  if (!keys) return [whole];
  return valuesUnder(members, keys)
    .filter((value) => fixedValueOf(CONTROLS, value) !== undefined || nearMisses(value, CONTROLS).length === 0)
    .flatMap((value) => {
      const tested = { ...place, test: { keys, value } };
      const names = spot
        .names(tested)
        .filter((name) => place.holds !== 'keys' || !survey.isTaken(spot.children.get(name.value) ?? spot));
      return names.length === 0 ? [] : { ...whole, place: tested, names, share: survey.namer.share('tool', names) };
    });
}
