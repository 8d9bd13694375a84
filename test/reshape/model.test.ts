import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { diagnosticsOf, PATHS } from '../support/fixture.ts';
import { FILES, onDisk } from './support.ts';

const without = (folder: string) =>
  Object.fromEntries(Object.entries(FILES).filter(([path]) => !path.startsWith(folder)));

test('references are listed, and members renamed, from the command line', async () => {
  const { root, files } = onDisk();
  expect(runCli(root, 'references output general/plan.steps --json').json()).toMatchObject([{ file: PATHS.respond }]);
  expect(runCli(root, 'output rename general/plan.steps list').status).toBe(2);
  for (const line of [
    'output rename general/plan.steps list',
    'input rename general/respond.steps todo',
    'variable rename region variables.land',
  ])
    expect(runCli(root, `${line} --yes`).status, line).toBe(0);
  expect(files()[PATHS.respond]).toContain('todo: {type: string, from: plan.list}');
  expect(files()[PATHS.prompt]).toBe('Follow {{ inputs.todo }} in {{ variables.land }}.\n');
  expect(await diagnosticsOf(files())).toEqual([]);
});

test.each([
  ['output', 'general/plan.stesp', 'x', /^not-found: .*"steps"/],
  ['output', 'plan.steps', 'x', /^invalid-input/],
  ['output', 'general/plan.steps', 'general/respond.x', /^invalid-input/],
  ['variable', 'metadata.name', 'x', /^not-renameable/],
])('the %s %s is not renamed to %s', async (kind, id, newId, said) => {
  expect(await onDisk().refusal('rename', { kind, id, newId })).toMatch(said);
});

test("a Node's keys are read, set and unset as the Config's are", async () => {
  const { root, files, refusal } = onDisk();
  const node = { kind: 'node', id: 'general/spare' };
  expect(runCli(root, 'node set general/spare runtime.temperature 0.2').status).toBe(0);
  expect(runCli(root, 'node get general/spare runtime.temperature --json').json().value).toBe(0.2);
  expect(runCli(root, 'node unset general/spare runtime --json').json().before).toEqual({ temperature: 0.2 });
  expect(files()).toEqual(FILES);
  expect(await refusal('set', { ...node, key: 'skills', value: '["nothing"]' })).toMatch(/^adds-error/);
  expect(await refusal('set', { ...node, key: 'x.api_key', value: 'abc', visible: true })).toMatch(
    /^secret-inline: .*node set general\/spare x/,
  );
  expect(await refusal('unset', { ...node, key: 'nmae' })).toMatch(/^not-found: .*"name"/);
  expect(await refusal('unset', { kind: 'node', id: 'general/plan', key: 'outputs.steps' })).toMatch(/^adds-error/);
  expect(await refusal('set', { kind: 'node', key: 'name', value: 'x' })).toMatch(/^invalid-input/);
});

test('an Ability can be set before it has a Node, and an input can have a Chinese name', async () => {
  const { run, files } = onDisk();
  await run('create', { kind: 'ability', id: 'fresh' });
  expect((await run('set', { kind: 'ability', id: 'fresh', key: 'name', value: 'New' })).notices).toEqual([]);
  await run('set', { kind: 'node', id: 'general/plan', key: 'inputs.城市.type', value: 'string' });
  expect(files()[PATHS.plan]).toContain('城市');
});

test('delete clears the entries of a Node whose folder is gone', async () => {
  const { run, files, refusal } = onDisk(without('abilities/general/nodes/plan/'));
  await run('delete', { kind: 'node', id: 'general/plan' });
  expect(await diagnosticsOf(files())).toEqual([]);
  expect(files()[PATHS['ability.md']]).not.toContain('`plan`');
  expect(await refusal('delete', { kind: 'node', id: 'general/plan' })).toMatch(/^not-found/);
});

test('the fix for unlisted Nodes lists them in both files, under one heading', async () => {
  const { run, files } = onDisk({
    ...FILES,
    [PATHS.ability]: 'name: General\ndescription: Answers.\nnodes: [plan]\n',
    [PATHS['ability.md']]: 'Plan first.\n',
  });
  await run('fixAll');
  expect(files()[PATHS.ability]).toContain('[plan, respond, spare]');
  expect(files()[PATHS['ability.md']]).toBe('Plan first.\n\n## Nodes\n\n- `respond`: Writes the answer.\n- `spare`\n');
});

test("under a field map, a key is the project's, and ours is written where the map says", async () => {
  const SPARE = 'abilities/general/nodes/spare/node.yaml';
  const { run, ask, files } = onDisk({
    ...FILES,
    [PATHS.settings]: 'fields:\n  node:\n    schedule.after: dependsOn\n',
  });
  const node = { kind: 'node', id: 'general/spare' };
  expect((await run('set', { ...node, key: 'schedule.after', value: '["plan"]' })).notices).toEqual([]);
  expect(files()[SPARE]).toMatch(/^name: Spare\ndependsOn:\W+plan\W+$/);
  await run('set', { ...node, key: 'dependsOn', value: ['respond'] });
  expect((await ask('get', { ...node, key: 'schedule.after' })).value).toEqual(['respond']);
  await run('unset', { ...node, key: 'schedule.after' });
  expect(files()[SPARE]).not.toContain('respond');
});
