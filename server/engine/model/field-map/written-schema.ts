import { isRecord, listAt, recordAt, stringAt } from '../../base/data.ts';
import type { ReferenceKind } from '../../schema/file-schema.ts';
import type { JsonSchema } from '../../schema/schema-document.ts';
import { typesOf } from '../../schema/wording.ts';
import { plainValue } from '../../syntax/yaml/plain-value.ts';
import { ANY, MCP } from '../fields.ts';
import { OUR_PATTERNS } from '../notation.ts';
import {
  allFields,
  type Arranged,
  type Group,
  isDissolved,
  type Members,
  NAME_KEY,
  referenceKindOf,
} from './arranged.ts';
import type { Dialect } from './dialect.ts';
import { liesWithin, memberPathOf, type Place } from './place.ts';

const REFERENCE = 'x-trismind-ref';
const UNKNOWN_KEYS = 'x-trismind-unknown-keys';
const DESCRIPTIONS = ['description', 'x-trismind-description-zh'];

type Path = readonly string[];

/** The JSON schema of a kind of file as the project writes it: ours, with every field moved to its place. */
export function writtenSchemaOf(dialect: Dialect): JsonSchema {
  return new SchemaWriter(dialect).write();
}

function addTo(holder: JsonSchema, keyword: string, item: unknown): void {
  holder[keyword] = [...new Set([...listAt(holder, keyword), item])];
}

/** A schema which asks that there be a value under these keys. */
function requiring(keys: Path, innermost?: JsonSchema): JsonSchema | undefined {
  return keys.reduceRight<JsonSchema | undefined>(
    (inner, key) => ({ required: [key], ...(inner && { properties: { [key]: inner } }) }),
    innermost,
  );
}

function branchOf(test: JsonSchema | undefined, then: JsonSchema): JsonSchema {
  // oxlint-disable-next-line unicorn/no-thenable -- It is a keyword of JSON Schema.
  return { if: test, then };
}

class SchemaWriter {
  readonly #dialect: Dialect;
  readonly #top: JsonSchema;
  /** Our keys that the project calls otherwise, for the descriptions. */
  readonly #renamed = new Map<string, string>();
  /** What is copied from our schema is not looked into. */
  readonly #leaves = new Set<JsonSchema>();

  constructor(dialect: Dialect) {
    const { $schema, title, type, [UNKNOWN_KEYS]: unknownKeys } = dialect.root.schema;
    this.#dialect = dialect;
    this.#top = { $schema, title, type, [UNKNOWN_KEYS]: unknownKeys };
    for (const { steps, path, form } of allFields(dialect.root)) {
      const [ours, theirs] = [steps.at(-1), path.at(-1)];
      if (ours && theirs && form !== 'absent' && !this.#renamed.has(ours)) this.#renamed.set(ours, theirs);
    }
  }

  write(): JsonSchema {
    const { root, map } = this.#dialect;
    Object.assign(this.#top, this.#described(root.schema));
    this.#group(root, []);
    for (const { place, kind } of map.references) {
      if (place.holds) this.#container(place, kind, {});
      else
        Object.assign(this.#at(place.path), {
          type: ['string', 'array', 'null'],
          [REFERENCE]: kind,
          items: { type: 'string', [REFERENCE]: kind },
        });
    }
    for (const { place } of map.ignored) {
      const schema = this.#at(place.path, place.holds === 'keys' ? undefined : 'isNew');
      if (place.holds === 'keys') schema.additionalProperties ??= true;
    }
    this.#branches(root);
    // Shared parts become copies, and what is undefined goes.
    return JSON.parse(JSON.stringify(this.#top)) as JsonSchema;
  }

  /** The schema at a path, with maps made on the way. With `isNew`, one that is made there takes any value. */
  #at(path: Path, isNew?: 'isNew'): JsonSchema {
    let schema = this.#top;
    for (const [depth, step] of path.entries()) {
      if (this.#leaves.has(schema)) return {};
      const isOpen = isNew && depth === path.length - 1;
      const made = isOpen ? {} : { type: ['object', 'null'], [UNKNOWN_KEYS]: schema[UNKNOWN_KEYS] };
      if (step !== ANY) {
        const properties = (schema.properties ??= {}) as Record<string, JsonSchema>;
        if (!Object.hasOwn(properties, step))
          Object.defineProperty(properties, step, { value: made, enumerable: true });
        schema = properties[step] as JsonSchema;
        continue;
      }
      if (!isRecord(schema.items) && !isRecord(schema.additionalProperties))
        Object.assign(schema, { type: ['object', 'array', 'null'], items: made, additionalProperties: made });
      schema = (schema.items ?? schema.additionalProperties) as JsonSchema;
    }
    return schema;
  }

  #described(schema: unknown): JsonSchema {
    const { notation, map } = this.#dialect;
    const respell = (text: string): string => {
      const plain = (pattern: string): string => pattern.replace(/[<>]/g, '');
      if (text === plain(OUR_PATTERNS.output)) return notation.write('output', text);
      if (text.startsWith('server/')) return notation.write('tool', text);
      return this.#renamed.get(text) ?? map.words.find(({ ours }) => ours === text)?.theirs ?? text;
    };
    const texts = DESCRIPTIONS.map((key) => [
      key,
      stringAt(schema, key)?.replace(/`([^`]+)`/g, (_, text: string) => `\`${respell(text)}\``),
    ]);
    return Object.fromEntries(texts.filter(([, text]) => text !== undefined)) as JsonSchema;
  }

  /** Asks for every key of `path` below `from`. */
  #require(from: Path, path: Path): void {
    for (let depth = from.length; depth < path.length; depth++)
      addTo(this.#at(path.slice(0, depth)), 'required', path[depth]);
  }

  /** `needed` is the path from which this group is certain to be there, if it is required itself. */
  #group(group: Group, needed: Path | undefined): void {
    if (!isDissolved(group) && group.path.length > 0) {
      const schema = this.#at(group.path);
      Object.assign(schema, {
        ...this.#described(group.schema),
        ...schema,
        [UNKNOWN_KEYS]: group.schema[UNKNOWN_KEYS],
      });
    }
    const required = listAt(group.schema, 'required');
    for (const [key, child] of group.children) {
      const from = needed ?? (liesWithin(child.path, group.path) ? group.path : undefined);
      const isRequired = required.includes(key) && child.form !== 'absent' && child.form !== 'flag';
      if (child.form === 'group') this.#group(child, isRequired ? from : undefined);
      else this.#field(child);
      if (isRequired && from && child.form !== 'group') this.#require(from, child.path);
    }
  }

  #field(field: Exclude<Arranged, Group>): void {
    if (field.form === 'absent') return;
    if (field.form === 'members') return this.#members(field);
    if (field.form === 'names') {
      for (const place of field.containers) {
        if (place.holds && place.nameKeys?.length !== 0) this.#container(place, field.reference, field.schema);
        else this.#leaf(place.path, this.#copyOf(field));
      }
      return;
    }
    const flags = { ...this.#described(field.schema), type: ['array', 'null'], items: { type: 'string' } };
    this.#leaf(field.path, field.form === 'flag' ? flags : this.#copyOf(field));
  }

  #leaf(path: Path, content: JsonSchema): void {
    this.#leaves.add(Object.assign(this.#at(path, 'isNew'), content));
  }

  #copyOf(field: Arranged): JsonSchema {
    const raised = (schema: JsonSchema): JsonSchema => ({
      ...schema,
      ...this.#described(schema),
      enum: schema.enum && this.#dialect.raise(field, schema.enum),
      examples: schema.examples && this.#dialect.raise(field, schema.examples),
      items: isRecord(schema.items) ? raised(schema.items) : undefined,
    });
    return raised(field.schema);
  }

  /** Makes the list or map at a place, and returns the schema of each member. */
  #collection({ path, holds }: Place, described: JsonSchema): JsonSchema {
    const schema = this.#at(path);
    const types = path.length === 0 && !typesOf(schema).includes('null') ? [] : ['null'];
    Object.assign(schema, { ...described, ...schema, type: [holds === 'keys' ? 'object' : 'array', ...types] });
    const each = (schema[holds === 'keys' ? 'additionalProperties' : 'items'] ??= {}) as JsonSchema;
    if (holds !== 'pairs') return each;
    Object.assign(each, { type: 'object', maxProperties: 1 });
    return (each.additionalProperties ??= {}) as JsonSchema;
  }

  #container(place: Place, kind: ReferenceKind, ours: JsonSchema): void {
    const { holds, nameKeys = [], test } = place;
    const member = this.#collection(place, test ? {} : this.#described(ours));
    const [inside, name] = [memberPathOf(place), { type: 'string', [REFERENCE]: kind }];
    member[UNKNOWN_KEYS] = 'near-miss';
    if (holds !== 'items') {
      const bare = holds === 'pairs' && !test && { ...name, type: ['object', 'string'] };
      Object.assign(this.#at(inside.slice(0, -1)), { propertyNames: name }, bare);
    } else if (!test) {
      Object.assign(member, name, nameKeys.length > 0 && { type: ['object', 'string'] });
      Object.assign(this.#at([...inside, ...nameKeys], 'isNew'), nameKeys.length > 0 && name);
      this.#require(inside, [...inside, ...nameKeys]);
    }
    if (!test) return;
    const chooser = this.#at([...inside, ...test.keys], 'isNew');
    const value = plainValue(test.value);
    addTo(chooser, 'enum', value);
    const described = this.#described(ours);
    chooser.enumDescriptions = [...listAt(chooser, 'enumDescriptions'), described.description ?? ''];
    chooser['x-trismind-enum-descriptions-zh'] = [
      ...listAt(chooser, 'x-trismind-enum-descriptions-zh'),
      described['x-trismind-description-zh'] ?? '',
    ];
    if (test.keys.length > 0) member.type = 'object';
    this.#require(inside, [...inside, ...test.keys]);
    if (holds !== 'items') return;
    const names = Object.assign(this.#at([...inside, ...nameKeys], 'isNew'), {
      type: ['string', 'array'],
      items: { type: 'string' },
    });
    const marked = { [REFERENCE]: kind, items: { [REFERENCE]: kind } };
    const then = nameKeys.reduceRight<JsonSchema>((inner, key) => ({ properties: { [key]: inner } }), marked);
    addTo(member, 'allOf', branchOf(requiring(test.keys, { const: value }), then));
    this.#leaves.add(names);
  }

  #members({ container, member, schema, shorthand }: Members): void {
    const each = this.#collection(container, this.#described(schema));
    const { nameKeys } = container;
    if (nameKeys?.length === 0) each.type = 'string';
    else each.type = nameKeys ? 'object' : ['object', 'null'];
    if (nameKeys?.length) {
      const path = [...member.path, ...nameKeys];
      this.#leaf(path, { type: 'string', ...recordAt(member.schema, 'properties', NAME_KEY) });
      this.#require(member.path, path);
    }
    this.#group(member, member.path);
    // Where a member needs no field, its name alone will do.
    if (container.holds === 'pairs' && !each.required) this.#at(member.path.slice(0, -1)).type = ['object', 'string'];
    const short = member.children.get(shorthand ?? '');
    if (!short) return;
    const { type, ...rest } = this.#copyOf(short);
    each.type = [...new Set([...typesOf({ type }), 'object', 'null'])];
    each[REFERENCE] = referenceKindOf(short.schema);
    Object.assign(each, { if: { type: ['object', 'null'] }, else: { enum: rest.enum } });
  }

  /** An MCP server's `type` says which keys it has. Those that stand beside it go into its branch, as ours do. */
  #branches({ schema, children }: Group): void {
    const chooser = children.get(String(MCP.type.steps[0]));
    if (!schema.allOf || !chooser || chooser.form === 'absent') return;
    const beside = chooser.path.slice(0, -1);
    for (const branch of listAt(schema, 'allOf')) {
      const value = this.#dialect.raise(chooser, stringAt(branch, 'if', 'properties', ...chooser.steps, 'const'));
      const own = Object.keys(recordAt(branch, 'then', 'properties')).flatMap((key) => children.get(key) ?? []);
      const isRequired = ({ steps }: Arranged): boolean => listAt(branch, 'then', 'required').includes(steps.at(-1));
      const present = own.filter(({ form }) => form !== 'absent');
      const base = present.every(({ path }) => liesWithin(path, beside)) ? beside : [];
      const holder = this.#at(base);
      const then: JsonSchema = { ...requiring(present.find(isRequired)?.path.slice(base.length) ?? []) };
      const properties = recordAt(holder, 'properties');
      const direct = present.flatMap(({ path }) =>
        base === beside && path.length === base.length + 1 ? path.slice(-1) : [],
      );
      const moved = direct.filter((key) => Object.hasOwn(properties, key));
      then.properties = {
        ...recordAt(then, 'properties'),
        ...Object.fromEntries(moved.map((key) => [key, properties[key]])),
      };
      holder.properties = Object.fromEntries(Object.entries(properties).filter(([key]) => !moved.includes(key)));
      const test = requiring(chooser.path.slice(base.length), { const: value });
      addTo(holder, 'allOf', branchOf(test, then));
    }
  }
}
