import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isRecord, listAt, recordAt, stringAt, valueAt } from '../server/engine/base/data.ts';
import { SCHEMA_KINDS, type SchemaKind } from '../server/engine/base/kinds.ts';

type Json = Record<string, unknown>;

const OUTPUT = 'server/engine/schema/generated';
const HEADER = '// Generated from schemas/ by scripts/generate-from-schemas.ts. Do not edit.\n';

const typeNameOf = (kind: SchemaKind): string => `${kind.replace(/^./, (first) => first.toUpperCase())}File`;
const schemaPath = (kind: SchemaKind): string => `schemas/${kind}.schema.json`;

/** Writes the types and validators of the bundled schemas, unless they are up to date. */
export async function generateFromSchemas(): Promise<void> {
  const inputs = [...SCHEMA_KINDS.map(schemaPath), 'scripts/generate-from-schemas.ts', 'package.json'];
  const hash = inputs.reduce((sum, path) => sum.update(readFileSync(path)), createHash('sha256')).digest('hex');
  const isCurrent =
    ['sources.ts', 'types.ts', 'validators.js', 'validators.d.ts', 'hash'].every((name) =>
      existsSync(`${OUTPUT}/${name}`),
    ) && readFileSync(`${OUTPUT}/hash`, 'utf8') === hash;
  if (isCurrent) return;

  const schemas = new Map(SCHEMA_KINDS.map((kind) => [kind, readSchema(kind)]));
  const declarations = SCHEMA_KINDS.map((kind) => `export const ${kind}: ValidateFunction;\n`).join('');
  const sources = SCHEMA_KINDS.map(
    (kind) => `export { default as ${kind} } from '../../../../${schemaPath(kind)}' with { type: 'json' };\n`,
  );
  mkdirSync(OUTPUT, { recursive: true });
  writeFileSync(`${OUTPUT}/sources.ts`, HEADER + sources.join(''));
  writeFileSync(`${OUTPUT}/types.ts`, HEADER + (await types(schemas)));
  writeFileSync(`${OUTPUT}/validators.js`, HEADER + (await validators(schemas)));
  writeFileSync(`${OUTPUT}/validators.d.ts`, `${HEADER}import type { ValidateFunction } from 'ajv';\n${declarations}`);
  writeFileSync(`${OUTPUT}/hash`, hash);
}

function readSchema(kind: SchemaKind): Json {
  const schema = recordAt(JSON.parse(readFileSync(schemaPath(kind), 'utf8')));
  return essentials(schema, recordAt(schema, 'definitions'));
}

/** Applies `change` to the schemas directly inside `schema`. */
function mapChildren(schema: Json, change: (child: Json) => Json): Json {
  const result = { ...schema };
  for (const keyword of ['items', 'additionalProperties', 'then']) {
    const child = schema[keyword];
    if (isRecord(child)) result[keyword] = change(child);
  }
  if (schema.allOf) result.allOf = listAt(schema, 'allOf').filter(isRecord).map(change);
  if (schema.properties) {
    const entries = Object.entries(recordAt(schema, 'properties'));
    result.properties = Object.fromEntries(entries.map(([key, child]) => [key, change(recordAt(child))]));
  }
  return result;
}

/**
 * The schema with its definitions inlined, as ajv joins the errors of a `$ref` in quadratic time,
 * and without null, as the engine drops keys with no value before it validates.
 */
function essentials(schema: Json, definitions: Json): Json {
  const name = stringAt(schema, 'allOf', 0, '$ref')?.replace('#/definitions/', '');
  const whole = name === undefined ? schema : { ...recordAt(definitions, name), ...schema, allOf: undefined };
  const result = mapChildren(whole, (child) => essentials(child, definitions));
  if (Array.isArray(result.type)) result.type = result.type.filter((type) => type !== 'null');
  if (Array.isArray(result.enum)) result.enum = result.enum.filter((value) => value !== null);
  return Object.fromEntries(
    Object.entries(result).filter(([key, value]) => key !== 'definitions' && value !== undefined),
  );
}

/** The schema as json-schema-to-typescript needs it: branches as a union, and any value as `unknown`. */
function forTypes(schema: Json): Json {
  const { allOf, ...result } = mapChildren(schema, (child) => (child.if ? child : forTypes(child)));
  if (allOf) {
    const anyOf = listAt(allOf).map((branch) => {
      const then = recordAt(branch, 'then');
      const chosenBy = Object.entries(recordAt(branch, 'if', 'properties'));
      const properties = {
        ...recordAt(schema, 'properties'),
        ...Object.fromEntries(
          chosenBy.map(([key, test]) => [key, { type: 'string', enum: [valueAt(test, ['const'])] }]),
        ),
        ...recordAt(then, 'properties'),
      };
      return forTypes({
        type: 'object',
        properties,
        required: [...listAt(schema, 'required'), ...listAt(then, 'required')],
      });
    });
    return { description: schema.description, anyOf };
  }
  if (Array.isArray(result.type) && result.type.length === 1) result.type = result.type[0];
  if (result.type === undefined) result.tsType = 'unknown';
  if (['near-miss', 'ignore'].includes(stringAt(schema, 'x-trismind-unknown-keys') ?? ''))
    result.additionalProperties = true;
  return result;
}

async function types(schemas: Map<SchemaKind, Json>): Promise<string> {
  const { compile } = await import('json-schema-to-typescript');
  const options = { bannerComment: '', additionalProperties: false, format: false };
  const declarations = [...schemas].map(([kind, schema]) =>
    compile({ ...forTypes(structuredClone(schema)), title: typeNameOf(kind) }, typeNameOf(kind), options),
  );
  const members = SCHEMA_KINDS.map((kind) => `  ${kind}: ${typeNameOf(kind)};\n`).join('');
  return [...(await Promise.all(declarations)), `export interface FileTypes {\n${members}}\n`].join('\n');
}

async function validators(schemas: Map<SchemaKind, Json>): Promise<string> {
  const { Ajv } = await import('ajv');
  const { default: standaloneCode } = await import('ajv/dist/standalone/index.js');
  const ajv = new Ajv({
    allErrors: true,
    strict: false,
    strictNumbers: true,
    messages: false,
    code: { source: true, esm: true },
  });
  for (const [kind, schema] of schemas) ajv.addSchema(withKeysJoined(withoutAnnotations(schema)), kind);
  const code = standaloneCode(ajv, Object.fromEntries(SCHEMA_KINDS.map((kind) => [kind, kind])));
  // Keywords such as minLength make ajv emit a require(), which an ES module cannot run.
  if (code.includes('require(')) throw new Error("A bundled schema uses a keyword that needs ajv's run-time helpers.");
  return code;
}

/** ajv writes code for each key. So keys that all take the same, as the codes of the rules do, become one pattern. */
function withKeysJoined(schema: Json): Json {
  const { properties, ...rest } = mapChildren(schema, withKeysJoined);
  const [keys, children] = [Object.keys(recordAt(properties)), Object.values(recordAt(properties))];
  const areAlike = keys.length > 10 && children.every((child) => isDeepStrictEqual(child, children[0]));
  if (!areAlike || rest.patternProperties || !keys.every((key) => /^[\w-]+$/.test(key)))
    return properties ? { ...rest, properties } : rest;
  return { ...rest, patternProperties: { [`^(?:${keys.join('|')})$`]: children[0] } };
}

/** The generated code holds a copy of each schema, which need not repeat the documentation. */
function withoutAnnotations(schema: Json): Json {
  const entries = Object.entries(mapChildren(schema, withoutAnnotations));
  return Object.fromEntries(
    entries.filter(([key]) => !/^(?:x-|default$|description$|examples$|enumDescriptions$)/.test(key)),
  );
}
