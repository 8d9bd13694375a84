import { expect } from 'vitest';
import { bundledSchema } from '../../server/engine/schema/bundled.ts';
import type { FileSchema } from '../../server/engine/schema/file-schema.ts';
import type { SchemaKind } from '../../server/engine/base/kinds.ts';
import { compileProjectSchema } from '../../server/engine/schema/project-schema.ts';
import { toData } from '../../server/engine/syntax/yaml/navigate.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';

const schemaOf = (schema: SchemaKind | FileSchema) => (typeof schema === 'string' ? bundledSchema(schema) : schema);

export function rootOf(text: string) {
  const { root, problems } = parseYaml(text);
  expect(problems).toEqual([]);
  return root;
}

export function faultsIn(schema: SchemaKind | FileSchema, text: string) {
  const root = rootOf(text);
  return schemaOf(schema).check(root, toData(root), { start: 0, end: 0 });
}

/** Each fault as `code line «token» message`. */
export function check(schema: SchemaKind | FileSchema, text: string) {
  return faultsIn(schema, text).map(
    ({ code, start, end, message }) =>
      `${code} ${text.slice(0, start).split('\n').length} «${text.slice(start, end)}» ${message}`,
  );
}

/** Each reference as `kind name at path`, with the alias that leads to it. */
export function references(schema: SchemaKind | FileSchema, text: string) {
  return schemaOf(schema)
    .referencePlaces(rootOf(text))
    .map(({ kind, name, path, alias }) => {
      const via = alias ? ` via ${text.slice(alias.start, alias.end)}` : '';
      return `${kind} ${name} at ${path.join('.')}${via}`;
    });
}

export function own(json: unknown, kind: SchemaKind = 'node', timeLimit?: number) {
  const schema = compileProjectSchema(kind, JSON.stringify(json), timeLimit);
  if ('problem' in schema) throw new Error(schema.problem);
  return schema;
}
