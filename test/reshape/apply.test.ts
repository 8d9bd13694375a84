import { expect, test } from 'vitest';
import { snapshot } from '../changes/writes.ts';
import { runCli } from '../support/cli.ts';
import { diagnosticsOf, PATHS } from '../support/fixture.ts';
import { writeFiles } from '../support/scratch.ts';
import { FILES, onDisk } from './support.ts';

const rename = (kind: string, id: string, newId: string) => ({ op: 'rename', kind, id, newId });
const setSkills = (id: string, value: string[]) => ({ op: 'set', kind: 'node', id, key: 'skills', value });

test('an Ability is made and filled, and only the end state is judged', async () => {
  const { run, files } = onDisk();
  const result = await run('apply', {
    steps: [
      { op: 'set', kind: 'config', key: 'runtime.default_ability', value: 'booking' },
      { op: 'create', kind: 'ability', id: 'booking' },
      { op: 'create', kind: 'node', id: 'booking/pay' },
      setSkills('booking/pay', ['later']),
      { op: 'create', kind: 'skill', id: 'later' },
    ],
  });
  expect(result.notices).toEqual([]);
  expect(result.steps[2]).toMatchObject({ op: 'create', path: 'abilities/booking/nodes/pay' });
  expect(await diagnosticsOf(files())).toEqual([]);
});

test('two names are exchanged, in one write that one undo takes back', async () => {
  const { root, run, files } = onDisk();
  const before = snapshot(root);
  const steps = [
    rename('node', 'general/plan', 'tmp'),
    rename('node', 'general/respond', 'plan'),
    rename('node', 'general/tmp', 'respond'),
  ];
  const { planId } = await run('apply', { steps }, { dryRun: true });
  expect((await run('apply', { steps }, { expectPlan: planId })).moved).toHaveLength(2);
  expect(files()[PATHS.plan]).toBe(FILES[PATHS.respond].replace('plan.steps', 'respond.steps'));
  await run('undo');
  expect(snapshot(root)).toEqual(before);
});

test('a notice is at its place in the end state', async () => {
  const { run } = onDisk({ ...FILES, 'README.md': 'Use parse_intent.\n' });
  const { notices } = await run('apply', {
    steps: [
      { op: 'move', ids: ['general/spare'], to: 'other' },
      rename('ability', 'other', 'rest'),
      rename('skill', 'parse_intent', 'tmp'),
      rename('skill', 'tmp', 'intent'),
    ],
  });
  expect(notices).toContainEqual(
    expect.objectContaining({ code: 'grant-kept', file: 'abilities/rest/nodes/spare/node.yaml' }),
  );
  expect(notices).toContainEqual(expect.objectContaining({ code: 'mention-left', file: 'README.md' }));
});

const SKILL = { op: 'create', kind: 'skill', id: 'a' };

test.each([
  [[SKILL, SKILL], /^id-taken: Step 2 \(create skill a\)/],
  [[SKILL, { op: 'renmae' }], /^invalid-input: Step 2 .*Did you mean "rename"/],
  [[{ ...SKILL, dryRun: true }], /^invalid-input: Step 1 .*no argument "dryRun"/],
  [[{ op: 'undo' }], /^invalid-input: Step 1 .*cannot be a step/],
  [['create'], /^invalid-input: Step 1 .*an object/],
  [
    [
      setSkills('general/plan', ['a']),
      setSkills('general/spare', ['nothing']),
      SKILL,
      rename('node', 'general/spare', 'idle'),
    ],
    /^adds-error: Step 2 [^]*nothing/,
  ],
])('a failure names its step, and writes nothing: %j', async (steps, said) => {
  expect(await onDisk().refusal('apply', { steps })).toMatch(said);
});

test('the command reads YAML or JSON, and asks first', () => {
  const { root, files } = onDisk();
  writeFiles(root, {
    's.yaml': '\uFEFF- op: create\r\n  kind: skill\r\n  id: a\r\n',
    'bad.json': '[\n{"op": "create"\n',
  });
  expect(runCli(root, 'apply s.yaml --json').json().error.code).toBe('confirmation-required');
  expect(runCli(root, 'apply bad.json --yes')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/bad\.json:\d/),
  });
  expect(runCli(root, 'apply gone.json --yes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gone.json'),
  });
  expect(runCli(root, 'apply s.yaml --yes').status).toBe(0);
  const input = JSON.stringify([rename('skill', 'a', 'b')], null, '\t');
  expect(runCli(root, 'apply - --yes', { input }).stdout).toContain('skills/a → skills/b');
  expect(files()['skills/b/SKILL.md']).toContain('name: b');
});

test('a number in the steps is written digit for digit', () => {
  const { root, files } = onDisk();
  const input = '[{"op": "set", "kind": "config", "key": "variables.ids", "value": [3.10, 1234567890123456789]}]';
  expect(runCli(root, 'apply - --yes', { input }).stdout).toContain('read as the number 3.1');
  expect(files()[PATHS.config]).toMatch(/3\.10\D+1234567890123456789/);
});
