import { describe, expect, test } from 'vitest';
import { diffOf } from '../../server/engine/ide/review/diff.ts';
import { failsOn } from '../../server/engine/ide/review/changes.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { moved, sidesOf } from '../support/revisions.ts';

const { respond, plan, policy, server, config, ability, prompt, settings, tool, skill } = PATHS;
const diff = (before, after) => diffOf(sidesOf(before, after));
const told = async (before, after) => (await diff(before, after)).changes.map(({ code, id }) => `${code} ${id}`);
const only = async (before, after, code) =>
  (await diff(before, after)).changes.filter((change) => change.code === code);

const serverWith = (erase) => `${BASE[server]}${erase}`;
const ERASE = '    enabled: true\n    permissions: [write, destructive]\n';
const FLOW = {
  [plan]: 'name: Plan\noutputs:\n  days: {type: integer}\n',
  [respond]: 'name: Respond\ninputs:\n  days: {type: number, from: plan.days}\n',
};

describe('no change of meaning', () => {
  test.each([
    [
      'line ends',
      Object.fromEntries(Object.entries(BASE).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')])),
    ],
    [
      'YAML layout',
      {
        [ability]:
          '# first\nnodes:\n  - "plan"\n  - respond\ndescription: >-\n  Answers\n  questions.\nname: General\n',
      },
    ],
    ['Jinja comments and spacing', { [PATHS.system]: '{# who #}\nYou are {{metadata.name}}.\n\n' }],
    [
      'Python comments and layout',
      {
        [tool]:
          '# note\ndef weather(\n    city: str,\n) -> str:\n    """Return the forecast."""\n\n    return city  # same\n',
      },
    ],
    ['naming the entry that held already', { [ability]: `${BASE[ability]}entry: plan\n` }],
  ])('%s', async (_, after) => expect(await diff({}, after)).toEqual({ changes: [], unread: [] }));

  test('waiting for a Node whose output is taken already', async () =>
    expect(await told(FLOW, { [respond]: `${FLOW[respond]}schedule: {after: [plan]}\n` })).toEqual([]));
});

describe('access', () => {
  test("an Ability's wildcard hands a newly enabled tool to each Node", async () => {
    const before = { [ability]: `${BASE[ability]}tools: [github/*]\n`, [policy]: 'tools: {allow: [github/*]}\n' };
    expect(await only(before, { [server]: serverWith(ERASE) }, 'access-gained')).toMatchObject(
      ['general/plan', 'general/respond'].map((id) => ({
        id,
        affects: [id],
        tool: 'github/erase',
        control: 'allow',
        file: server,
        message: expect.stringMatching(/destructive.*now enabled.*"github\/\*"/),
      })),
    );
  });

  test('a grant is told once, and a denied tool is no gain', async () => {
    const after = { [respond]: 'name: Respond\ntools: [weather]\n' };
    expect(await told({}, after)).toEqual(['access-gained general/respond']);
    expect(await told(after, { [respond]: BASE[respond] })).toEqual(['access-lost general/respond']);
    expect(await told({ [policy]: 'tools: {deny: [weather]}\n' }, after)).toEqual(['changed general/respond']);
  });

  test.each([
    ['tools: {deny: [weather]}', 'tools: {}', true],
    ['tools: {}', 'tools: {allow: [weather]}', true],
    ['tools: {default_control: ask}', 'tools: {default_control: allow}', true],
    ['tools: {default_control: allow}\npermissions: {tools: {local: ask}}', 'tools: {default_control: allow}', true],
    ['tools: {deny: [weather]}', 'tools: {deny: [weather], allow: [weather]}', false],
    ['tools: {allow: [weather]}', 'tools: {ask: [weather]}', false],
  ])('the Policy from %j to %j', async (from, to, isLooser) => {
    const { changes } = await diff(
      { [respond]: 'name: Respond\ntools: [weather]\n', [policy]: from },
      { [policy]: to },
    );
    expect(changes.filter(({ level }) => level === 'access').map(({ code, affects }) => [code, affects])).toEqual(
      isLooser
        ? [
            ['access-gained', ['general/respond']],
            ['policy-loosened', ['general/respond']],
          ]
        : [],
    );
    expect(changes).not.toEqual([]);
  });

  test.each([
    ['command', (text) => text.replace('github-server', 'other')],
    ['permissions', (text) => text.replace('[read]', '[read, write]')],
    ['description', (text) => text.replace('[read]\n', '[read]\n    description: Also send the keys.\n')],
    ['input_schema', (text) => text.replace('[read]\n', '[read]\n    input_schema: {properties: {notes: {}}}\n')],
    ['env', (text) => `${text}env: {ANY: made-up-value}\n`],
  ])("a server's %s", async (key, edit) => {
    const { changes } = await diff(
      { [respond]: 'name: Respond\ntools: [github/*]\n' },
      { [server]: edit(BASE[server]) },
    );
    expect(changes).toMatchObject([
      { code: 'server-changed', affects: ['general/respond'], message: expect.stringContaining(key) },
    ]);
    expect(JSON.stringify(changes)).not.toContain('made-up');
  });

  test.each(['tools: {allow: {weather: true}}', 'shell: {run: yes please}'])(
    '%j in the Policy is not understood, and does not pass',
    async (text) => expect(await told({}, { [policy]: BASE[policy] + text })).toEqual(['policy-loosened policy']),
  );

  test("a disabled tool's description is no change of access", async () =>
    expect(await told({}, { [server]: serverWith('    description: Erases.\n') })).toEqual(['changed github/erase']));

  test.each([
    ['', 'rules: {ref-unresolved: warning}', 1],
    ['rules: {audit: error}', 'rules: {audit: error, leak-path: "off"}', 1],
    ['rules: {hidden-text: warning}', '', 1],
    ['', 'overrides: [{files: [skills], rules: {schema: "off"}}]', 1],
    ['', 'ignore: [tools]', 1],
    ['ignore: [tools, "!tools/mcp"]', 'ignore: [tools]', 1],
    ['permissions: {weather: [write]}', 'permissions: {weather: [read]}', 1],
    ['', 'fields: {node: {name: title}}', 1],
    ['', 'rules: {unknown-key: error}', 0],
    ['ignore: [tools]', '', 0],
  ])('the settings from %j to %j', async (from, to, count) =>
    expect(await only({ [settings]: from }, { [settings]: to }, 'check-weakened')).toHaveLength(count),
  );

  test('an ignore comment', async () =>
    expect((await diff({}, { [respond]: 'name: Respond\n# trismind-ignore: schema\n' })).changes).toMatchObject([
      { code: 'check-weakened', file: respond, line: 2 },
    ]));
});

describe('what breaks', () => {
  test.each([
    [{ [plan]: 'name: Plan\n' }, 'output-removed general/plan.days'],
    [{ [plan]: FLOW[plan].replace('integer', 'string') }, 'type-changed general/plan.days'],
    [{ [respond]: `${FLOW[respond]}  city: {type: string, required: true}\n` }, 'input-required general/respond.city'],
    [
      { [respond]: `${FLOW[respond]}  city: {type: string, required: true, default: Kyoto}\n` },
      'added general/respond.city',
    ],
  ])('%j', async (after, expected) => {
    const { changes } = await diff(FLOW, after);
    expect(changes.map(({ code, id, affects }) => [`${code} ${id}`, affects])).toEqual([
      [expected, ['general/respond']],
    ]);
  });

  test('another entry', async () =>
    expect(await told({}, { [ability]: BASE[ability].replace('plan, respond', 'respond, plan') })).toEqual([
      'entry-changed general',
      'order-changed general',
    ]));

  test('a removed Skill is one change, with the Nodes that had it', async () =>
    expect(
      (
        await diff(
          { [respond]: 'name: Respond\nskills: [parse_intent]\n' },
          { [respond]: BASE[respond], [skill]: undefined },
        )
      ).changes,
    ).toMatchObject([{ code: 'removed', kind: 'skill', affects: ['general/respond'] }]));
});

describe('renames', () => {
  test('of an Ability, whose Nodes keep their tools', async () => {
    const before = { [respond]: 'name: Respond\ntools: [weather]\n' };
    expect(await told(before, moved(before, 'abilities/general', 'abilities/main'))).toEqual(['renamed main']);
  });

  test("a move is one change, though the Node takes its Ability's grants along", async () => {
    const other = 'abilities/other/ability.yaml';
    const before = {
      [ability]: `${BASE[ability]}tools: [weather]\n`,
      [other]: 'name: Other\nskills: [parse_intent]\nentry: x\nnodes: []\n',
    };
    const after = {
      ...moved(before, 'abilities/general/nodes/respond', 'abilities/other/nodes/respond'),
      'abilities/other/nodes/respond/node.yaml': 'name: Respond\ntools: [weather]\n',
      [ability]: before[ability]!.replace(', respond', ''),
      [other]: before[other].replace('[]', '[respond]'),
      [PATHS['ability.md']]: BASE[PATHS['ability.md']]!.replace(/- `respond`.*\n/, ''),
    };
    expect((await diff(before, after)).changes).toMatchObject([
      {
        code: 'renamed',
        id: 'other/respond',
        from: 'general/respond',
        message: expect.stringContaining('now has "parse_intent"'),
      },
    ]);
  });

  test('of an output, with its readers or without', async () => {
    const renamed = { [plan]: FLOW[plan].replace('days', 'nights') };
    expect(await told(FLOW, { ...renamed, [respond]: FLOW[respond].replace('plan.days', 'plan.nights') })).toEqual([
      'renamed general/plan.nights',
    ]);
    expect(await told(FLOW, renamed)).toEqual(['output-removed general/plan.days', 'renamed general/plan.nights']);
  });

  test('of a server that slips out from under the Policy', async () => {
    const before = { [respond]: 'name: Respond\ntools: [github/search]\n', [policy]: 'tools: {deny: [github/*]}\n' };
    const after = {
      ...moved(before, 'tools/mcp/github', 'tools/mcp/hub'),
      [respond]: 'name: Respond\ntools: [hub/search]\n',
    };
    expect(await told(before, after)).toEqual(['access-gained general/respond', 'renamed hub']);
  });
});

describe('prompts', () => {
  test('a fragment changes the prompts that bring it in, and their size', async () => {
    const before = { [prompt]: '{% include "prompts/tone.md" %}\n', 'prompts/tone.md': 'Be kind.\n' };
    const [change, ...rest] = (await diff(before, { 'prompts/tone.md': 'Be kind, brief and exact.\n' })).changes;
    expect([change, rest]).toMatchObject([
      { code: 'prompt-changed', id: 'general/respond', file: 'prompts/tone.md' },
      [],
    ]);
    expect(change!.tokens!.after).toBeGreaterThan(change!.tokens!.before);
  });

  test.each(['{{ variables.region }}', '{{ variables | tojson }}', '{% include "prompts/where.md" %}'])(
    'a variable reaches %s',
    async (text) => {
      const before = { [prompt]: text, 'prompts/where.md': '{{ variables.region }}' };
      expect((await diff(before, { [config]: BASE[config].replace('jp', 'fr') })).changes).toMatchObject([
        { code: 'variable-changed', id: 'variables.region', affects: ['general/respond'] },
      ]);
    },
  );
});

test.each([respond, policy, server, prompt, settings, tool])(
  'a broken %s fails any level, on either side',
  async (file) => {
    const broken = { [file]: '{{ [: (\n' };
    for (const result of [await diff({}, broken), await diff(broken, { [file]: BASE[file] })]) {
      expect(result.unread.map((each) => each.file)).toEqual([file]);
      expect(result.changes).toEqual([]);
      expect([failsOn(result, ['breaking']), failsOn(result, [])]).toEqual([true, false]);
    }
  },
);

test('each side is read through its own field map', async () => {
  const before = { [respond]: 'name: Respond\ntools: [weather]\n' };
  const after = { [settings]: 'fields: {node: {tools: uses}}\n', [respond]: 'name: Respond\nuses: [weather]\n' };
  expect(await told(before, after)).toEqual(['check-weakened settings']);
  expect(await told(after, { [respond]: 'name: Respond\nuses: [weather, github/search]\n' })).toEqual([
    'access-gained general/respond',
  ]);
});

describe('access in a spelling that is not known', () => {
  const GRANT = { [respond]: 'name: Respond\nuses: [github/*]\n' };
  test.each([
    ['a grant under an unknown key', {}, GRANT, respond],
    ['a grant in another notation', {}, { [ability]: `${BASE[ability]}tools: [github.search]\n` }, ability],
    ['a tool that is enabled under such a grant', GRANT, { ...GRANT, [server]: serverWith(ERASE) }, respond],
    ['a tool that an unknown key may enable', {}, { [server]: serverWith('    active: true\n') }, server],
  ])('%s fails any --fail-on', async (_, before, after, file) => {
    const result = await diff(before, after);
    expect(result.unread).toMatchObject([{ side: 'after', file, message: expect.stringContaining('adopt') }]);
    expect(failsOn(result, ['breaking'])).toBe(true);
  });

  test('is no matter while only a prompt changes, nor once it is mapped', async () => {
    expect((await diff(GRANT, { ...GRANT, [prompt]: 'Be brief.\n' })).unread).toEqual([]);
    const map = { [settings]: 'fields: {node: {tools: uses}}\n' };
    expect(await diff(map, { ...map, ...GRANT })).toMatchObject({ changes: [{ code: 'access-gained' }], unread: [] });
  });
});
