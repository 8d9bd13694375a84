import { isSchemaKind } from '../../base/kinds.ts';
import { fieldNamesOf } from '../../model/field-map/arrange.ts';
import { type Field, isField, SETTINGS } from '../../model/fields.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import { fieldAt, type SchemaField } from '../../schema/fields.ts';

/** Our fields, as the keys that a kind's field map takes. None for any other map. */
export function mappableFields(map: Field | undefined): SchemaField[] {
  const kind = String(map?.steps.at(-1));
  const isKindMap = isField(map && { ...map, steps: map.steps.slice(0, -1) }, SETTINGS.fields);
  if (!isKindMap || !isSchemaKind(kind) || kind === 'settings') return [];
  return fieldNamesOf(kind).flatMap((name) => {
    const steps = name.split('.');
    const at = (member: string | number): SchemaField | undefined =>
      fieldAt(
        bundledSchema(kind),
        steps.map((step) => (step === '*' ? member : step)),
        undefined,
      );
    const field = at('*') ?? at(0);
    // Whatever the field holds, its line holds a place.
    const place = { types: ['string'], isList: false, required: false, values: [], default: undefined };
    return field ? { ...field, ...place, name } : [];
  });
}
