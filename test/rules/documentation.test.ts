import { expect, test } from 'vitest';
import settingsSchema from '../../schemas/settings.schema.json' with { type: 'json' };
import { RULES } from '../../server/engine/api/index.ts';
import { RULE_GROUPS } from '../../server/engine/check/rules/rule.ts';
import { BASE, diagnosticsOf, type Files } from '../support/fixture.ts';

const shown = RULES.filter(({ failing }) => typeof failing !== 'function');

test.each(shown)(
  'the examples of $code fail with it, and pass',
  async ({ code, level, group, optIn, failing, fixed }) => {
    const base = group || optIn ? { ...BASE, '.trismind-lsp.yaml': `rules: {${code}: ${level}}\n` } : BASE;
    expect(await diagnosticsOf({ ...base, ...(failing as Files) })).toSatisfy(
      (found) => found.length > 0 && found.every((each) => each.code === code && each.severity === level),
    );
    expect(await diagnosticsOf({ ...base, ...(fixed as Files) })).toEqual([]);
  },
);

test('the settings schema offers exactly the groups and the rule codes', () => {
  expect(Object.keys(settingsSchema.definitions.rules.properties)).toEqual([
    ...RULE_GROUPS,
    ...RULES.map(({ code }) => code),
  ]);
});
