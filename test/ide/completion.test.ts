import { describe, expect, test } from 'vitest';
import { toPlainText } from '../../server/engine/ide/hover/markup.ts';
import { PATHS } from '../support/fixture.ts';
import { completing, PLAIN, SNIPPETS } from './completion.support.ts';

const node = (name: string) => `abilities/general/nodes/${name}/node.yaml`;
const TOOLS = 'weather github/search github/*';

describe('keys', () => {
  test.each([
    ['ability', '‸', 'name description id nodes entry skills tools knowledge runtime'],
    [
      'ability',
      'id: a\nname: b\n‸\nnodes: []\nruntime:\n  model: x\nskills:\n- a\n',
      'description entry tools knowledge',
    ],
    ['respond', 'name: a\nschedule:\n  ‸\ntools: []', 'when after'],
    ['respond', 'schedule:\r\n  wh‸\r\n  after: []\r\n', 'when'],
    ['respond', 'schedule: {when: "中文😀", ‸', 'after'],
    [
      'respond',
      'inputs:\n  a:\n    description: |\n      from: x\n    ‸\n    default: 1',
      'type required from enum items properties',
    ],
    ['respond', 'skills: [a\nschedule: &s\n  ‸', 'when after'],
    ['server', 'tools: []\nid: a\n‸\ntype: local', 'command description state args env cwd'],
    [
      'server',
      'tools:\n  - name: a\n    enabled: true\n    ‸\n  - description: b',
      'description permissions input_schema output_schema',
    ],
    ['skill', '---\nname: a\n‸\n---\nText.', 'description'],
    ['skill', '---\n‸', 'name description'],
    ['retrieval', 'knowledge:\n  ‸', 'guides'],
  ])('%s: %j', (name, text, labels) => expect(completing(name, text).labels).toBe(labels));

  test.each([
    ['respond', 'sch‸: x', 'schedule', 'schedule: x'],
    ['respond', 'na‸:x', 'name', 'name:x'],
    ['respond', 'n‸mae: x', 'name', 'name: x'],
    ['respond', '"n‸": x', 'name', '"name": x'],
    ['respond', 'na‸', 'name', 'name: '],
    ['respond', 'inp‸\n  a: {}', 'inputs', 'inputs:\n  a: {}'],
    ['respond', 'sk‸', 'skills', 'skills:\n  - ‸'],
    ['respond', 'tools:\n- a\nsk‸', 'skills', 'tools:\n- a\nskills:\n- ‸'],
    ['respond', 'runtime:\n    model: a\nin‸', 'inputs', 'runtime:\n    model: a\ninputs:\n    name:\n        type: ‸'],
    ['respond', 'schedule:\n  ‸', 'after', 'schedule:\n  after:\n    - ‸'],
    ['respond', 'schedule: {‸}', 'after', 'schedule: {after: [‸]}'],
    ['server', 'tools:\n  - pe‸', 'permissions', 'tools:\n  - permissions:\n      - ‸'],
    ['server', 'tools:\n  ‸', 'name', 'tools:\n  - name: '],
    ['server', 'type: remote\n‸', 'auth', 'type: remote\nauth:\n  type: ‸'],
    ['settings', 'rules:\n  unk‸', 'unknown-key', 'rules:\n  unknown-key: '],
  ])('accepts in %s: %j', (name, text, label, result) =>
    expect(completing(name, text, {}, SNIPPETS).accept(label)).toBe(result),
  );

  test('an indented snippet keeps to one line unless the editor says that it indents', () => {
    const silent = { snippets: true, reindents: false };
    expect(completing('respond', 'schedule:\n  ‸', {}, silent).accept('after')).toBe('schedule:\n  after: [‸]');
    expect(completing('respond', '‸', {}, silent).accept('skills')).toBe('skills:\n  - ‸');
    expect(completing('respond', '‸', {}, PLAIN).accept('skills')).toBe('skills:');
  });

  test("a project's own schema gives keys, values and references", () => {
    const properties = { tier: { enum: ['gold', 2] }, fallback: { type: 'string', 'x-trismind-ref': 'skill' } };
    const files = {
      [PATHS.settings]: 'schemas: {node: node.json}',
      'node.json': JSON.stringify({ properties, required: ['fallback'], additionalProperties: false }),
    };
    expect(completing('respond', '‸', files).labels).toBe('fallback tier');
    expect(completing('respond', 'tier: ‸', files).labels).toBe('gold 2');
    expect(completing('respond', 'fallback: ‸', files).labels).toBe('parse_intent');
  });
});

describe('values', () => {
  test.each([
    ['policy', 'web:\n  read: ‸', 'allow ask deny'],
    ['server', 'tools:\n- enabled: ‸', 'true false'],
    ['server', 'tools:\n- permissions: [read, ‸, network]', 'write destructive'],
    ['respond', 'id: ‸', 'respond'],
    ['config', 'runtime: {default_ability: ‸}', 'general'],
    ['ability', 'nodes:\n  - ‸\n  - plan', 'respond'],
    ['respond', 'knowledge: [\n  ‸\n]', 'guides'],
    ['respond', 'tools: [‸\nname: a', TOOLS],
    ['respond', 'tools: [github/*, ‸]', 'weather'],
    ['respond', 'tools: [github/se‸]', 'github/search github/*'],
    ['policy', 'tools:\n  deny: [github/‸]', 'github/search github/erase github/*'],
  ])('%s: %j', (name, text, labels) => expect(completing(name, text).labels).toBe(labels));

  test.each([
    ['tools:\n  -‸', 'tools:\n  - weather'],
    ['tools:\n  -we‸\r\n', 'tools:\n  - weather\r\n'],
    ['tools:\n  - a\n  ‸', 'tools:\n  - a\n  - weather'],
    ['tools:‸', 'tools: [weather]'],
    ['tools:we‸', 'tools: [weather]'],
    ['tools: ‸# 工具', 'tools: [weather] # 工具'],
    ['tools: [中文😀, we‸ird, b]', 'tools: [中文😀, weather, b]'],
    ['tools: [‸ b]', 'tools: [weather, b]'],
    ['tools: ["w‸e"]', 'tools: ["weather"]'],
    ['tools: ["we‸, "b"]', 'tools: ["weather", "b"]'],
    ["tools:\n  - 'we‸\nname: 'a'", "tools:\n  - 'weather'\nname: 'a'"],
    ['{"tools":["‸"]}', '{"tools":["weather"]}'],
  ])('accepts at %j', (text, result) => expect(completing('respond', text).accept('weather')).toBe(result));

  test('a name is quoted where YAML needs it, and its label is not', () => {
    const files = {
      'skills/no/SKILL.md': '',
      'skills/123/SKILL.md': '',
      [PATHS.server]: 'tools: [{name: "a,b\'", enabled: true}]',
    };
    expect(completing('respond', 'skills: [‸]', files).accept('no')).toBe('skills: ["no"]');
    expect(completing('respond', 'skills:\n- 1‸', files).accept('123')).toBe('skills:\n- "123"');
    expect(completing('respond', 'tools: ‸', files).accept("github/a,b'")).toBe('tools: ["github/a,b\'"]');
    expect(completing('respond', "tools: ['‸']", files).accept("github/a,b'")).toBe("tools: ['github/a,b''']");
    expect(completing('settings', 'rules:\n  schema: ‸').accept('off')).toBe('rules:\n  schema: "off"');
  });

  const chain = {
    [PATHS.plan]: 'outputs:\n  steps: {type: array}\n  days: {type: integer, description: How long.}',
    [node('review')]: 'schedule: {after: [respond]}\noutputs: {verdict: {type: string}}',
    [node('send')]: 'inputs: {a: {from: review.verdict}}\noutputs: {receipt: {type: string}}',
    [node('search')]: 'outputs: {hits: {type: array}}\nhalf-typ',
  };

  test('no Node is offered that would make a cycle', () => {
    expect(completing('respond', 'schedule:\n  after: [‸]', chain).labels).toBe('plan search');
    expect(completing('respond', 'inputs: {a: {from: send.‸}}', chain).labels).toBe('');
    expect(completing('ability', 'entry: ‸', chain).labels).toBe('plan respond review search send');
  });

  test('outputs of the right type come first', () => {
    const at = completing('respond', 'inputs:\n  a:\n    from: ‸\n    type: number', chain);
    expect(at.labels).toBe('plan.days plan.steps search.hits');
    expect(at.item('plan.days')).toMatchObject({ detail: 'integer', documentation: [{ line: ['How long.'] }] });
    expect(completing('respond', 'inputs: {a: {from: plan.d‸x}}', chain).accept('plan.days')).toBe(
      'inputs: {a: {from: plan.days}}',
    );
  });

  test('a resource comes with its description', () => {
    const described = (text: string, label: string) =>
      toPlainText(completing('respond', text).item(label).documentation!);
    expect(described('skills: [‸]', 'parse_intent')).toBe('Finds what the user wants.');
    expect(described('tools: [‸]', 'weather')).toBe('Return the forecast.');
    expect(described('schedule: {after: [‸]}', 'plan')).toBe('Plans the answer.');
  });

  test('a long list is filtered by the typed word before it is cut', () => {
    const tools = Array.from({ length: 500 }, (_, index) => `- {name: t${index}, enabled: true}\n`).join('');
    const files = { [PATHS.server]: `tools:\n${tools}` };
    expect(completing('respond', 'tools: [‸]', files).items).toHaveLength(100);
    expect(completing('respond', 'tools: [t499‸]', files)).toMatchObject({ labels: 'github/t499', incomplete: true });
  });
});

test.each([
  ['respond', '# ‸'],
  ['respond', 'tools: [a] # ‸'],
  ['respond', 'tools: [ # ‸\n  ]'],
  ['respond', 'name: sk‸'],
  ['respond', 'description: |\n  tools: [‸'],
  ['respond', 'description: one\n  sk‸'],
  ['respond', 'description: "one\n  tools: [‸]"'],
  ['respond', 'tools: [a]‸'],
  ['respond', 'inputs:\n‸\n  a: {}'],
  ['respond', 'tools: ‸\n  - a'],
  ['config', 'variables:\n  ‸'],
  ['prompt', 'inputs.‸'],
  ['prompt', '{# {{ ‸ }} #}'],
  ['prompt', '{{ inputs ‸'],
  ['ability.md', 'Plan ‸'],
  ['ability.md', '```\n`‸\n```'],
  ['ability.md', '<!--\n`‸`\n-->'],
  ['ability.md', '`plan`‸'],
  ['skill', '---\n---\n[a](https://‸)'],
  ['skill', '---\n---\nRun `git‸`'],
  ['tool', 'def ‸'],
  ['README.md', '‸'],
])('nothing in %s at %j', (name, text) => expect(completing(name, text).labels).toBe(''));

describe('prompts', () => {
  const files = {
    [PATHS.config]: 'metadata: {name: a}\nvariables:\n  db: {host: h, password: hunter22}\n  a-b: 1\n  items: 2',
    [PATHS.respond]: 'inputs:\n  days: {type: integer}\n  城市: {}\nsch',
    [PATHS.settings]: 'template: {globals: [today]}',
  };

  test.each([
    ['prompt', '😀 {{ inputs.‸\n{{ a }}', 'days 城市'],
    ['prompt', '{% set d = variables.db %}{% if d.‸ %}', 'host password'],
    ['system', '{% for a in abilities %}{{ a.‸ }}', 'id name description'],
    ['system', '{{ inputs.‸ }}', ''],
    [
      'prompt',
      '{% for a in b %}{{ ‸ }}',
      'a loop variables metadata inputs today range lipsum dict cycler joiner namespace self',
    ],
  ])('%s: %j', (name, text, labels) => expect(completing(name, text, files).labels).toBe(labels));

  test('a key that cannot follow a dot goes in brackets', () => {
    const at = completing('prompt', '{{ variables.a‸x }}', files);
    expect(['db', 'a-b', 'items'].map(at.accept)).toEqual([
      '{{ variables.db }}',
      '{{ variables["a-b"] }}',
      '{{ variables["items"] }}',
    ]);
  });

  test('a value is shown beside its name, unless it is a secret', () => {
    const { items } = completing('prompt', '{{ variables.db.‸ }}', files);
    expect(items.map(({ detail }) => detail)).toEqual(['"h"', '"******"']);
  });
});

describe('Markdown', () => {
  const files = { 'skills/parse_intent/scripts/run.py': '', 'skills/parse_intent/references/a b.md': '' };
  const HEAD = '---\nname: a\n---\n';

  test.each([
    ['先 `pl‸', '先 `plan`'],
    ['Run `p‸x` and `b`', 'Run `plan` and `b`'],
    ['## Nodes\n- ‸', '## Nodes\n- `plan`'],
    ['[a](‸)', '[a](nodes/plan/)'],
    ['[a](nodes/re‸s/prompt.md)', '[a](nodes/plan/prompt.md)'],
  ])('a Node at %j', (text, result) => expect(completing('ability.md', text).accept('plan')).toBe(result));

  test('the list of Nodes leaves out those in it', () => {
    expect(completing('ability.md', '## 节点\n\n- `‸`\n- `plan`: plans').labels).toBe('respond');
    expect(completing('ability.md', '[a](nodes/plan/‸)').labels).toBe('description.md node.yaml prompt.md');
  });

  test.each([
    ['[a](./re‸f#top)', 'references/a b.md', '[a](./references/a%20b.md#top)'],
    ['[a](<‸>)', 'references/a b.md', '[a](<references/a b.md>)'],
    ['[a]: s‸', 'scripts/run.py', '[a]: scripts/run.py'],
    ['Run `scripts/‸', 'scripts/run.py', 'Run `scripts/run.py`'],
    ['运行 `python ${SKILL_DIR}/s‸`。', 'scripts/run.py', '运行 `python ${SKILL_DIR}/scripts/run.py`。'],
  ])('a file at %j', (text, label, result) =>
    expect(completing('skill', HEAD + text, files).accept(label)).toBe(HEAD + result),
  );
});

test('rule codes in an ignore comment', () => {
  const at = completing('respond', 'a: 1 # trismind-ignore: schema, unk‸');
  expect(at.accept('unknown-key')).toBe('a: 1 # trismind-ignore: schema, unknown-key');
  expect(at.labels.split(' ')).not.toContain('schema');
  expect(completing('prompt', '<!-- trismind-ignore:‸-->').accept('schema')).toBe('<!-- trismind-ignore: schema -->');
});

test.each([
  ['{{ variables["‸"] }}', '{{ variables["region"] }}'],
  ["{{ variables['re‸gin'] }}", "{{ variables['region'] }}"],
  ['{{ variables["‸ }}', '{{ variables["region"] }}'],
  ['{% set v = variables %}{{ v["‸] }}', '{% set v = variables %}{{ v["region"] }}'],
])('a key in brackets: %s', (marked, completed) =>
  expect(completing('prompt', marked).accept('region')).toBe(completed),
);

test('brackets in prose offer no key', () => expect(completing('prompt', 'See variables["‸"]').labels).toBe(''));
