import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { planAdoption } from '../../server/engine/refactor/adopt/adopt.ts';
import { answers, FAULTS, found, respelt, SAMPLE, withFault } from '../field-map/sample.ts';
import { refusal, write } from '../manage/support.ts';
import { BASE, parseFixture, PATHS } from '../support/fixture.ts';
import { dialects } from './dialects.ts';

function adopt(fixture, given?) {
  const { files, changed, details, said } = write(fixture, (project) => planAdoption(project, given));
  return { files, changed, said, ...details, map: parse(files[PATHS.settings] ?? '')?.fields };
}

describe.each(dialects)('$name', (dialect) => {
  const theirs = respelt(SAMPLE, dialect);

  test('does not pass unadopted, and then means what ours means', async () => {
    expect(await found(theirs)).not.toEqual([]);
    const { files, changed, questions, faults } = adopt(theirs);
    expect(Object.keys(changed)).toEqual([PATHS.settings]);
    expect([await found(files), questions, faults.after]).toEqual([[], [], { errors: 0, warnings: 0 }]);
    expect(answers(files)).toEqual(answers(SAMPLE));
    expect(adopt(files).changed).toEqual({});
  });

  test('has the faults that ours has', async () => {
    const settings = adopt(theirs).files[PATHS.settings];
    const faults = FAULTS.filter(([code]) => /^(?:ref-|type-|dependency-|policy-|template-)/.test(code));
    for (const files of faults.map(withFault))
      expect(await found(respelt(files, { ...dialect, settings }))).toEqual(await found(files));
  });
});

test('a project in our spelling is left alone, faults and all', () => {
  for (const files of [BASE, SAMPLE, ...FAULTS.map(withFault)]) expect(adopt(files).changed).toEqual({});
});

test.each([
  ['ability', 'name: G\ndescription: D.\nnodes: [plan, respond]\nentryNode: nothing'],
  ['config', 'metadata: {name: helper}\nruntime: {entry_ability: nothing}'],
  ['respond', 'name: R\nuses: {skills: [{ref: nothing}]}'],
  ['respond', 'name: R\nkb: [nothing]'],
  ['respond', 'name: R\ndepends_on: [nothing]'],
  ['policy', 'tools: {blacklist: [nothing]}'],
  ['ability', 'name: G\ndescription: D.\nnodes: [plan, respond]\n起始节点: nothing'],
])('a place whose only name is broken is not ignored: %s, %j', async (file, text) => {
  const { files } = adopt({ ...BASE, [PATHS[file]]: text });
  expect((await found(files)).join()).toMatch(new RegExp(`^${PATHS[file]} ref-unresolved \\w+$`));
});

test.each([
  ['respond', 'name: R\nbb: [parse_intnet]', 'ref-unresolved'],
  ['respond', 'name: R\nbb: {guids: {top: 1}}', 'ref-unresolved'],
  ['respond', 'name: R\nbb: [githb/search]', 'ref-unresolved'],
  ['respond', 'name: R\nbb: waether', 'unknown-key'],
  ['policy', 'tools: {special: [waether]}', 'ref-unresolved'],
])('a key that says nothing, and whose only name is misspelt, is asked about: %s, %j', async (file, text, code) => {
  const { files, questions } = adopt({ ...BASE, [PATHS[file]]: text });
  expect(questions).toHaveLength(1);
  expect((await found(files)).join()).toContain(`${PATHS[file]} ${code}`);
});

test("a Node's key with only a broken name is known by the Ability's", async () => {
  const ability = `${BASE[PATHS.ability]}jineng: [parse_intent]\n`;
  const { files } = adopt({ ...BASE, [PATHS.ability]: ability, [PATHS.plan]: 'name: P\njineng: [nothing]\n' });
  expect((await found(files)).join()).toContain(`${PATHS.plan} ref-unresolved`);
});

test.each([
  ['do_not_allow', 'tools.deny'],
  ['不得调用', 'tools.deny'],
  ['no_confirm', 'tools.allow'],
  ['never_ask', 'unsure'],
  ['not_denied', 'unsure'],
  ['no_auto_approve', 'unsure'],
  ['不禁止', 'unsure'],
])('a negation is not passed over: %s is %s', (key, ours) => {
  const { map } = adopt({ ...BASE, [PATHS.policy]: `tools: {${key}: [weather]}` });
  expect(Object.keys(map.policy)).toEqual([ours]);
});

test("a rule's exception is not what it is about", () => {
  const rules =
    'rules:\n  - {tool: weather, effect: ask}\n  - {tool: nothing, effect: deny, except: [github/search]}\n';
  const { map } = adopt({ ...BASE, [PATHS.policy]: rules });
  expect(map.policy).toMatchObject({ 'tools.deny': 'rules[tool].effect = deny', unsure: { 'rules.*.except': 'tool' } });
});

test("a JSON Schema's list of required inputs is told from that of an input's properties", async () => {
  const inner = '{type: object, required: [city], properties: {city: {type: string}}}';
  const plan = `name: P\ninput_schema: {type: object, required: [trip], properties: {trip: ${inner}}}\n`;
  const { map, files } = adopt({ ...BASE, [PATHS.plan]: plan });
  expect([map.node['inputs.*.required'], await found(files)]).toEqual(['input_schema.required[]', []]);
});

test('no line is made up for a shape that none can say', () => {
  const plan = 'name: P\noutputs:\n  - {city: {type: string}, days: {type: integer}}\n';
  expect(adopt({ ...BASE, [PATHS.plan]: plan }).changed).toEqual({});
});

test.each([
  ['plan', 'name: P\ntools: [weather, github/search, {github/*: {retries: 2}}]', { tools: 'tools[*]' }],
  ['plan', 'name: P\ntools: [{id: weather}, github/search]', { tools: 'tools[id]' }],
  ['plan', 'name: P\noutputs: [{name: {type: string}}, {type: {type: string}}]', { outputs: 'outputs[*]' }],
  [
    'plan',
    'name: P\noutputs: [{name: string}, {days: integer}]',
    { outputs: 'outputs[*]', 'outputs.*.type': 'outputs.*.*' },
  ],
  [
    'plan',
    'name: P\noutputs: [{days: {type: integer, unit: d}}]',
    { outputs: 'outputs[*]', ignore: ['outputs.*.*.unit'] },
  ],
])('the one key of an item is told from a field: %s, %j', async (file, text, node) => {
  const { map, files } = adopt({ ...BASE, [PATHS[file]]: text });
  expect([map, await found(files)]).toEqual([{ node }, []]);
});

test('the name of an item is not taken for a field, where another place has the inputs', () => {
  const plan = 'name: P\ninputs: {a: {type: string}}\noutputs: {days: {type: integer}}\n';
  const respond = 'name: R\nparams: [{days: {source: plan.days}}, {city: {type: string}}]\n';
  const { map, questions } = adopt({ ...BASE, [PATHS.plan]: plan, [PATHS.respond]: respond });
  expect([map, questions.map(({ id }) => id)]).toEqual([undefined, ['node:params']]);
});

test.each(['', 'server:\n'])('a transport that may be stdio is our type, under %j', async (wrapper) => {
  const { files, map } = adopt({
    ...BASE,
    [PATHS.server]: `${wrapper}  transport: stdio\n  command: github-server\n`,
    'tools/mcp/maps/config.yaml': `${wrapper}  transport: http\n  url: https://maps.example/mcp\n`,
  });
  expect(map.mcp).toMatchObject({
    type: expect.stringMatching(/transport$/),
    words: { local: 'stdio', remote: 'http' },
  });
  expect(await found(files)).toEqual([]);
});

test('a stray typo is not learnt, beside a spelling that is', async () => {
  const { files, map, conclusions } = adopt(`
    //- plan
    name: Plan
    tool_ids: [weather]
    skils: [parse_intent]
    //- respond
    name: Respond
    tool_ids: [weather]
  `);
  expect(map).toEqual({ node: { tools: 'tool_ids' } });
  expect(conclusions).toMatchObject([
    { ours: 'tools', theirs: 'tool_ids', example: { file: PATHS.plan, line: 2, text: 'tool_ids: [weather]' } },
    { ours: 'left', theirs: 'skils', evidence: 'It looks like a typo of "skills".' },
  ]);
  expect(await found(files)).toEqual([`${PATHS.plan} unknown-key warning`]);
});

describe('an open meaning', () => {
  const { files } = parseFixture(`
    //- plan
    name: Plan
    next: [respond]
    //- policy
    tools:
      special: [weather]
  `);

  test('is a plain reference without an answer, and keeps its warning', async () => {
    const unsure = adopt(files);
    expect(unsure.questions.map(({ id }) => id)).toEqual(['node:next', 'policy:tools.special']);
    expect(unsure.map).toEqual({ node: { unsure: { next: 'node' } }, policy: { unsure: { 'tools.special': 'tool' } } });
    expect(await found(unsure.files)).toEqual([
      `${PATHS.plan} unread-key warning`,
      `${PATHS.policy} unread-key warning`,
    ]);
    expect(adopt(unsure.files).changed).toEqual({});
  });

  test('takes its answer, at once or later', async () => {
    const given = { 'node:next': 'references', 'policy:tools.special': 'tools.deny' };
    for (const answered of [adopt(files, given), adopt(adopt(files).files, given)]) {
      expect(answered.map).toEqual({
        node: { references: { next: 'node' } },
        policy: { 'tools.deny': 'tools.special' },
      });
      expect(await found(answered.files)).toEqual([]);
    }
  });

  test('refuses an answer that was not offered', () => {
    expect(refusal(files, (project) => planAdoption(project, { 'node:next': 'later' }))).toMatch(/must be one of/);
    expect(refusal(files, (project) => planAdoption(project, { 'node:nxt': 'ignore' }))).toMatch(/no question/);
  });
});

test('the settings keep what they had, comments too', () => {
  const before = '# ours\nrules:\n  unknown-key: error   # strict\nfields:\n  node:\n    skills: skill_ids # by hand\n';
  const { files } = adopt({ ...BASE, [PATHS.settings]: before, [PATHS.plan]: 'name: Plan\ntool_ids: [weather]\n' });
  expect(files[PATHS.settings]).toBe(`${before}    tools: tool_ids\n`);
});

test('a file that does not parse is named', () => {
  expect(adopt({ ...BASE, [PATHS.plan]: 'name: [\n' }).said.join()).toContain(`file-broken ${PATHS.plan}`);
});
