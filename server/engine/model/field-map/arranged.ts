import { listAt, valueAt } from '../../base/data.ts';
import { REFERENCE_KINDS, type ReferenceKind } from '../../schema/file-schema.ts';
import type { JsonSchema } from '../../schema/schema-document.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY, MCP } from '../fields.ts';
import type { Place } from './place.ts';

export interface Placed {
  /** Ours. `ANY` is each member. */
  readonly steps: readonly string[];
  /** The project's, likewise. */
  readonly path: readonly string[];
  readonly schema: JsonSchema;
  /** The line that put it there: its own, or its parent's. */
  readonly at: YamlPath | undefined;
  /** The project's switch says the opposite, and is off where it is not written. */
  readonly isNegated?: boolean;
}

export interface Group extends Placed {
  readonly form: 'group';
  readonly children: ReadonlyMap<string, Arranged>;
}

export interface Names extends Placed {
  readonly form: 'names';
  readonly reference: ReferenceKind;
  readonly containers: readonly [Place, ...Place[]];
}

/** Inputs, outputs, MCP tools or Knowledge: things with a name, and fields of their own. */
export interface Members extends Placed {
  readonly form: 'members';
  readonly container: Place;
  readonly member: Group;
  /** We hold them in a list, each with its name inside. */
  readonly isList: boolean;
  /** The field that a member stands for when it is one scalar. */
  readonly shorthand: string | undefined;
}

/** A `flag` is true for the members that a list names, as in a JSON Schema's `required`. */
export interface Leaf extends Placed {
  readonly form: 'value' | 'flag' | 'absent';
}

/** One of our fields, with where and how the project writes it. */
export type Arranged = Group | Names | Members | Leaf;

/** The key under which a member of one of our lists has its name. */
export const NAME_KEY = String(MCP.tools.at().name.steps.at(-1));

export function referenceKindOf(schema: unknown): ReferenceKind | undefined {
  return REFERENCE_KINDS.find((kind) => kind === valueAt(schema, ['x-trismind-ref']));
}

/** A field and all below it. */
export function allFields(field: Arranged): Arranged[] {
  const below = field.form === 'group' ? [...field.children.values()] : field.form === 'members' ? [field.member] : [];
  return [field, ...below.flatMap(allFields)];
}

/** The fixed values that a field takes, or that its items do. */
export function wordsOf(schema: unknown): unknown[] {
  return [...listAt(schema, 'enum'), ...listAt(schema, 'items', 'enum')];
}

/** Where our steps lead: the last field on the way, the member that it lies in, and the steps that are left. */
export interface Reached {
  readonly field: Arranged;
  readonly within?: { readonly members: Members; readonly step: string | number };
  readonly rest: YamlPath;
}

export function reach(root: Group, steps: YamlPath): Reached {
  let field: Arranged = root;
  let within: Reached['within'];
  for (const [depth, step] of steps.entries()) {
    if (field.form === 'members') within = { members: field, step };
    const next: Arranged | undefined =
      field.form === 'members' ? field.member : field.form === 'group' ? field.children.get(String(step)) : undefined;
    if (!next) return { field, within, rest: steps.slice(depth) };
    field = next;
  }
  return { field, within, rest: [] };
}

/** A path in one member, which takes one step even in a list of one-key maps. */
export function filledIn(path: readonly string[], step: string | number | undefined): YamlPath {
  if (step === undefined) return path;
  return path.flatMap((each, depth) => (each !== ANY ? each : path[depth - 1] === ANY ? [] : step));
}

/** Whether none of a group's fields is left inside it, as when both keys of `schedule` stand at the top. */
export function isDissolved({ path, children, steps }: Group): boolean {
  const isInside = (child: Arranged): boolean =>
    child.form !== 'absent' &&
    child.path.length > path.length &&
    path.every((step, depth) => step === child.path[depth]) &&
    !(child.form === 'group' && isDissolved(child));
  return steps.length > 0 && steps.at(-1) !== ANY && ![...children.values()].some(isInside);
}
