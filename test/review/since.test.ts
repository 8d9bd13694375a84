import { expect, test } from 'vitest';
import { validate } from '../../server/engine/api/index.ts';
import { oldFaultFilter } from '../../server/engine/ide/review/old-faults.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { moved, sidesOf } from '../support/revisions.ts';

const { respond, plan, ability, prompt, config, settings, server } = PATHS;

async function since(before, after) {
  const sides = sidesOf(before, after);
  const { report } = await validate(sides.after, { withoutOld: oldFaultFilter(sides) });
  return [report.diagnostics.map(({ code }) => code), report.summary.old];
}

const FAULTY = {
  [respond]: 'name: Respond\nskills: [nothing]\ncolour: red\nruntime: {max_steps: many}\n',
  [prompt]: 'Answer the user in {{ variables.tongue }}.\n',
  [config]: `${BASE[config]}  token: made-up-value\n`,
  [server]: `${BASE[server]}  - name: erase\n`,
};

test('faults stay old when their lines move and their Ability is renamed', async () => {
  const shifted = Object.fromEntries(Object.entries(FAULTY).map(([path, text]) => [path, `\n\n${text}`]));
  expect(await since(FAULTY, { ...shifted, ...moved(shifted, 'abilities/general', 'abilities/main') })).toEqual([
    [],
    6,
  ]);
});

test.each([
  [respond, 'nothing', 'other', 'ref-unresolved'],
  [respond, 'colour', 'shape', 'unknown-key'],
  [respond, 'max_steps', 'max_tokens', 'schema'],
  [prompt, 'tongue', 'voice', 'template-variable'],
  [config, 'made-up', 'another', 'plaintext-secret'],
])('in %s, a fault of %s in place of one of %s is new', async (file, from, to, code) =>
  expect(await since(FAULTY, { [file]: FAULTY[file]!.replace(from, to) })).toEqual([[code], 5]),
);

test('the same fault in another Node is new', async () =>
  expect(await since(FAULTY, { [plan]: 'name: Plan\nskills: [nothing]\n' })).toEqual([['ref-unresolved'], 6]));

test('a new suggestion, or a rule that is turned on, makes no fault new', async () => {
  expect(await since(FAULTY, { [config]: `${FAULTY[config]}  tongues: en\n` })).toEqual([[], 6]);
  const unpinned = { [server]: 'type: local\ncommand: uvx\nargs: [maps]\n' };
  expect(await since(unpinned, { [settings]: 'rules: {audit: error}\n' })).toEqual([[], 1]);
});

test('a cycle stays old when a rename has it reported on another Node', async () => {
  const before = {
    [plan]: 'name: Plan\nschedule: {after: [respond]}\n',
    [respond]: 'name: Respond\nschedule: {after: [plan]}\n',
  };
  const after = {
    ...moved(before, 'abilities/general/nodes/plan', 'abilities/general/nodes/think'),
    ...Object.fromEntries(
      [respond, ability, PATHS['ability.md']].map((path) => [
        path,
        { ...BASE, ...before }[path]!.replace(/\bplan\b/, 'think'),
      ]),
    ),
  };
  expect(await since(before, after)).toEqual([[], 1]);
});
