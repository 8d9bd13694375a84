import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawGraph } from '../../cli/commands/agents/draw-graph.ts';
import { withoutStyles } from '../../cli/terminal/style.ts';
import { widthOf } from '../../cli/terminal/width.ts';
import { buildGraph } from '../../server/engine/ide/graph/build.ts';
import { escapeDot, toDot } from '../../server/engine/ide/graph/dot.ts';
import type { Edge } from '../../server/engine/ide/graph/graph.ts';
import { layOut } from '../../server/engine/ide/graph/layout.ts';
import { escapeMermaid, toMermaid } from '../../server/engine/ide/graph/mermaid.ts';
import { query } from '../../server/engine/operations/run.ts';
import { brokenProject } from '../support/broken-projects.ts';
import { runCli } from '../support/cli.ts';
import { BASE, projectOf } from '../support/fixture.ts';
import { AWKWARD_NAMES, after, awkwardProject, onDisk, withNodes } from './projects.ts';

const graphOf = (files, ability: string | undefined = 'general') => buildGraph(projectOf(files), ability);
const drawing = (files, columns = 80) => drawGraph(graphOf(files), columns).map(withoutStyles).join('\n');
const nodeRows = (files) =>
  drawing(files)
    .split('\n')
    .filter((line) => /[●○]/.test(line));

const FLOW = withNodes(
  {
    plan: { name: '计划', outputs: { days: { type: 'integer' } }, tools: ['weather', 'github/search'] },
    respond: { ...after('plan'), inputs: { length: { type: 'number', from: 'plan.days' } } },
  },
  { skills: ['parse_intent'] },
);

test('gives order, data flow and resources, each with its place', () => {
  const { vertices, edges } = graphOf(FLOW);
  expect(vertices.map(({ key, label, rank, order }) => [key, label, rank, order])).toEqual([
    ['ability:general', 'General', 0, 0],
    ['node:general/plan', '计划', 1, 0],
    ['node:general/respond', 'respond', 2, 0],
    ['skill:parse_intent', 'parse_intent', 3, 0],
    ['tool:weather', 'weather', 3, 1],
    ['mcp-tool:github/search', 'github/search', 3, 2],
  ]);
  expect(vertices.at(-1)).toMatchObject({ file: 'tools/mcp/github/config.yaml', line: 4, faults: [] });
  expect(edges.map(({ sort }) => sort)).toEqual(['entry', 'use', 'use', 'use', 'order', 'data']);
  expect(edges.at(-1)).toMatchObject({
    from: 'node:general/plan',
    to: 'node:general/respond',
    output: 'days',
    input: 'length',
  });
});

test('the whole project also shows what nothing uses', () => {
  const keys = buildGraph(projectOf(FLOW), undefined).vertices.map(({ key }) => key);
  expect(keys).toContain('knowledge:guides');
  expect(keys).not.toContain('mcp:github');
});

test('marks what is missing, even where its diagnostic is switched off', () => {
  const files = withNodes({ plan: { ...after('ghost'), skills: ['parse_intnet'] } });
  const missing = (graph) => graph.vertices.filter((vertex) => vertex.missing);
  expect(missing(graphOf(files))).toMatchObject([
    { id: 'general/ghost', file: 'abilities/general/nodes/plan/node.yaml', faults: [{ code: 'ref-unresolved' }] },
    { id: 'parse_intnet', faults: [{ code: 'ref-unresolved' }] },
  ]);
  expect(missing(graphOf({ ...files, '.trismind-lsp.yaml': 'rules: {ref-unresolved: off}' }))).toHaveLength(2);
});

test("a tool has its own faults and its server's, not its neighbour's", () => {
  const files = withNodes({ plan: { tools: ['github/a', 'github/b'] } });
  files['tools/mcp/github/config.yaml'] =
    'type: remote\nurl: http://x.example\ntools:\n- {name: a, enabled: true}\n- {name: b, enabled: true, permissions: [read]}';
  const tools = graphOf(files).vertices.filter(({ kind }) => kind === 'mcp-tool');
  expect(tools.map(({ faults }) => faults.map(({ code }) => code))).toEqual([
    ['mcp-insecure-url', 'mcp-permissions'],
    ['mcp-insecure-url'],
  ]);
});

test('draws a flow', () => {
  expect(drawing(FLOW)).toBe(`Ability general  General
  Skill      parse_intent

  ● plan  计划  (entry)
  │   Tool       weather
  │   MCP        github/search
  │
  ● respond
      after      plan
      input      length ← plan.days

2 Nodes, 3 resources, 0 faults`);
});

test('draws branches, joins and crossings', () => {
  const files = withNodes({
    a: {},
    b: after('a'),
    c: after('a'),
    d: after('a'),
    e: after('b', 'c'),
    f: after('d', 'e'),
  });
  expect(nodeRows(files)).toEqual([
    '  ●     a  (entry)',
    '  ├─●   b',
    '  ├─│─● c',
    '  ● │ │ d',
    '  │ ●─╯ e',
    '  ●─╯   f',
  ]);
});

test('a cycle starts at the entry, and each of its edges is marked', () => {
  const files = withNodes({ a: after('b'), b: after('a'), c: after('c'), d: after('b') }, { entry: 'b' });
  const { vertices, edges } = graphOf(files);
  expect(vertices[1].id).toBe('general/b');
  expect(edges.filter(({ cycle }) => cycle).map(({ to }) => to.at(-1))).toEqual(['a', 'b', 'c']);
  expect(drawing(files)).toContain('after      a ↺ cycle');
});

test('a wide graph keeps a narrow margin, and says which lines it left out', () => {
  const sources = Array.from({ length: 30 }, (_, at) => `s${at}`);
  const files = withNodes({ ...Object.fromEntries(sources.map((id) => [id, {}])), sink: after(...sources) });
  expect(nodeRows(files).slice(-3, -1)).toEqual(['  │ │ │ │ │ │ ○ s29', '  ●─┴─┴─┴─┴─╯   sink']);
  expect(drawing(files)).toContain('○ has successors');
});

test('a ring of 20,000 Nodes overflows nothing, and takes three lines each', () => {
  const keys = Array.from({ length: 20_000 }, (_, at) => `n${at}`);
  const place = { file: 'node.yaml', line: 1, faults: [] };
  const vertex = (key, kind) => ({ key, kind, id: key, label: key, ability: 'a', missing: false, ...place });
  const edges = keys.map((to, at) => ({ sort: 'order', from: keys.at(at - 1), to, ...place }) as unknown as Edge);
  const graph = layOut([vertex('a', 'ability'), ...keys.map((key) => vertex(key, 'node'))], edges);
  expect(graph.vertices.at(-1)?.rank).toBe(20_000);
  expect(drawGraph(graph, 80)).toHaveLength(60_003);
});

test('any broken project gives a whole graph that fits the terminal', () => {
  fc.assert(
    fc.property(brokenProject, (files) => {
      const graph = buildGraph(projectOf(files), undefined);
      const ranks = new Map(graph.vertices.map(({ key, rank }) => [key, rank]));
      expect(ranks.size).toBe(graph.vertices.length);
      expect(new Set(graph.vertices.map(({ rank, order }) => `${rank} ${order}`)).size).toBe(ranks.size);
      for (const { from, to, cycle } of graph.edges) expect(cycle || ranks.get(from)! < ranks.get(to)!).toBe(true);
      expect(drawGraph(graph, 40).filter((line) => widthOf(line) > 40)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test.each([
  ['say "hi"', 'say #34;hi#34;', 'say \\"hi\\"'],
  ['[a](b){c}|', '#91;a#93;#40;b#41;#123;c#125;#124;', '[a](b){c}|'],
  ['#35; %%', '#35;35#59; #37;#37;', '#35; %%'],
  ['`<b>&lt;`', '#96;#60;b#62;#38;lt#59;#96;', '`<b>&amp;lt;`'],
  ['\\N\\', '#92;N#92;', '\\\\N\\\\'],
  ['_a_b_ c-d - e/f', '#95;a_b#95; c-d #45; e/f', '_a_b_ c-d - e/f'],
  ['$$ fa:fa-x \\n', '#36;#8203;#36; fa#58;#8203;fa-x #92;#8203;n', '$$ fa:fa-x \\\\n'],
  ['direction LR', 'direction#32;LR', 'direction LR'],
  ['end 行程（一）°¶', 'end 行程（一）#176;#182;', 'end 行程（一）°¶'],
])('escapes %s', (name, mermaid, dot) => {
  expect([escapeMermaid(name), escapeDot(name)]).toEqual([mermaid, dot]);
});

test("in Mermaid, a project's text stands only in quotes", () => {
  const skeleton = toMermaid(graphOf(awkwardProject())).replace(/"[^"\n]*"/g, '""');
  const statement =
    /^(flowchart TD| +(subgraph g\d+ \[""\]|end|v\d+[[({]+""[\])}]+|v\d+ [-=.>]+(\|""\|)? v\d+|(style v|linkStyle )\d+ [\w:#,-]+))$/;
  expect(
    skeleton
      .trimEnd()
      .split('\n')
      .filter((line) => !statement.test(line)),
  ).toEqual([]);
});

test.skipIf(spawnSync('dot', ['-V']).error)('Graphviz draws every name as it is written (needs dot)', () => {
  const { stdout, stderr } = spawnSync('dot', ['-Tsvg'], { input: toDot(graphOf(awkwardProject())), encoding: 'utf8' });
  const entities = { quot: '"', amp: '&', lt: '<', gt: '>' };
  const texts = Array.from(stdout.matchAll(/>([^<]*)<\/text>/g), ([, text]) =>
    text.replace(/&(#?)(\w+);/g, (_, numeric, name) => (numeric ? String.fromCharCode(+name) : entities[name])),
  );
  expect(stderr).not.toMatch(/error/i);
  expect(texts).toEqual(expect.arrayContaining(AWKWARD_NAMES.map((name) => name.replace('\n', ' '))));
});

test('the command prints each format, and refuses an unknown Ability', () => {
  const root = onDisk(BASE);
  expect(runCli(root, 'graph').stdout).toContain('Not used');
  expect(runCli(root, 'graph general --format mermaid').stdout).toMatch(/^flowchart TD\n/);
  expect(runCli(root, 'graph general --format json').json().vertices).toHaveLength(3);
  const refused = runCli(root, 'graph genral --json');
  expect([refused.status, refused.json().error.code]).toEqual([1, 'not-found']);
});

test('Nodes are listed in running order on request, and else by id', async () => {
  const project = projectOf(withNodes({ respond: {}, zip: after('respond'), answer: after('zip') }));
  const listed = async (running) =>
    (await query(project, 'list', { kind: 'node', ability: 'general', running })).map(
      (item) => 'id' in item && item.id,
    );
  expect(await listed(true)).toEqual(['general/respond', 'general/zip', 'general/answer']);
  expect(await listed(false)).toEqual(['general/answer', 'general/respond', 'general/zip']);
});
