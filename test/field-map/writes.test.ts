import { describe, expect, test } from 'vitest';
import { buildGraph } from '../../server/engine/ide/graph/build.ts';
import { planMemberRename } from '../../server/engine/ide/rename/member.ts';
import { MCP } from '../../server/engine/model/fields.ts';
import { viewOf } from '../../server/engine/model/views.ts';
import { guardAgentWrite } from '../../server/engine/refactor/agent-guard.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { valueOfKey } from '../../server/engine/refactor/manage/get.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { planSet } from '../../server/engine/refactor/manage/set.ts';
import { planUnset } from '../../server/engine/refactor/manage/unset.ts';
import { planSwitch } from '../../server/engine/refactor/mcp/enable.ts';
import { planCopy } from '../../server/engine/refactor/reshape/copy.ts';
import { planMove } from '../../server/engine/refactor/reshape/move.ts';
import { refusal, write } from '../manage/support.ts';
import { FILES } from '../reshape/support.ts';
import { BASE, diagnosticsOf, PATHS, projectOf } from '../support/fixture.ts';

const having = (files, base = BASE) => ({
  ...base,
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [PATHS[name] ?? name, text as string])),
});
const PLAN = { kind: 'node', id: 'general/plan' } as const;
const ABILITY = 'name: G\ndescription: D.\n';

describe('a typed key', () => {
  test('reaches a member of a list by its name', () => {
    const files = having({
      settings: 'fields: {node: {inputs: "params[name]", inputs.*.type: params.*.kind}}',
      plan: 'name: P\nparams:\n  - name: days # kept\n    kind: string\n    required: true\n',
    });
    for (const key of ['params.days.kind', 'inputs.days.type']) {
      const { changed } = write(files, (project) => planSet(project, PLAN, key, 'integer'));
      expect(changed).toEqual({ [PATHS.plan]: files[PATHS.plan].replace('string', 'integer') });
      expect(valueOfKey(projectOf(files), PLAN, key).value).toBe('string');
    }
    const unset = write(files, (project) => planUnset(project, PLAN, 'params.days.required'));
    expect(unset.files[PATHS.plan]).toBe('name: P\nparams:\n  - name: days # kept\n    kind: string\n');
  });

  test.each([
    ['config', '变量.city', 'x', '变量:\n  region: jp\n  city: x\n'],
    ['config', 'variables.city', 'x', '变量:\n  region: jp\n  city: x\n'],
    ['policy', 'overrides.github.search', 'deny', 'overrides:\n  github.search: deny\n'],
  ] as const)('in the %s may be %s', (kind, key, value, text) => {
    const files = having({
      settings:
        'fields:\n  config: {variables: 变量}\n  policy: {tools.deny: overrides.* = deny}\n  notation: {mcp-tool: <server>.<tool>}',
      config: 'metadata: {name: h}\n变量:\n  region: jp\n',
    });
    expect(write(files, (project) => planSet(project, kind, key, value)).files[PATHS[kind]]).toContain(text);
    expect(refusal(files, (project) => planSet(project, kind, 'runtime.BAD', '1'))).toMatch(/^key-invalid/);
  });

  test("takes names for the project's container, in their new order", () => {
    const files = having({
      settings: 'fields: {ability: {nodes: "nodes[id]"}}',
      ability: `${ABILITY}nodes: [{id: plan, retries: 2}, {id: respond}]\n`,
    });
    const set = (project) => planSet(project, { kind: 'ability', id: 'general' }, 'nodes', '["respond", "plan"]');
    expect(write(files, set).files[PATHS.ability]).toContain('[{id: respond}, {id: plan, retries: 2}]');
  });
});

describe('a Node in another Ability', () => {
  const [OTHER, SPARE] = ['abilities/other/ability.yaml', 'abilities/other/nodes/spare/node.yaml'];
  const move = (project) => planMove(project, ['general/spare'], 'other');

  test('keeps what stood beside its name, and beside those of its grants', () => {
    const settings =
      'fields:\n  ability: {nodes: "nodes[id]", skills: skills.*, tools: [local, mcp]}\n  node: {skills: skills.*, tools: [local, mcp]}';
    const ability = `${ABILITY}nodes: [plan, respond, {id: spare, weight: 1.50}]\nskills: {parse_intent: {v: 2}}\nmcp: [github/search]\n`;
    const files = having({ settings, ability, [OTHER]: `${ABILITY}nodes: [{id: rest}]\n` }, FILES);
    const moved = write(files, move).files;
    expect(moved[OTHER]).toContain('{id: spare, weight: 1.50}');
    expect(moved[SPARE]).toMatch(/parse_intent:\s+v: 2\nmcp:\s+- github\/search/);
    const copied = write(files, (project) => planCopy(project, 'node', 'general/spare', 'other/twin')).files;
    expect(copied[OTHER]).toContain('{id: twin, weight: 1.50}');
  });

  test('is told of a grant that was not understood', () => {
    const files = having({ ability: `${ABILITY}nodes: [plan, respond, spare]\ntool_ids: [weather]\n` }, FILES);
    expect(write(files, move).said.join()).toContain(`grant-unread ${PATHS.ability}`);
  });

  test('is not granted what a plain reference names, and keeps a wildcard that gives nothing yet', () => {
    const files = having(
      {
        settings: 'fields: {ability: {references: {forbidden: tool}}}',
        ability: `${ABILITY}nodes: [plan, respond, spare]\nforbidden: [github/search]\ntools: [maps/*]\n`,
        'tools/mcp/maps/config.yaml': 'type: local\ncommand: maps\n',
      },
      FILES,
    );
    expect(write(files, move).files[SPARE]).toBe('name: Spare\ntools:\n  - maps/*\n');
  });

  test('keeps its links in HTML, outside code', () => {
    const path = (ability: string) => `abilities/${ability}/nodes/spare/description.md`;
    const files = having(
      { [path('general')]: '<a href="../../notes.md#a">n</a> `<img src="../../notes.md">`\n' },
      FILES,
    );
    expect(write(files, move).files[path('other')]).toBe(
      '<a href="../../../general/notes.md#a">n</a> `<img src="../../notes.md">`\n',
    );
  });
});

describe('a rename', () => {
  const output = (project) => planMemberRename(project, 'output', 'general/plan.steps', 'list');
  const withLine = (line: string) => having({ respond: `${FILES[PATHS.respond]}${line}\n` }, FILES);

  test('sees an id as a key with no value', () => {
    const rename = (project) => planRename(project, 'skill', 'parse_intent', 'intent');
    expect(refusal(withLine('uses:\n  parse_intent:'), rename)).toMatch(/^possible-reference/);
  });

  test('of an output sees it in another notation, and tells of it in prose', () => {
    expect(refusal(withLine('guard: ${{ steps.plan.outputs.steps }}'), output)).toMatch(/^possible-reference/);
    expect(write(withLine('schedule: {when: plan.steps is long}'), output).said).toEqual([
      `mention-left ${PATHS.respond}:4`,
    ]);
  });

  test.each(['region', 'each', 'true'])('does not give an input that stands alone the name %s', (name) => {
    const files = having(
      {
        settings: 'fields: {prompt: {inputs: ., variables: .}}',
        prompt: '{{ region }} {% for each in [1] %}{{ each }}{{ steps }}{% endfor %}\n',
      },
      FILES,
    );
    const to = (newId: string) => (project) => planMemberRename(project, 'input', 'general/respond.steps', newId);
    expect(refusal(files, to(name))).toMatch(/^name-conflict/);
    expect(write(files, to('todo')).files[PATHS.prompt]).toContain('{{ todo }}');
  });
});

test('an item that goes with a plain reference is told of', () => {
  const settings = 'fields: {ability: {references: {"edges[from]": node}}}';
  const files = having({ settings, ability: `${BASE[PATHS.ability]}edges: [{from: respond, label: done}]\n` });
  const { said } = write(files, (project) => planDelete(project, 'node', 'general/respond'));
  expect(said).toContain(`key-removed ${PATHS.ability}:4`);
});

test('a plain reference may name a tool that is disabled', async () => {
  const settings = 'fields: {node: {references: {forbidden: tool}}}';
  expect(await diagnosticsOf(having({ settings, plan: 'name: P\nforbidden: [github/erase]\n' }))).toEqual([]);
});

test('an agent does not copy a Tool out from under a key of the Policy that is not understood', () => {
  const guard = (policy: string) => () => {
    const project = projectOf(having({ policy }));
    guardAgentWrite(planCopy(project, 'tool', 'weather', 'free').change, project);
  };
  expect(guard('embargo: [weather]\n')).toThrow(/names "weather"/);
  expect(guard('web: {read: ask}\n')).not.toThrow();
});

test('an entry that waits is reported in a project that lists no Nodes', async () => {
  const settings = 'fields: {ability: {absent: [nodes]}}';
  const files = having({
    settings,
    ability: `${ABILITY}entry: respond\n`,
    respond: 'name: R\nschedule: {after: [plan]}\n',
  });
  expect((await diagnosticsOf(files)).map(({ code }) => code)).toEqual(['entry-waits']);
});

describe('a list of one-key maps', () => {
  const GENERAL = { kind: 'ability', id: 'general' } as const;
  const files = having({
    settings: 'fields:\n  ability: {nodes: "nodes[*]"}\n  node: {outputs: "outputs[*]", outputs.*.type: outputs.*.*}',
    ability: `${ABILITY}nodes:\n  - plan: # kept\n      retries: 2\n  - respond\n`,
    plan: 'name: P\noutputs:\n  - days: integer # kept\n  - city: {type: string}\n',
  });

  test.each([
    [
      (project) => planRename(project, 'node', 'general/plan', 'think'),
      '  - think: # kept\n      retries: 2\n  - respond\n',
    ],
    [
      (project) => planRename(project, 'node', 'general/respond', 'say'),
      '  - plan: # kept\n      retries: 2\n  - say\n',
    ],
    [(project) => planDelete(project, 'node', 'general/plan'), '  - respond\n'],
    [(project) => planCreate(project, 'node', 'general/extra', {}), '  - respond\n  - extra\n'],
    [(project) => planCopy(project, 'node', 'general/plan', 'twin'), '  - respond\n  - twin:\n      retries: 2\n'],
    [
      (project) => planSet(project, GENERAL, 'nodes', '["respond", "plan"]'),
      '  - respond\n  - plan:\n      retries: 2\n',
    ],
  ])('keeps what stands with each name: %s', (planner, end) => {
    expect(write(files, planner).files[PATHS.ability].slice(-end.length)).toBe(end);
  });

  test.each([
    ['outputs.days.type', 'number', '  - days: number # kept\n  - city: {type: string}\n'],
    ['outputs.city.description', 'Where', '  - days: integer # kept\n  - city: {type: string, description: Where}\n'],
    ['outputs.done.type', 'boolean', '  - days: integer # kept\n  - city: {type: string}\n  - done: boolean\n'],
  ])('takes a typed key: %s', (key, value, items) => {
    expect(write(files, (project) => planSet(project, PLAN, key, value)).files[PATHS.plan]).toBe(
      `name: P\noutputs:\n${items}`,
    );
  });

  test('reports an item with two keys, and deletes only the one', async () => {
    const two = having({ ability: `${ABILITY}nodes:\n  - plan: {}\n    respond: {}\n` }, files);
    expect((await diagnosticsOf(two)).map(({ code }) => code)).toEqual(['schema']);
    const { files: after } = write(two, (project) => planDelete(project, 'node', 'general/respond'));
    expect(after[PATHS.ability]).toBe(`${ABILITY}nodes:\n  - plan: {}\n`);
  });
});

test('a plain reference is no use in the graph', () => {
  const files = having({
    settings: 'fields: {node: {references: {forbidden: tool}}}',
    plan: 'name: P\nforbidden: [weather]\ntools: [github/search]\n',
  });
  const { edges } = buildGraph(projectOf(files), 'general');
  expect(edges.filter(({ from, sort }) => from === 'node:general/plan' && sort === 'use').map(({ to }) => to)).toEqual([
    'mcp-tool:github/search',
  ]);
});

describe('a switch in the negative', () => {
  const server = (search: string, erase: string) =>
    `type: local\ncommand: x\ntools:\n  - {name: search, permissions: [read]${search}}\n  - {name: erase, permissions: [write]${erase}}\n`;
  const files = having({
    settings: 'fields: {mcp: {tools.*.enabled: not tools.*.disabled}}',
    server: server('', ', disabled: true'),
  });

  test.each([
    [true, server('', ', disabled: false')],
    [false, server(', disabled: true', ', disabled: true')],
  ])('is written the other way round: %s', (enabled, text) => {
    expect(write(files, (project) => planSwitch(project, 'github', ['*'], enabled)).files[PATHS.server]).toBe(text);
  });

  test.each([false, undefined])('is written for a new tool whose own is %s', (enabled) => {
    expect(viewOf(projectOf(files), 'mcp', 'github').append(MCP.tools, { name: 'fresh', enabled })).toEqual([
      { op: 'append', path: ['tools'], value: { name: 'fresh', disabled: true } },
    ]);
  });

  test.each(['name: not title', 'ignore: [not retries]'])('fits no other line: %s', async (line) => {
    const found = await diagnosticsOf(having({ settings: `fields: {node: {${line}}}` }));
    expect(found.map(({ code }) => code)).toEqual(['field-map']);
  });
});
