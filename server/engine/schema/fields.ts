import { listAt, stringAt } from '../base/data.ts';
import { currentLanguage } from '../base/language.ts';
import type { YamlNode, YamlPath } from '../syntax/yaml/tree.ts';
import { type FileSchema, REFERENCE_KINDS, type ReferenceKind } from './file-schema.ts';
import { allowedValues } from './parts.ts';
import { type Shape, shapeAt } from './shape.ts';
import { findUnknownKeys } from './walk.ts';
import { typesOf } from './wording.ts';

export interface FieldValue {
  readonly value: unknown;
  readonly description: string | undefined;
}

/** What a schema says of one key, list item or whole file. Descriptions are Markdown, in the current language. */
export interface SchemaField {
  /** For a list item, the key of its list; empty for the whole file. */
  readonly name: string;
  readonly description: string | undefined;
  /** JSON schema types, without `null`. Empty when any value will do. */
  readonly types: readonly string[];
  readonly required: boolean;
  /** The allowed values; for a list, those of its items. */
  readonly values: readonly FieldValue[];
  readonly default: unknown;
  readonly examples: readonly unknown[];
  /** What the value names; for a list, what its items name. */
  readonly reference: ReferenceKind | undefined;
  /** What the keys of a map name. */
  readonly keyReference: ReferenceKind | undefined;
  readonly isList: boolean;
  /** A map in which users may add keys of their own. */
  readonly isOpenMap: boolean;
}

/** The field at a path, whose list indexes are numbers. The file need not have it: `data` only chooses branches. */
export function fieldAt(schema: FileSchema, path: YamlPath, data: unknown): SchemaField | undefined {
  const [shape, ...others] = shapesAt(schema, path, data);
  if (!shape) return undefined;
  const shapes = [shape, ...others];
  const last = path.at(-1);
  const [parent] = schema.shapes.map((root) => shapeAt(root, path.slice(0, -1), data));
  const types = shapes.map(typesIn).find((found) => found.length > 0) ?? [];
  const isList = types.includes('array');
  const named = isList ? shapes.flatMap((list) => [list, list.item(0)]) : shapes;
  const first = <Value>(read: (from: Shape) => Value): Value | undefined =>
    shapes.map(read).find((value) => value !== undefined);
  return {
    name: path.findLast((step) => typeof step === 'string') ?? '',
    description: first((from) => from.parts.map((part) => descriptionOf(part.schema)).find(Boolean)),
    types,
    required: typeof last === 'string' && (parent?.requiredKeys.includes(last) ?? false),
    values: valuesOf(isList && shape.values.length === 0 ? shape.item(0) : shape),
    default: first((from) => from.annotation('default')),
    examples: listAt(first((from) => from.annotation('examples'))),
    reference: REFERENCE_KINDS.find((kind) => named.some((from) => from.references.includes(kind))),
    keyReference: REFERENCE_KINDS.find((kind) =>
      shapes.some((from) => stringAt(from.annotation('propertyNames'), 'x-trismind-ref') === kind),
    ),
    isList,
    isOpenMap: types.includes('object') && isOpen(shape),
  };
}

/** The keys that the map at a path takes. Until `data` chooses a branch, those of every branch. */
export function fieldsOf(schema: FileSchema, path: YamlPath, data: unknown): SchemaField[] {
  const shapes = shapesAt(schema, path, data);
  // A project's closed map has the last word; an open one adds to the bundled keys.
  const offering = shapes[0] && !isOpen(shapes[0]) ? shapes.slice(0, 1) : shapes;
  const names = new Set(offering.flatMap((shape) => [...shape.keys]));
  return [...names].flatMap((name) => fieldAt(schema, [...path, name], data) ?? []);
}

/** Every key with a value that neither the project's schema nor the bundled one knows, but none below such a key. */
export function unknownKeyPaths(schema: FileSchema, root: YamlNode | undefined): YamlPath[] {
  const paths = new Map<string, YamlPath>();
  for (const shape of schema.shapes) {
    const others = schema.shapes.filter((other) => other !== shape);
    for (const { pair, mapPath } of findUnknownKeys(shape, root)) {
      const path = [...mapPath, pair.name];
      if (!others.some((other) => names(other, path))) paths.set(JSON.stringify(path), path);
    }
  }
  return [...paths.values()];
}

/** Whether a schema says something of this very key. `additionalProperties: true` lets it be, but does not know it. */
function names(root: Shape, path: YamlPath): boolean {
  const map = shapeAt(root, path.slice(0, -1), undefined);
  const key = String(path.at(-1));
  return map !== undefined && (map.keys.has(key) || (map.child(key)?.parts.length ?? 0) > 0);
}

function shapesAt(schema: FileSchema, path: YamlPath, data: unknown): Shape[] {
  const last = path.at(-1);
  return schema.shapes.flatMap((root) => {
    const shape = shapeAt(root, path, data);
    const isNamed = typeof last === 'string' && shapeAt(root, path.slice(0, -1), data)?.keys.has(last);
    return shape && (shape.parts.length > 0 || isNamed) ? shape : [];
  });
}

function isOpen(shape: Shape): boolean {
  if (shape.takesAnyKey) return true;
  return shape.unknownKeys !== 'report' && !shape.parts.some(({ schema }) => schema.additionalProperties === false);
}

function typesIn(shape: Shape): string[] {
  return [...new Set(shape.parts.flatMap((part) => typesOf(part.schema)))].filter((type) => type !== 'null');
}

function descriptionOf(schema: unknown): string | undefined {
  const chinese = currentLanguage() === 'zh' ? stringAt(schema, 'x-trismind-description-zh') : undefined;
  return chinese ?? stringAt(schema, 'markdownDescription') ?? stringAt(schema, 'description');
}

function valuesOf(shape: Shape): FieldValue[] {
  const descriptions = new Map<unknown, string | undefined>();
  for (const { schema } of shape.parts) {
    allowedValues(schema).forEach((value, index) => {
      const chinese =
        currentLanguage() === 'zh' ? stringAt(schema, 'x-trismind-enum-descriptions-zh', index) : undefined;
      const own = Object.hasOwn(schema, 'const') ? descriptionOf(schema) : undefined;
      descriptions.set(value, descriptions.get(value) ?? chinese ?? stringAt(schema, 'enumDescriptions', index) ?? own);
    });
  }
  return shape.values.map((value) => ({ value, description: descriptions.get(value) }));
}
