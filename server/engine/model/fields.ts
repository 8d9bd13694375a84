import { listAt, recordAt, valueAt } from '../base/data.ts';
import { bundledSchemaJson } from '../schema/bundled.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type * as generated from '../schema/generated/types.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';

/** The keys of every branch, as a file that is being written may not yet have chosen one. */
type Merged<Union> = {
  [Key in Union extends unknown ? keyof Union : never]?: Union extends { readonly [_ in Key]?: infer Value }
    ? Key extends keyof Union
      ? Value
      : never
    : never;
};

/** What each kind of YAML file holds when it is valid, in our spelling. */
export interface FileTypes extends Omit<generated.FileTypes, 'mcp'> {
  mcp: Merged<generated.McpFile>;
}

/** A place in a kind of file, whatever a project calls it. A view reads, locates, names and writes it. */
export interface Field<Value = unknown> {
  readonly fileKind: SchemaKind;
  /** Its path in our spelling. */
  readonly steps: YamlPath;
  /** Only for the compiler. */
  readonly holds?: Value;
}

export type NamedKeys<Map> = { [Key in keyof Map as string extends Key ? never : Key]: Map[Key] };

/** A field with those below it. `at` leads to an item or to a key that the user names; with no argument, to any. */
export type Fields<Value> = Field<Value> &
  (unknown extends Value
    ? { at(step?: string | number): Fields<unknown> }
    : [Value] extends [readonly (infer Item)[]]
      ? { at(index?: number): Fields<Item> }
      : [Value] extends [object]
        ? { readonly [Key in keyof NamedKeys<Value>]-?: Fields<Defined<NamedKeys<Value>[Key]>> } & Members<Value>
        : unknown);

type Defined<Value> = unknown extends Value ? unknown : Exclude<Value, undefined>;
type Members<Map> = string extends keyof Map ? { at(name?: string): Fields<Map[string & keyof Map]> } : unknown;

/** In `steps`: any item, or any key that the user names. */
export const ANY = '*';

/** The schemas of a map's keys, those of its branches too. */
export function propertiesOf(schema: unknown): Record<string, unknown> {
  const own = recordAt(schema, 'properties');
  const branches = listAt(schema, 'allOf').map((branch) => recordAt(branch, 'then', 'properties'));
  return branches.length === 0 ? own : Object.assign({}, own, ...branches);
}

/** The schema of a list's items, or of the values under keys that the user names. */
export function memberSchemaOf(schema: unknown): unknown {
  return valueAt(schema, ['items']) ?? valueAt(schema, ['additionalProperties']);
}

/** A member is dear to make, with all its fields, and the same few names come again and again. */
const MOST_MEMBERS = 64;

class Handle implements Field {
  readonly fileKind: SchemaKind;
  readonly steps: YamlPath;
  readonly #schema: unknown;
  #members: Map<string | number, Handle> | undefined;

  constructor(fileKind: SchemaKind, steps: YamlPath, schema: unknown) {
    this.fileKind = fileKind;
    this.steps = steps;
    this.#schema = schema;
    for (const [key, child] of Object.entries(propertiesOf(schema)))
      Object.assign(this, { [key]: new Handle(fileKind, [...steps, key], child) });
  }

  at(step: string | number = ANY): Handle {
    const members = (this.#members ??= new Map<string | number, Handle>());
    const member = members.get(step) ?? new Handle(this.fileKind, [...this.steps, step], memberSchemaOf(this.#schema));
    if (members.size < MOST_MEMBERS) members.set(step, member);
    return member;
  }
}

function fieldsOfKind<Kind extends SchemaKind>(kind: Kind): Fields<FileTypes[Kind]> {
  return new Handle(kind, [], bundledSchemaJson(kind)) as unknown as Fields<FileTypes[Kind]>;
}

export const ABILITY = fieldsOfKind('ability');
export const NODE = fieldsOfKind('node');
export const POLICY = fieldsOfKind('policy');
export const CONFIG = fieldsOfKind('config');
export const MCP = fieldsOfKind('mcp');
export const RETRIEVAL = fieldsOfKind('retrieval');
export const SKILL = fieldsOfKind('skill');
export const SETTINGS = fieldsOfKind('settings');

export const PORTS = { input: NODE.inputs, output: NODE.outputs };

/** All that decides what we connect to, or how. Stored fingerprints depend on this order. */
export const CONNECTION_FIELDS: readonly Field[] = [
  MCP.type,
  MCP.url,
  MCP.transport,
  MCP.headers,
  MCP.auth,
  MCP.command,
  MCP.args,
  MCP.env,
  MCP.cwd,
];

/** Whether a field is `outer`, or lies under it. */
export function isWithinField(field: Field | undefined, outer: Field): boolean {
  if (field?.fileKind !== outer.fileKind || field.steps.length < outer.steps.length) return false;
  return outer.steps.every((step, depth) => step === ANY || step === field.steps[depth]);
}

export function isField(field: Field | undefined, other: Field): boolean {
  return field?.steps.length === other.steps.length && isWithinField(field, other);
}

export function isDescription(field: Field | undefined): boolean {
  return field?.steps.at(-1) === NODE.description.steps[0];
}

/** The name or index of the member of `collection` in which a field lies. */
export function memberIn(field: Field | undefined, collection: Field): string | number | undefined {
  return isWithinField(field, collection) ? field?.steps[collection.steps.length] : undefined;
}
