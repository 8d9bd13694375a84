import { isRecord } from '../base/data.ts';
import { bundledSchemaJson } from '../schema/bundled.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { typeOf, typesOf } from '../schema/wording.ts';
import { type FileTypes, memberSchemaOf, type NamedKeys, propertiesOf } from './fields.ts';

/**
 * A type as far as a faulty file can be trusted to have it. A value of the wrong type is `undefined`, and keeps its
 * key or its index. Text that is none of the allowed words is still text.
 */
export type Tolerant<Value> = unknown extends Value
  ? unknown
  : Value extends string
    ? string
    : Value extends readonly (infer Item)[]
      ? readonly (Tolerant<Item> | undefined)[]
      : Value extends object
        ? keyof NamedKeys<Value> extends never
          ? { readonly [name: string]: Tolerant<Value[keyof Value]> | undefined }
          : { readonly [Key in keyof NamedKeys<Value>]?: Tolerant<NamedKeys<Value>[Key]> }
        : Value;

export type Values<Kind extends SchemaKind> = { [Each in SchemaKind]: Tolerant<FileTypes[Each]> }[Kind];

type Trim = (value: unknown) => unknown;

/** It copies only what holds a wrong value, so a valid file's values are its data. */
function trimFor(schema: unknown): Trim {
  if (!isRecord(schema)) return (value) => value;
  const types = new Set(typesOf(schema).map((type) => (type === 'integer' ? 'number' : type)));
  const keys = new Map(Object.entries(propertiesOf(schema)).map(([key, child]) => [key, trimFor(child)]));
  const members = memberSchemaOf(schema);
  const trimMember = isRecord(members) ? trimFor(members) : undefined;
  return (value) => {
    if (types.size > 0 && (value === null || !types.has(typeOf(value)))) return undefined;
    if (typeof value !== 'object' || value === null || (keys.size === 0 && !trimMember)) return value;
    if (Array.isArray(value)) {
      const isWhole = !trimMember || value.every((item) => trimMember(item) === item);
      return isWhole ? value : value.map((item) => trimMember(item));
    }
    let trimmed = value as Record<string, unknown>;
    for (const key of Object.keys(value)) {
      const inner = trimmed[key];
      const trim = keys.get(key) ?? trimMember;
      const kept: unknown = trim ? trim(inner) : inner;
      if (kept === inner) continue;
      if (trimmed === value) trimmed = { ...value };
      trimmed[key] = kept;
    }
    return trimmed;
  };
}

const trims = new Map<SchemaKind, Trim>();

/** Data in our spelling, with only the values that have their field's type. */
export function valuesOf<Kind extends SchemaKind>(kind: Kind, data: unknown): Values<Kind> {
  let trim = trims.get(kind);
  if (!trim) trims.set(kind, (trim = trimFor(bundledSchemaJson(kind))));
  return (trim(data) ?? {}) as Values<Kind>;
}

/** The member of this name. `constructor` is a valid one, so a plain look-up will not do. */
export function named<Member>(
  members: { readonly [name: string]: Member } | undefined,
  name: string,
): Member | undefined {
  return members && Object.hasOwn(members, name) ? members[name] : undefined;
}

export function namesOf(members: object | undefined): string[] {
  return Object.keys(members ?? {});
}

/** A list's items that have the right type. */
export function validItems<Item>(list: readonly (Item | undefined)[] | undefined): Item[] {
  return list?.filter((item) => item !== undefined) ?? [];
}

/** A kind's keys, with values that nothing has checked: for a reader that takes a number where text is due. */
export type Unchecked<Kind extends SchemaKind> = {
  [Each in SchemaKind]: { readonly [Key in keyof NamedKeys<FileTypes[Each]>]?: unknown };
}[Kind];
