import { isRecord, listAt, recordAt, valueAt } from '../base/data.ts';
import { NameMatcher } from '../base/near-miss.ts';
import { allowedValues, type Guard, holds, type Part, partsOf } from './parts.ts';
import { type JsonSchema, type SchemaDocument, schemaPattern } from './schema-document.ts';

const REFERENCE = 'x-trismind-ref';
const UNKNOWN_KEYS = ['report', 'near-miss', 'ignore'] as const;

/** The values of `x-trismind-unknown-keys`: which of a map's unknown keys get a warning. */
export type UnknownKeys = (typeof UNKNOWN_KEYS)[number];

/** What the shapes of one document share. Sharing keeps a recursive schema finite. */
interface Family {
  readonly document: SchemaDocument;
  readonly shapes: Map<string, Shape>;
}

/** All that a schema says of one place in a file, merged. Everything is worked out once, when first needed. */
export class Shape {
  readonly parts: readonly Part[];
  /** The keys that the schema names, in its order. */
  readonly keys: ReadonlySet<string>;
  /** The values of `x-trismind-ref` here. */
  readonly references: readonly unknown[];
  readonly unknownKeys: UnknownKeys;
  /** Whether the user chooses the keys, as in `variables` and `inputs`. */
  readonly takesAnyKey: boolean;

  readonly #family: Family;
  readonly #guards: readonly Guard[];
  readonly #patterns: ReadonlyMap<string, RegExp>;
  readonly #tupleLength: number;
  readonly #children = new Map<string, Shape>();
  readonly #otherChildren = new Map<string, Shape>();
  readonly #items: Shape[] = [];
  readonly #narrowed = new Map<string, Shape>();
  #matcher: NameMatcher | undefined;
  #holdsReferences: boolean | undefined;

  static of(document: SchemaDocument): Shape {
    return new Shape({ document, shapes: new Map() }, partsOf(document, [document.root]));
  }

  private constructor(family: Family, parts: readonly Part[]) {
    const schemas = parts.map((part) => part.schema);
    const patterns = schemas.flatMap((schema) => Object.keys(recordAt(schema, 'patternProperties')));
    const named = schemas.flatMap((schema) => Object.keys(recordAt(schema, 'properties')));
    const required = schemas.flatMap((schema) => listAt(schema, 'required').map(String));
    this.#family = family;
    this.parts = parts;
    this.keys = new Set([...named, ...required]);
    this.references = [...new Set(schemas.map((schema) => schema[REFERENCE]).filter(Boolean))];
    this.takesAnyKey = schemas.some((schema) => schema.additionalProperties || schema.unevaluatedProperties);
    const stated = this.annotation('x-trismind-unknown-keys');
    this.unknownKeys = UNKNOWN_KEYS.find((choice) => choice === stated) ?? 'near-miss';
    this.#guards = [...new Set(parts.flatMap((part) => part.guards))];
    this.#patterns = new Map(patterns.map((pattern) => [pattern, schemaPattern(pattern)]));
    this.#tupleLength = schemas.reduce((longest, schema) => Math.max(longest, tupleOf(schema).length), 0);
  }

  /** The first value that a part gives this keyword. */
  annotation(keyword: string): unknown {
    return this.parts.find((part) => part.schema[keyword] !== undefined)?.schema[keyword];
  }

  /** The values of `enum` and `const`, without null. */
  get values(): unknown[] {
    return [...new Set(this.parts.flatMap((part) => allowedValues(part.schema)))].filter((value) => value !== null);
  }

  get requiredKeys(): string[] {
    return this.parts.flatMap((part) => (part.certain ? listAt(part.schema, 'required').map(String) : []));
  }

  /** Whether a reference can stand here or anywhere below. */
  get holdsReferences(): boolean {
    if (this.#holdsReferences === undefined) {
      const reached = this.#family.document.reachableFrom(this.parts.map((part) => part.schema));
      this.#holdsReferences = [...reached].some((schema) => schema[REFERENCE] !== undefined);
    }
    return this.#holdsReferences;
  }

  get hasBranches(): boolean {
    return this.#guards.length > 0;
  }

  /** Without the branches that a map's values rule out. A value that is missing or fits no branch rules out none. */
  narrow(valueOf: (key: string) => unknown): Shape {
    if (!this.hasBranches) return this;
    const fitting = this.#guards.filter(
      (guard) => valueOf(guard.key) !== undefined && holds(guard, valueOf(guard.key)),
    );
    const signature = this.#guards.map((guard) => Number(fitting.includes(guard))).join('');
    return cached(this.#narrowed, signature, () => {
      const decided = new Set(fitting.map((guard) => guard.key));
      const fits = (guard: Guard): boolean => fitting.includes(guard);
      const parts = this.parts
        .filter(({ guards }) => guards.every((guard) => fits(guard) || !decided.has(guard.key)))
        .map((part) => (part.guards.length > 0 && part.guards.every(fits) ? { ...part, certain: true } : part));
      return new Shape(this.#family, parts);
    });
  }

  /** The shape of a key's value; none for a key that the schema does not know. */
  child(key: string): Shape | undefined {
    return this.#children.get(key) ?? (this.keys.has(key) ? this.#namedChild(key) : this.#otherChild(key));
  }

  #namedChild(key: string): Shape {
    return cached(this.#children, key, () => this.#childOf(key));
  }

  /** Other keys come from users' files and are without number, so they are cached by the patterns that they match. */
  #otherChild(key: string): Shape | undefined {
    let matched = '';
    for (const [source, pattern] of this.#patterns) if (pattern.test(key)) matched += `${source}\n`;
    if (matched === '' && !this.takesAnyKey) return undefined;
    return this.#otherChildren.get(matched) ?? cached(this.#otherChildren, matched, () => this.#childOf(key));
  }

  item(index: number): Shape {
    const slot = Math.min(index, this.#tupleLength);
    return (this.#items[slot] ??= this.#shapeOf(this.parts.flatMap(({ schema }) => itemSchemas(schema, slot))));
  }

  nearestKeys(written: string): string[] {
    return (this.#matcher ??= new NameMatcher(this.keys)).nearest(written);
  }

  #childOf(key: string): Shape {
    const schemas = this.parts.flatMap(({ schema }) => {
      const byPattern = Object.entries(recordAt(schema, 'patternProperties'))
        .filter(([source]) => this.#patterns.get(source)?.test(key))
        .map(([, child]) => child);
      const found = [valueAt(schema, ['properties', key]), ...byPattern].filter((child) => child !== undefined);
      if (found.length > 0) return found;
      return [schema.additionalProperties ?? (this.keys.has(key) ? undefined : schema.unevaluatedProperties)];
    });
    return this.#shapeOf(schemas);
  }

  #shapeOf(candidates: readonly unknown[]): Shape {
    const { document, shapes } = this.#family;
    const schemas = [...new Set(candidates.filter(isRecord))];
    const name = schemas.map((schema) => `#${document.pointerOf(schema)}`).join('');
    return cached(shapes, name, () => new Shape(this.#family, partsOf(document, schemas)));
  }
}

/** The shape at a path, with each map's branch chosen from the data. */
export function shapeAt(root: Shape, path: readonly (string | number)[], data: unknown): Shape | undefined {
  let value = data;
  const narrowed = (shape: Shape | undefined): Shape | undefined => shape?.narrow((key) => valueAt(value, [key]));
  let shape = narrowed(root);
  for (const step of path) {
    value = valueAt(value, [step]);
    shape = narrowed(typeof step === 'number' ? shape?.item(step) : shape?.child(step));
  }
  return shape;
}

function cached(cache: Map<string, Shape>, key: string, make: () => Shape): Shape {
  let shape = cache.get(key);
  if (!shape) cache.set(key, (shape = make()));
  return shape;
}

function tupleOf(schema: JsonSchema): unknown[] {
  return listAt(schema, schema.prefixItems ? 'prefixItems' : 'items');
}

function itemSchemas(schema: JsonSchema, index: number): unknown[] {
  const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
  return [tupleOf(schema)[index] ?? rest ?? schema.unevaluatedItems];
}
