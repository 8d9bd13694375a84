import { nameOf } from '../../../base/paths.ts';
import { typesOf } from '../../../schema/wording.ts';
import { ABILITY, isField, NODE } from '../../fields.ts';
import { type Arranged, wordsOf } from '../arranged.ts';
import type { Place } from '../place.ts';
import type { Spot } from './spot.ts';
import { keyOfField, type Survey } from './survey.ts';
import { fixedValueOf, likeness } from './words.ts';

/** Gives each field that stands where the map, or our spelling, has it that place. Members are weighed with their rivals. */
export function keepFields(survey: Survey, under: Arranged = survey.root): void {
  for (const field of survey.openFields(under)) {
    if (field.form === 'members') continue;
    const places: readonly Place[] = field.form === 'names' ? field.containers : [{ path: field.path }];
    for (const place of places) {
      const spot = survey.top.at(place.path);
      const fits = spot && (field.form === 'names' ? holdsNames(survey, place, spot) : holdsValue(survey, field, spot));
      if (!fits && !survey.hasLine(field)) continue;
      survey.placings.push({ field, place, spot });
      if (!place.holds) survey.take(place.path);
    }
  }
}

/** One name in place of a list is a slip, which `validate` reports. */
function holdsNames(survey: Survey, { holds }: Place, spot: Spot): boolean {
  if (holds !== undefined || spot.shape === 'scalar') return true;
  return spot.shape === 'list' && spot.members.shape === 'scalar' && !survey.hasNamedPairs(spot);
}

function holdsValue(survey: Survey, field: Arranged, spot: Spot): boolean {
  if (spot.shape === 'map' && !typesOf(field.schema).includes('object') && typesOf(field.schema).length > 0)
    return false;
  const own = { fileKind: survey.kind, steps: field.steps };
  if (isField(own, NODE.name) || isField(own, ABILITY.name)) {
    // `name: collect_info` beside a `title` is the id.
    const hasTitle = [...(spot.parent?.children.keys() ?? [])].some(
      (key) => key !== spot.key && likeness(keyOfField(field), key) === 1 && likeness('id', key) === 0,
    );
    return !hasTitle || shareOfOwnIds(spot) < 1;
  }
  // `transport: stdio` says what our `type` does.
  const isOtherField = (other: Arranged): boolean =>
    !survey.top.at(other.path) && shareOfFixedValues(other, spot) === 1;
  return (
    wordsOf(field.schema).length === 0 ||
    shareOfFixedValues(field, spot) === 1 ||
    !survey.openFields().some(isOtherField)
  );
}

/** How many of a place's values are the name of the file's own folder. */
export function shareOfOwnIds(spot: Spot): number {
  return spot.share((value, { holder }) => value === nameOf(holder.id));
}

/** How many of a place's values, or of their items, are words for a field's fixed values. */
export function shareOfFixedValues(field: Arranged, spot: Spot): number {
  const ours = wordsOf(field.schema);
  return (spot.shape === 'list' ? spot.members : spot).share((value) => fixedValueOf(ours, value) !== undefined);
}
