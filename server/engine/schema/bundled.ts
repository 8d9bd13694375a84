import type { ValidateFunction } from 'ajv';
import { faultsOf } from './faults.ts';
import type { FileSchema } from './file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import * as sources from './generated/sources.ts';
import * as validators from './generated/validators.js';
import { type JsonSchema, SchemaDocument } from './schema-document.ts';
import { Shape } from './shape.ts';
import { findReferences } from './walk.ts';

const SOURCES: Record<SchemaKind, JsonSchema> = { ...sources };
const VALIDATORS: Record<SchemaKind, ValidateFunction> = { ...validators };
const schemas = new Map<SchemaKind, FileSchema>();

/** The content of `schemas/<kind>.schema.json`. */
export function bundledSchemaJson(kind: SchemaKind): Readonly<JsonSchema> {
  return SOURCES[kind];
}

export function bundledSchema(kind: SchemaKind): FileSchema {
  let schema = schemas.get(kind);
  if (!schema) schemas.set(kind, (schema = fileSchemaOf(kind, SOURCES[kind], () => VALIDATORS[kind])));
  return schema;
}

export function fileSchemaOf(kind: SchemaKind, json: JsonSchema, validatorOf: () => ValidateFunction): FileSchema {
  const shape = Shape.of(new SchemaDocument(json));
  return {
    kind,
    shapes: [shape],
    check(root, written, top) {
      const [data, validate] = [written ?? {}, validatorOf()];
      return faultsOf({ kind, shape, root, data, top }, validate(data) ? [] : (validate.errors ?? []));
    },
    referencePlaces: (root) => findReferences(shape, root),
  };
}
