import { expect, test } from 'vitest';
import settingsSchema from '../../schemas/settings.schema.json' with { type: 'json' };
import { RULES } from '../../server/engine/api/index.ts';
import { BASE, diagnosticsOf, type Files } from '../support/fixture.ts';

const shown = RULES.filter(({ failing }) => typeof failing !== 'function');

test.each(shown)('the examples of $code fail with it, and pass', async ({ code, level, failing, fixed }) => {
  expect(await diagnosticsOf({ ...BASE, ...(failing as Files) })).toSatisfy(
    (found) => found.length > 0 && found.every((each) => each.code === code && each.severity === level),
  );
  expect(await diagnosticsOf({ ...BASE, ...(fixed as Files) })).toEqual([]);
});

test('the settings schema offers exactly the rule codes', () => {
  expect(Object.keys(settingsSchema.definitions.rules.properties)).toEqual(RULES.map(({ code }) => code));
});
