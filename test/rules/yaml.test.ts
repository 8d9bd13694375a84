import { describe, expect, test } from 'vitest';
import { fixesFor } from '../../server/engine/refactor/fixes/index.ts';
import { applied, expectFix, findingsIn } from '../fixes/support.ts';
import { BASE, diagnosticsOf, PATHS, projectOf } from '../support/fixture.ts';

const VARIABLES = 'metadata:\n  name: helper\nvariables:\n';

/** Each diagnostic as its code and the text that it marks. */
async function faultsIn(path, text) {
  const lines = text.split('\n');
  const found = await diagnosticsOf({ ...BASE, [path]: text });
  return found.map(
    ({ code, line, column, endColumn }) => `${code} ${lines[line - 1].slice(column - 1, endColumn - 1)}`,
  );
}

const inVariables = (yaml) => faultsIn(PATHS.config, `${VARIABLES}  ${yaml}\n`);

// Each case of the first two tables was tried with PyYAML 6.0.
describe('what Python refuses', () => {
  test.each([
    ['a: {b: Which city?}', 'Which city?'],
    ['a: [https://example.com/?q=1]', 'https://example.com/?q=1'],
    ['a: [::1]', '::1'],
    ['a: {b\n    : 1}', 'b'],
    ['a: !booked and paid', '!booked'],
    ['a: != 3', '!='],
    ['a: !include\n    b: 1', '!include'],
    ['a: !!python/tuple [1, 2]', '!!python/tuple'],
    ['a: !!int many', '!!int'],
    ['a:\tb', '\t'],
    ['a: b\t# note', '\t'],
    ['a: b\tc', '\t'],
    ['a: b\n\t\n  c: d', '\t'],
    ['a: "b\x1b"', '\x1b'],
    ['a: b\u2028c', '\u2028'],
    ['a: b # c\x85d', '\x85'],
    ['a: 2025-02-30', '2025-02-30'],
    ['a: 2025-01-01 24:00:00', '2025-01-01 24:00:00'],
    ['a: =', '='],
    ['a: [<<]', '<<'],
    ['a: 0x_', '0x_'],
    ['a: &默认 1\n  b: *默认', '&默认'],
    ['a: &x 1\n  b: &x 2\n  c: *x', '&x'],
  ])('%j', async (yaml, marked) => expect(await inVariables(yaml)).toEqual([`yaml-unloadable ${marked}`]));

  test.each([
    'a: Which city? Any!',
    'a: {b: "Which city?", c: http://example.com}',
    'a: "b\tc" # d\te',
    'a: |\n    b\t!c &d\n    \t\n  e: f',
    'a: !!str no',
    'a: !!map\n    !!str b: 1',
    'a: &x 1\n  b: *x',
    'a: 2024-02-29',
    '=: 1_000',
    'a: b  #note',
    'a: b # note',
    'a: 5 #note',
  ])('but not %j', async (yaml) => expect(await inVariables(yaml)).toEqual([]));
});

describe('what loads as something else', () => {
  test.each([
    ['a: Reads the #trips channel', '#trips channel'],
    ['a: Counts the # of days', '# of days'],
    ['a: #ff0000', '#ff0000'],
    ['a: ! booked', '!'],
    ['a: &more to come', '&more'],
    ['a: [SE, NO]', 'NO'],
    ['on: 1', 'on'],
    ['a: 12:30', '12:30'],
    ['a: 0755', '0755'],
    ['a: 1e3', '1e3'],
  ])('%j', async (yaml, marked) => expect(await inVariables(yaml)).toEqual([`yaml-misread ${marked}`]));

  test.each(['no', 'On', '2025-01-01', '1_000'])('%s, where text is wanted', async (name) =>
    expect(await faultsIn(PATHS.respond, `name: ${name}\n`)).toEqual([`yaml-misread ${name}`]),
  );

  test('a name or a choice may have any comment, and a wrong value is one fault', async () => {
    expect(await faultsIn(PATHS.respond, 'name: A\nskills:\n  - parse_intent #why\ntools: #none\n')).toEqual([]);
    expect(await faultsIn(PATHS.policy, 'web:\n  read: ask #why\n  write: no\n')).toEqual(['schema no']);
  });

  test('no Python reads our own settings', async () =>
    expect(await faultsIn(PATHS.settings, 'rules:\n  unknown-key: off\n')).toEqual([]));
});

test.each([
  ['Put the value in quotes', 'name: Reads the #trips channel', 'name: "Reads the #trips channel"'],
  ['Keep it as a comment', 'name: Respond #old', 'name: Respond  #old'],
  ['Put the value in quotes', 'name: !say "hi"', `name: '!say "hi"'`],
  ['Put the value in quotes', 'name: no', 'name: "no"'],
  ['Put the value in quotes', '{name: Why?}', '{name: "Why?"}'],
  ['Use a space', 'name:\tRespond', 'name: Respond'],
])('%s: %j', (title, before, after) => expectFix(title, `//- respond\n${before}\n`, `//- respond\n${after}\n`));

test.each([
  [PATHS.policy, 'tools:\n\u3000deny:\n\u00a0 \u00a0 -\u00a0weather\n', 'tools:\n  deny:\n    - weather\n'],
  [PATHS.respond, 'name: "Re\r\nspond\r\nnow"\r\n', 'name: "Re\r\n  spond\r\n  now"\r\n'],
])('the layout of %s is mended on every line at once', async (path, before, after) => {
  const project = projectOf({ ...BASE, [path]: before });
  const [{ diagnostic }] = findingsIn(project);
  const [{ change }] = fixesFor(project, diagnostic) as any;
  expect(applied({}, change)).toEqual({ [path]: after });
});

test("a bare word among an input's values is misread too", async () =>
  expect(await faultsIn(PATHS.respond, 'name: A\ninputs:\n  a:\n    type: string\n    enum: [se, no, "on"]\n')).toEqual(
    ['yaml-misread no'],
  ));

test.each([
  ['name：A\n', 'colon is full-width'],
  ['name: A\ninputs:\n  a:\n    type：string\n', 'colon is full-width'],
  ['name: A\nskills:\n-\u00a0parse_intent\n', 'no-break'],
])('the cause is named in %j', async (text, cause) => {
  const found = await diagnosticsOf({ ...BASE, [PATHS.respond]: text });
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});
