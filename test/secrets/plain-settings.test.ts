import { expect, test } from 'vitest';
import { findLiteralCredentials } from '../../server/engine/secrets/credentials.ts';
import { redactData, redactFile, redactText } from '../../server/engine/secrets/redact.ts';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const shown = (name: string, value: string | number | boolean) => [
  redactData(value, `variables.${name}`) === value,
  redactFile(PATHS.config, `${name}: ${JSON.stringify(value)}\n`)!.includes(String(value)),
  redactText(`${name}=${value}`).includes(String(value)),
  findLiteralCredentials({ env: { [name]: String(value) }, args: [`--${name}=${value}`] }).length === 0,
];

test.each([
  ['cost_per_token', 0.002],
  ['pricePer1kToken', '15'],
  ['input_token', 2e-7],
  ['max_token', 4096],
  ['USE_TOKEN', 'false'],
  ['USE_TOKEN', '1'],
  ['require_password', true],
])('%s: %j is no credential', (name, value) => expect(shown(name, value)).toEqual([true, true, true, true]));

test.each([
  ['password', 123456],
  ['password', '3.14159'],
  ['rate_limit_token', 48151623],
  ['cost_per_token', 'made-up-value'],
  ['USE_TOKEN', 'false-start'],
])('%s: %j may be one', (name, value) => expect(shown(name, value)).toEqual([false, false, false, false]));

test('a table of prices is shown, but not a key in it', () =>
  expect(redactData({ token_prices: { small: 1.5, api_key: 'made-up' } })).toEqual({
    token_prices: { small: 1.5, api_key: '******' },
  }));

test('a price can be set inline', () => {
  const root = scratchFolder();
  writeFiles(root, BASE);
  expect(runCli(root, 'config set variables.cost_per_token 0.002 --json').json().after).toBe(0.002);
});
