import { nameOf } from '../../base/paths.ts';
import { type Span, touches } from '../../base/text.ts';
import { folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { type SchemaField, type FieldValue, fieldAt, fieldsOf } from '../../schema/fields.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { prose } from '../hover/markup.ts';
import { symbolItem } from './describe.ts';
import { type CompletionOptions, type Completions, NO_COMPLETIONS, offer } from './item.ts';
import { namesFor, type ReferenceRequest } from './references.ts';
import { yamlSlotAt } from './yaml-block.ts';
import { type KeyContext, keyItem, spelled } from './yaml-keys.ts';
import { dataAround, type Slot } from './yaml-slot.ts';
import { type Field, isField, RETRIEVAL, memberIn, NODE } from '../../model/fields.ts';
import { ownNameFieldsOf } from '../../model/declarations.ts';
import type { CompletionItem } from './item.ts';
import type { ReferenceKind } from '../../schema/file-schema.ts';
import { standsIn } from '../../model/reference.ts';
import { factsForEditing } from '../half-typed.ts';
import { mappableFields } from './field-names.ts';

export interface YamlRequest {
  readonly project: Project;
  readonly resource: Resource;
  readonly schema: SchemaKind;
  readonly text: string;
  readonly offset: number;
  readonly options: CompletionOptions;
}

/** What goes around a value that is also the first or a new item of its list. */
type Wrapping = readonly [before: string, after: string];

const BOOLEANS = [true, false].map((value) => ({ value, description: undefined }));

/** The one value that the file's place dictates. */
function dictatedValue(resource: Resource, place: Field | undefined): string | undefined {
  if (isField(place, RETRIEVAL.knowledge.at().path))
    return folderOf({ kind: 'knowledge', id: String(memberIn(place, RETRIEVAL.knowledge)) });
  const [own] = ownNameFieldsOf(resource);
  return own && isField(place, own) ? nameOf(resource.id) : undefined;
}

function valuesOf(resource: Resource, field: SchemaField, place: Field | undefined): readonly FieldValue[] {
  const dictated = dictatedValue(resource, place);
  if (dictated !== undefined) return [{ value: dictated, description: undefined }];
  return field.values.length === 0 && field.types.includes('boolean') ? BOOLEANS : field.values;
}

/** The other names of the same list of ours, which a field map may spread over items and keys. */
function namesBeside({ project, resource, offset }: YamlRequest, field: Field | undefined): string[] {
  if (typeof field?.steps.at(-1) !== 'number') return [];
  const list = { ...field, steps: field.steps.slice(0, -1) };
  const { references } = factsForEditing(project, mainFileOf(resource));
  return references
    .filter((each) => standsIn(each, list) && !touches(each.site, offset))
    .map(({ site }) => site.written);
}

function completeName(
  request: YamlRequest,
  kind: ReferenceKind,
  named: Omit<ReferenceRequest, 'resource'>,
  placed: (label: string) => Pick<CompletionItem, 'label' | 'span' | 'text'>,
): Completions {
  const { project, resource, schema } = request;
  const { notation, map } = project.spellingOf(schema);
  const taken = [...named.listed, ...(map ? namesBeside(request, named.field) : [])];
  const listed = new Set(taken.map((name) => notation.read(kind, name)));
  const {
    names,
    symbolOf,
    isPartial = false,
  } = namesFor(project, kind, {
    ...named,
    resource,
    listed,
    typed: notation.read(kind, named.typed),
  });
  const { items, incomplete } = offer(
    map ? names.map((name) => notation.write(kind, name)) : names,
    named.typed,
    (label) => symbolItem(project, symbolOf(notation.read(kind, label)), placed(label)),
  );
  return { items, incomplete: incomplete || isPartial };
}

/** In a map whose keys are names. */
function completeNameKey(request: YamlRequest, slot: Slot, kind: ReferenceKind): Completions {
  const { span, typed, path, key, before, after, quote } = slot;
  const field = request.project.spellingOf(request.schema).fieldAt([...path, typed], dataAround(slot));
  const named = { field, typed, listed: new Set(key?.others.keys()), wantedType: undefined };
  const colon = key?.follows === 'colon' || (quote && after === '') ? '' : key?.follows === 'value' ? ':' : ': ';
  return completeName(request, kind, named, (label) => ({
    label,
    span,
    text: before + spelled(label, slot) + (quote ? after + colon : colon + after),
  }));
}

function completeValue(
  request: YamlRequest,
  slot: Slot,
  field: SchemaField,
  listed: ReadonlySet<string>,
  [open, close]: Wrapping,
): Completions {
  const { project, resource, schema } = request;
  const { span, typed, path, quote, before, after } = slot;
  const place = { quote, flow: slot.flow || open === '[' };
  const textOf = (value: string | number | boolean): string => before + open + spelled(value, place) + close + after;
  const spelling = project.spellingOf(schema);
  const own = spelling.fieldAt(path, dataAround(slot));
  if (field.reference) {
    const wantedType = slot.maps.at(-1)?.get(spelling.keyOf(NODE.inputs.at().type));
    const named = { field: own, typed, listed, wantedType };
    return completeName(request, field.reference, named, (label) => ({ label, span, text: textOf(label) }));
  }
  const items = valuesOf(resource, field, own).flatMap(({ value, description }) => {
    const fits = typeof value === 'string' || (!quote && (typeof value === 'number' || typeof value === 'boolean'));
    if (!fits || listed.has(String(value))) return [];
    return {
      label: String(value),
      kind: 'value' as const,
      span,
      text: textOf(value),
      documentation: prose(description),
    };
  });
  return { items, incomplete: false };
}

function completeKeys(context: KeyContext, fields: readonly SchemaField[], path: YamlPath, dash: string): Completions {
  const others = dash === '' ? context.slot.key?.others : undefined;
  const byName = new Map(fields.map((field) => [field.name, field]));
  const names = fields
    .filter(({ name }) => !others?.has(name))
    .sort((a, b) => Number(b.required) - Number(a.required))
    .map(({ name }) => name);
  return offer(names, context.slot.typed, (name) => keyItem(context, byName.get(name) as SchemaField, path, dash));
}

export function completeYaml(request: YamlRequest, yaml: Span): Completions {
  const { project, text, offset, options } = request;
  const slot = yamlSlotAt(text, offset, yaml);
  if (!slot) return NO_COMPLETIONS;
  const { path } = slot;
  const schema = project.schemaFor(request.schema);
  const data = dataAround(slot);
  const fieldsUnder = (inner: YamlPath): SchemaField[] => fieldsOf(schema, inner, data);
  const context = { text, slot, options, fieldsUnder };
  const field = fieldAt(schema, path, data);

  if (slot.key) {
    const own = project.spellingOf(request.schema).fieldAt(path, data);
    const fields = [...mappableFields(own), ...fieldsUnder(path)];
    const names = field?.keyReference && completeNameKey(request, slot, field.keyReference);
    if (names) return { ...names, items: [...completeKeys(context, fields, path, '').items, ...names.items] };
    if (fields.length > 0) return completeKeys(context, fields, path, '');
    // The keys of `knowledge` are the names of its folders.
    const entry = isField(own, RETRIEVAL.knowledge) && fieldAt(schema, [...path, ''], data);
    if (entry)
      return completeKeys(
        context,
        idsOf(project, 'knowledge').map((name) => ({ ...entry, name })),
        path,
        '',
      );
  }
  if (!field) return NO_COMPLETIONS;
  if (field.isList && slot.item) {
    const fields = fieldsUnder([...path, 0]);
    if (fields.length > 0) return completeKeys(context, fields, [...path, 0], '- ');
    return completeValue(request, slot, field, slot.item.others, ['- ', '']);
  }
  if (!slot.value) return NO_COMPLETIONS;
  const needsList = field.isList && field.types.length === 1;
  if (needsList && slot.quote) return NO_COMPLETIONS;
  return completeValue(request, slot, field, slot.listed, needsList ? ['[', ']'] : ['', '']);
}
