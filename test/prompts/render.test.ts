import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { PromptPreview, PromptRanking } from '../../server/engine/ide/prompt-preview.ts';
import { countTokens } from '../../server/engine/model/render/tokens.ts';
import { query } from '../../server/engine/operations/run.ts';
import { runCli } from '../support/cli.ts';
import { expectDiagnostics, PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const id = 'general/respond';
const withPrompt = (prompt: string, more = '') => `
//- respond
name: Respond
skills: [parse_intent]
tools: [weather, github/search]
inputs:
  city: { type: string }
  days: { type: integer }
  rate: { type: number, default: 1.0 }
  stops: { type: array }
//- prompt
${prompt}${more}`;
const render = async (fixture: string, input = {}) =>
  (await query(projectOf(fixture), 'render', { id, ...input })) as PromptPreview;
const textOf = async (prompt: string, input = {}, more = '') => (await render(withPrompt(prompt, more), input)).text;

describe('values', () => {
  test('are read by the declared type, and keep their kind of number', async () => {
    const inputs = { city: '007', days: '７', stops: '[a, 2.0]' };
    expect(await textOf('{{ inputs }}', { inputs })).toBe(
      "{'city': '007', 'days': 7, 'rate': 1.0, 'stops': ['a', 2.0]}",
    );
    expect(
      await textOf('{{ inputs.city }} {{ inputs.rate }}', { inputs: { rate: 3 }, inputsText: 'city: 1.10\nrate: 2' }),
    ).toBe('1.10 3');
  });

  test('of the Config keep their order and nulls, and can be replaced', async () => {
    const more =
      '\n//- config\nmetadata: {name: a}\nvariables: {b: 1.0, 2: null, c: {d: x}}\n//- settings\ntemplate: {globals: [today, user]}';
    const variables = { 'variables.c.d': '5', 'metadata.name': 'z', today: 'Monday' };
    expect(await textOf('{{ variables }} {{ metadata.name }} {{ today }} {{ user }}', { variables }, more)).toBe(
      "{'b': 1.0, 2: None, 'c': {'d': '5'}} z Monday ‹user›",
    );
  });

  test.each([
    [{ inputs: { days: '1.5' } }, 'type integer'],
    [{ inputs: { stops: 'a' } }, 'type array'],
    [{ inputs: { ctiy: 'a' } }, 'Did you mean "city"?'],
    [{ variables: { regoin: 'a' } }, 'Did you mean "region"?'],
    [{ inputsText: '[1]' }, 'map of names'],
    [{ id: undefined, inputs: { city: 'a' } }, 'Name a Node'],
  ])('%j are refused', (input, words) => expect(textOf('a', input)).rejects.toThrow(words));

  test('that are missing are marked, and each branch taken on one is stated', async () => {
    const prompt =
      '{{ inputs.city | upper }}{% if not inputs.city %}a{% elif inputs.days > 5 %}b{% endif %}\n{% for s in inputs.stops %}{{ s.name }}{% endfor %}';
    const { text, assumptions, inputs, placeholders } = await render(withPrompt(prompt));
    expect(text).toBe('‹inputs.city | upper›b\n‹inputs.stops[0].name›');
    expect(assumptions.map(({ line, tag, taken }) => [line, tag, taken])).toEqual([
      [1, '{% if not inputs.city %}', false],
      [1, '{% elif inputs.days > 5 %}', true],
      [2, '{% for s in inputs.stops %}', undefined],
    ]);
    expect(placeholders).toEqual(['inputs.city', 'inputs.days', 'inputs.stops']);
    expect(inputs[2]).toEqual({ name: 'rate', type: 'number', default: 1, from: 'default' });
  });

  test('that are undefined print nothing, which is noted', async () => {
    const { text, blanks } = await render(withPrompt('a{{ 1 if false }}\n{{ inputs.ctiy }}b'));
    expect([text, blanks]).toEqual(['a\nb', [{ file: PATHS.prompt, line: 2, tag: '{{ inputs.ctiy }}' }]]);
  });

  test('are named as the field map says', async () => {
    const settings = '\n//- settings\nfields:\n  prompt:\n    inputs: .\n    variables: vars';
    expect(await textOf('{{ city }} {{ days }} {{ vars.region }}', { inputs: { city: 'a' } }, settings)).toBe(
      'a ‹days› jp',
    );
  });

  test('that are secret never reach the template, by any way', async () => {
    const config = '\n//- config\nmetadata: {name: a}\nvariables: {api_key: &k hidden-one, twin: *k}';
    const prompt = `{{ variables.twin | reverse }} {{ variables }} {% include "trismind/config.yaml" %} ghp_${'a1B2'.repeat(9)}`;
    const text = await textOf(prompt, { variables: { password: 'hidden-two' } }, config);
    expect(text).toContain('******');
    expect(text).not.toMatch(/hidden|neddih|a1B2/);
  });
});

describe('size', () => {
  test('is the sum of the prompt, its fragments, Skills and tools', async () => {
    const { sources, tokens, promptTokens } = await render(
      withPrompt('Hello{% include "a.md" %}', '\n//- prompts/a.md\n world <|endoftext|>'),
    );
    expect(sources.map(({ file, kind }) => `${kind} ${file}`)).toEqual([
      `prompt ${PATHS.prompt}`,
      'fragment prompts/a.md',
      `skill ${PATHS.skill}`,
      `tool ${PATHS.tool}`,
      `tool ${PATHS.server}`,
    ]);
    expect(sources[0].tokens).toBe(1);
    expect(promptTokens).toBe(1 + countTokens(' world <|endoftext|>'));
    expect(tokens).toBe(sources.reduce((sum, source) => sum + source.tokens, 0));
  });

  test('ranks the Nodes, and last those that cannot be rendered', async () => {
    const ranked = async (prompt) =>
      ((await query(projectOf(withPrompt(prompt)), 'render', {})) as PromptRanking).nodes;
    expect((await ranked('a')).map((node) => node.id)).toEqual([id, 'general/plan']);
    expect((await ranked('\n{{ a.b }}'))[1].error).toEqual({
      code: 'render-failed',
      message: `${PATHS.prompt}:2: "a" is undefined.`,
    });
  });

  test('is held to a budget after rendering', () =>
    expectDiagnostics(`
      //- settings
      template: { max_tokens: 20 }
      //- system
      {# ${'A long comment. '.repeat(20)} #}Short.
      //- prompt
      {{ "a b " * 20 }}
      ^^^^^^^^^^^^^^^^^ warning prompt-too-long: over the budget of 20`));
});

test('the command prints the text alone on stdout, and follows no link out of the project', () => {
  const [root, outside] = [scratchFolder(), scratchFolder()];
  writeFiles(root, {
    ...parseFixture(withPrompt('{{ inputs.city }} {{ inputs.days }}')).files,
    'in.json': '\ufeff{"city": "京都"}\r\n',
  });
  const { stdout, stderr } = runCli(root, `render ${id} --inputs in.json`);
  expect(stdout).toBe('京都 ‹inputs.days›\n');
  expect(stderr).toContain('estimate (o200k_base)');

  writeFiles(outside, { 'a.md': 'private' });
  symlinkSync(outside, join(root, 'prompts/out'), 'junction');
  writeFiles(root, { [PATHS.system]: '{% include "out/a.md" %}' });
  expect(JSON.parse(runCli(root, 'render system --json').stdout).error.code).toBe('path-escape');
});

test('an editor renders unsaved text', async () => {
  const editor = await startEditor();
  editor.open('prompt', 'Not saved: {{ variables.region }}');
  expect((await editor.command('render', { id })).text).toBe('Not saved: jp');
});

test("a prompt's path names its owner, and a fragment's its user", async () => {
  const fixture = withPrompt(
    '{% include "prompts/tone.md" %}',
    '\n//- prompts/tone.md\nBe brief.\n//- prompts/spare.md\nSpare.',
  );
  expect(await render(fixture, { id: 'prompts/tone.md' })).toMatchObject({
    id,
    text: expect.stringContaining('brief'),
  });
  expect(await render(fixture, { id: 'prompts/system.md' })).toMatchObject({ id: 'system' });
  await expect(render(fixture, { id: 'prompts/spare.md' })).rejects.toThrow('No prompt loads "prompts/spare.md"');
});
