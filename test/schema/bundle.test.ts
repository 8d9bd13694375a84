import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledSchemaJson } from '../../server/engine/schema/bundled.ts';
import { SCHEMA_KINDS } from '../../server/engine/base/kinds.ts';
import { SchemaDocument } from '../../server/engine/schema/schema-document.ts';
import { faultsIn } from './support.ts';

const HAN = /\p{Script=Han}/u;

describe.each(SCHEMA_KINDS)('the %s schema', (kind) => {
  const json = bundledSchemaJson(kind);
  const document = new SchemaDocument(json);
  const ajv = new Ajv({ strict: false }).addSchema(json, kind);
  const schemas: any[] = document.schemas.filter((schema) => !document.pointerOf(schema).includes('/if'));
  const fields = schemas.flatMap((schema) => Object.entries<any>(schema.properties ?? {}));

  test('each field has both descriptions, and examples that are valid', () => {
    expect(fields.length).toBeGreaterThan(1);
    for (const [name, field] of fields) {
      expect(field.description, name).toMatch(/\w.*\.$/);
      expect(field['x-trismind-description-zh'], name).toMatch(HAN);
      expect(field.examples.length, name).toBeGreaterThan(0);
      for (const example of field.examples) {
        expect(ajv.validate(`${kind}#${document.pointerOf(field)}`, example), name).toBe(true);
      }
    }
  });

  test('no unknown key is an error, and each choice is described', () => {
    for (const schema of schemas) {
      expect(schema.additionalProperties).not.toBe(false);
      if (!schema.enum) continue;
      const count = schema.enum.filter((value: unknown) => value !== null).length;
      expect(schema.enumDescriptions).toHaveLength(count);
      expect(schema['x-trismind-enum-descriptions-zh']).toHaveLength(count);
    }
  });

  test('a plain validator, which sees keys with no value, agrees with the engine', () => {
    const junk = fc.constantFrom(null, null, '', ' ', 'x', 0, 1.5, true, [], [null], {}, { other: 1 });
    const valuesOf = (schema: any): fc.Arbitrary<unknown> => {
      const parts = [schema, ...(schema.allOf ?? []).map((part: any) => document.targetsOf(part)[0] ?? part.then)];
      const properties = parts.flatMap((part) => Object.entries(part.properties ?? {}));
      const requiredKeys = parts.flatMap((part) => part.required ?? []);
      let fitting: fc.Arbitrary<unknown> = fc.constantFrom(...(schema.enum ?? schema.examples ?? ['x']));
      if (properties.length > 0) {
        const some = properties.slice(0, 14).map(([name, field]) => [name, valuesOf(field)]);
        fitting = fc.record<any>(Object.fromEntries(some), { requiredKeys });
      } else if (schema.items) fitting = fc.array(valuesOf(schema.items), { maxLength: 2 });
      else if (schema.additionalProperties?.type) fitting = fc.record({ a: valuesOf(schema.additionalProperties) });
      return fc.oneof({ arbitrary: fitting, weight: 12 }, { arbitrary: junk, weight: 1 });
    };
    const verdicts = new Set<boolean>();
    fc.assert(
      fc.property(valuesOf(json), (data) => {
        const text = JSON.stringify(data);
        const isValid = faultsIn(kind, text).every((fault) => fault.code !== 'schema');
        verdicts.add(isValid);
        expect(ajv.validate(kind, JSON.parse(text))).toBe(isValid);
      }),
    );
    expect(verdicts.size).toBe(2);
  });
});
