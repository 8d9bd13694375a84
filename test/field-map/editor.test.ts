import { expect, test } from 'vitest';
import { hover } from '../../server/engine/ide/hover/hover.ts';
import { toPlainText } from '../../server/engine/ide/hover/markup.ts';
import { outlineOf } from '../../server/engine/ide/navigation/outline.ts';
import { declarationForEditing, symbolAt } from '../../server/engine/ide/symbol-at.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { completing } from '../ide/completion.support.ts';
import { textOf } from '../ide/navigation/support.ts';
import { write } from '../manage/support.ts';
import { diagnosticsOf, parseFixture, PATHS, projectOf } from '../support/fixture.ts';

const { files } = parseFixture(`
  //- settings
  fields:
    node:
      name: title
      schedule.after: depends_on
      skills: skills[id]
      tools: tools.*
      inputs: params[name]
      inputs.*.from: params.*.source
      outputs: results[name]
      absent: [schedule.when]
    policy:
      tools.allow: rules[tool].effect = allow
      tools.deny: rules[tool].effect = block
    mcp: {tools: tools.*}
    notation:
      mcp-tool: mcp:<server>/<tool>
      output: steps.<node>.out.<output>
    prompt: {inputs: ., variables: vars}
  //- server
  type: local
  command: github-server
  tools:
    search: {enabled: true, permissions: [read]}
  //- plan
  title: Plan
  results:
    - name: days
      type: integer
  //- respond
  title: Respond
  depends_on: [plan]
  tools:
    mcp:github/search:
  params:
    - name: nights
      type: integer
      source: steps.plan.out.days
  //- prompt
  {{ nights }} in {{ vars.region }}
`);
const project = projectOf(files);

test('the sample is clean', async () => expect(await diagnosticsOf(files)).toEqual([]));

test("completion offers the project's keys, notation and scope", () => {
  const labels = (file: string, text: string) => completing(file, text, files).labels;
  expect(labels('respond', '‸')).toBe('title id description depends_on skills tools knowledge params results runtime');
  expect(labels('respond', 'params:\n  - name: a\n    sou‸')).toContain('source');
  expect(labels('respond', 'params:\n  - name: a\n    source: ‸')).toBe('steps.plan.out.days');
  expect(labels('respond', 'depends_on: [‸]')).toBe('plan');
  expect(labels('respond', 'skills:\n  - id: ‸')).toBe('parse_intent');
  expect(labels('respond', 'skills:\n  - id: parse_intent\n  - id: ‸')).toBe('');
  expect(labels('respond', 'tools:\n  weather:\n  ‸')).toBe('mcp:github/search mcp:github/*');
  expect(completing('respond', 'tools:\n  we‸', files).accept('weather')).toBe('tools:\n  weather: ');
  expect(labels('policy', 'rules:\n  - effect: block\n    tool: ‸')).toBe('weather mcp:github/search mcp:github/*');
  expect(labels('policy', 'rules:\n  - effect: ‸')).toBe('allow block');
  expect(labels('prompt', '{{ ‸ }}')).toMatch(/^nights vars metadata/);
  expect(labels('prompt', '{{ vars.‸ }}')).toBe('region');
});

test('the map itself completes our names', () => {
  const { labels, accept } = completing('settings', 'fields:\n  mcp:\n    url: endpoint\n    ‸');
  expect(labels).toMatch(/^id type .* tools\.\*\.enabled .* auth\.token_env .* ignore absent/);
  expect(labels).not.toContain('url');
  expect(accept('tools')).toMatch(/ {4}tools: $/);
});

test.each([
  ['respond', 'plan.out', 'node:general/plan', ''],
  ['respond', 'days', 'output:general/plan.days', 'days'],
  ['respond', 'github', 'mcp:github', ''],
  ['respond', 'search', 'mcp-tool:github/search', 'search'],
  ['respond', 'nights', 'input:general/respond.nights', 'nights'],
  ['prompt', 'nights', 'input:general/respond.nights', 'nights'],
  ['prompt', 'region', 'variable:variables.region', 'region'],
  ['plan', 'days', 'output:general/plan.days', 'days'],
  ['server', 'search', 'mcp-tool:github/search', 'search'],
])('in %s, %s is %s', (name, text, expected, declared) => {
  const file = PATHS[name];
  const { symbol } = symbolAt(project, file, files[file].indexOf(text) + 1)!;
  expect(`${symbol.kind}:${symbol.id}`).toBe(expected);
  expect(textOf(project, declarationForEditing(project, symbol)!)).toBe(declared);
});

test("a key's hover is that of our field", () => {
  const at = (text: string) =>
    toPlainText(hover(project, PATHS.respond, files[PATHS.respond].indexOf(text) + 1)!.blocks);
  expect(at('depends_on')).toMatch(/^depends_on.*must finish first/s);
  expect(at('source')).toContain('steps.node.out.output');
});

test('the outline names the members of a list', () => {
  const [, , tools, params] = outlineOf(project, PATHS.respond)[0].children;
  expect([...tools.children, ...params.children].map(({ name, kind }) => `${kind} ${name}`)).toEqual([
    'mcp-tool mcp:github/search',
    'input nights',
  ]);
});

test("a new Node speaks the project's spelling, in its comments too", () => {
  const { changed } = write(files, (state) => planCreate(state, 'node', 'general/pay'));
  expect(changed['abilities/general/nodes/pay/node.yaml']).toMatchInlineSnapshot(`
    "title: Pay

    # "depends_on" lists the Nodes that must finish first.
    depends_on: []

    skills: []
    tools: {}
    knowledge: []

    # Each has a "type". An input may be filled "source: steps.NODE.out.OUTPUT".
    params:
    results:
    "
  `);
  expect(changed['abilities/general/nodes/pay/prompt.md']).toContain('NAME comes from node.yaml, and vars.NAME');
});

test('a list of one-key maps is completed and followed', () => {
  const paired = {
    ...parseFixture('').files,
    [PATHS.settings]: 'fields: {node: {skills: "skills[*]", inputs: "inputs[*]", outputs: "outputs[*]"}}',
    [PATHS.plan]: 'name: P\nskills:\n  - parse_intent: {a: 1}\noutputs:\n  - days: {type: integer}\n',
  };
  const labels = (text: string) => completing('respond', text, paired).labels;
  expect(labels('skills:\n  - ‸')).toBe('parse_intent');
  expect(labels('inputs:\n  - a:\n      fr‸')).toContain('from');
  expect(labels('inputs:\n  - a:\n      from: ‸')).toBe('plan.days');
  const at = (name: string) => symbolAt(projectOf(paired), PATHS.plan, paired[PATHS.plan].indexOf(name) + 1)?.symbol;
  expect([at('parse_intent'), at('days')]).toEqual([
    { kind: 'skill', id: 'parse_intent' },
    { kind: 'output', id: 'general/plan.days' },
  ]);
});
