import { expect, test } from 'vitest';
import { validate } from '../../server/engine/api/index.ts';
import { runCli } from '../support/cli.ts';
import { expectFix, fixAll } from '../fixes/support.ts';
import { diagnosticsOf, parseFixture, projectOf } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const PORTS = `
//- plan
name: Plan
outputs: { steps: { type: array }, mood: { type: string } }
//- respond
name: Respond
inputs:
  steps: { type: array, from: plan.steps }
outputs: { answer: { type: string } }`;
const ON = '\n//- settings\nrules: { unused: warning }';
const ALL = ['steps', 'mood', 'guides', 'parse_intent', 'weather', 'github', 'variables.region'];

async function unusedIn(fixture: string) {
  const { diagnostics } = (await validate(projectOf(fixture), { with: ['unused'] })).report;
  return diagnostics.filter(({ code }) => code.startsWith('unused-')).map(({ message }) => /"(.*)"/.exec(message)?.[1]);
}

test('is off until asked for, and then finds each kind', async () => {
  expect(await diagnosticsOf(PORTS)).toEqual([]);
  expect(new Set(await unusedIn(PORTS))).toEqual(new Set(ALL));
});

test.each([
  ['a grant', '//- ability\nname: G\ndescription: D.\nnodes: [plan, respond]\ntools: [github/*]', ['github']],
  ['the Policy', '//- policy\ntools: { allow: [weather] }', []],
  [
    'a fragment',
    '//- prompt\n{% include "a.md" %}\n//- prompts/a.md\n{{ inputs.steps }} {{ variables.region }}',
    ['steps', 'variables.region'],
  ],
  ['a whole map', '//- prompt\n{{ inputs | tojson }} {{ variables.get("a") }}', ['steps', 'variables.region']],
  ['a slip', '//- prompt\n{{ steps }} {region}', ['steps', 'variables.region']],
  ['a computed include', '//- prompt\n{% include metadata.name %}', ['steps', 'variables.region']],
  ['a broken prompt', '//- system\n{{ a', ['variables.region']],
  [
    'an unknown key',
    '//- ability\nname: G\ndescription: D.\nnodes: [plan, respond]\nuses: { a: [weather, plan.mood] }',
    ['weather', 'mood'],
  ],
  [
    'an unknown key of the Config',
    '//- config\nmetadata: { name: a }\nvariables: { region: jp }\nalways: parse_intent',
    ['parse_intent'],
  ],
  [
    'a wrong shape',
    '//- ability\nname: G\ndescription: D.\nnodes: [plan, respond]\nskills: parse_intent',
    ['parse_intent'],
  ],
  ['a broken Ability', '//- ability\nname: [', ALL.slice(1)],
])('%s leaves out what it could use', async (_, more, used) => {
  expect(new Set(await unusedIn(`${PORTS}\n${more}`))).toEqual(new Set(ALL.filter((name) => !used.includes(name))));
});

test('a variable is reported at the top of what is unread, unless an alias carries it', async () => {
  const found = await unusedIn(`
    //- config
    metadata: { name: a }
    variables: { a: { b: 1, c: { d: 1 } }, whole: { e: 1 }, source: &s 1, twin: *s }
    //- system
    {{ variables.a.b }} {{ variables.whole }} {{ variables.twin }}`);
  expect(found.filter((name) => name?.startsWith('variables'))).toEqual(['variables.a.c']);
});

test.each(['en', 'zh'])('each file of a new resource has scaffold text, in %s', (language) => {
  const root = scratchFolder();
  writeFiles(root, parseFixture('').files);
  for (const words of ['ability new trip', 'node new trip/go', 'skill new pack', 'tool new book'])
    expect(runCli(root, `--lang ${language} ${words}`).status).toBe(0);
  const { diagnostics } = JSON.parse(runCli(root, 'validate --with unused-scaffold --json').stdout);
  expect([...new Set(diagnostics.map(({ file }) => file.split('/').at(-1)))]).toEqual(
    'ability.md ability.yaml description.md prompt.md SKILL.md README.md tool.py'.split(' '),
  );
});

test('each has a fix that removes it, which is never automatic', () => {
  const { files } = parseFixture(PORTS + ON);
  expect(fixAll(files).files).toEqual(files);
  expectFix(
    'Remove "steps", and still run after "plan"',
    `${PORTS}${ON}\n//- respond\nname: Respond\ninputs:\n  ste$0ps: { type: array, from: plan.steps }\n  city: { type: string }`,
    '//- respond\nname: Respond\ninputs:\n  city: { type: string }\nschedule:\n  after:\n    - plan',
  );
  expectFix(
    'Remove this text',
    `${ON}\n//- prompt\nTell the $0model what to do in this step, and what to return.\nAnswer.`,
    '//- prompt\nAnswer.',
  );
});

const FADES = { textDocument: { publishDiagnostics: { tagSupport: { valueSet: [1] } } } };

test('an editor fades them as hints, does not count them, and can remove them', async () => {
  const editor = await startEditor('', { capabilities: FADES });
  const [hint] = await editor.diagnosticsOf('config');
  expect(hint).toMatchObject({ code: 'unused-variable', severity: 4, tags: [1] });
  expect((await editor.command('status')).projects[0]).toMatchObject({ errors: 0, warnings: 0 });

  const actionsAt = (file, range) =>
    editor.request('textDocument/codeAction', { ...editor.document(file), range, context: { diagnostics: [] } });
  const [{ range }] = await editor.diagnosticsOf('skill');
  expect((await actionsAt('skill', range))[0]).toMatchObject({
    command: 'trismind.delete',
    arguments: [{ kind: 'skill', id: 'parse_intent' }],
  });

  editor.open('prompt', '{{ variables.region }}');
  expect(await editor.diagnosticsOf('config')).toEqual([]);
  editor.change('prompt', 'Nothing.');
  const [
    {
      command,
      arguments: [argument],
    },
  ] = await actionsAt('config', (await editor.diagnosticsOf('config'))[0].range);
  editor.close('prompt');
  await editor.request('workspace/executeCommand', { command, arguments: [argument] });
  expect(editor.read('config')).not.toContain('region');
});

test.each([
  ['unused: warning', [2]],
  ['unused: "off"', []],
])('with %s the editor shows no hint', async (rule, severities) => {
  const editor = await startEditor(`//- settings\nrules: { ${rule} }`, { capabilities: FADES });
  expect((await editor.diagnosticsOf('config')).map(({ severity }) => severity)).toEqual(severities);
});
