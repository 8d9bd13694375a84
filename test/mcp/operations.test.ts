import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { plainSpelling } from '../../server/engine/model/spelling.ts';
import { View } from '../../server/engine/model/view.ts';
import { bundledSchema } from '../../server/engine/schema/bundled.ts';
import { toData } from '../../server/engine/syntax/yaml/navigate.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';
import { applyEdits } from '../../server/engine/base/text.ts';
import { connectionStateOf } from '../../server/engine/host/mcp/connection-state.ts';
import { userStateFolder } from '../../server/engine/host/user-folders.ts';
import { readOfferedTools } from '../../server/engine/refactor/mcp/tools.ts';
import { openProject } from '../../server/engine/host/open.ts';
import {
  addMcpServer,
  connectMcp,
  discoverMcp,
  disableMcpTools,
  enableMcpTools,
} from '../../server/engine/operations/mcp.ts';
import { planToolList } from '../../server/engine/refactor/mcp/discover.ts';
import { testEnvironment } from './support/loopback.ts';
import { projectWith, using } from './support/project.ts';
import { offering, page, scriptedServer } from './support/scripted.ts';

const readOnly = { readOnlyHint: true, openWorldHint: false };
const codesOf = ({ notices }: { notices: readonly { code: string }[] }) => notices.map(({ code }) => code);

describe('discover', () => {
  test("merges the server's list into the user's", async () => {
    const { config } = scriptedServer(
      offering(
        { name: 'new.one', annotations: readOnly },
        { name: 'changed', description: 'After.', inputSchema: { type: 'object', required: ['city'] } },
        { name: 'same', description: 'Same.' },
      ),
    );
    const listing = (changed: string, last: string) => `${stringify(config)}tools:
  # We rely on this one.
  - { name: same, description: Same., enabled: true, permissions: [read] }
  - name: changed
    enabled: true # reviewed
    permissions: [read]
${changed}${last}`;
    const project = projectWith(
      {
        maps: listing(
          "    description: 'Before.'\n    input_schema:\n      type: object # always\n",
          '  - { name: gone, enabled: true, permissions: [read] }\n',
        ),
      },
      using('maps/gone'),
    );
    const result = await project.run(discoverMcp, { id: 'maps' });
    expect(project.text('maps')).toBe(
      listing(
        "    description: 'After.'\n    input_schema:\n      type: object # always\n      required:\n        - city\n",
        '  - name: new.one\n    enabled: false\n    permissions:\n      - read\n',
      ),
    );
    expect(result.tools).toEqual({ found: 3, added: 1, updated: 1, removed: 1, disabled: 1 });
    expect(codesOf(result)).toEqual(['mcp-tool-changed', 'mcp-tool-removed', 'ref-unresolved']);
  });

  test('keeps awkward names and values exactly, and a second run changes no byte', async () => {
    const inputSchema = JSON.parse(
      '{"properties":{"__proto__":{"default":null},"<<":{"const":1e21},"on":{"enum":["no","1.0",{}]}}}',
    );
    const names = ['no', '1.0', 'a/b', 'constructor', ' 路线: #1 ', 'A', 'a'];
    const tools = names.map((name) => ({ name, description: `${name}\r\n\t"quoted" \u2028`, inputSchema }));
    const server = scriptedServer(offering(...tools));
    const project = projectWith({ maps: server.config });
    await project.run(discoverMcp, { id: 'maps' });
    const written = project.text('maps');
    expect(project.data('maps').tools).toMatchObject(
      tools.map(({ name, description }) => ({ name, description, input_schema: inputSchema })),
    );
    server.follow(offering(...tools.toReversed()));
    expect(await project.run(discoverMcp, { id: 'maps' })).toMatchObject({ stale: false, updated: [] });
    expect(project.text('maps')).toBe(written);
  });

  test('whatever two lists a server gives in turn, the second is then up to date', () => {
    const schema = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }), { maxKeys: 3 });
    const tool = fc.record(
      { name: fc.constantFrom('a', 'b', 'c'), description: fc.string({ unit: 'binary' }), inputSchema: schema },
      { requiredKeys: ['name'] },
    );
    const list = fc.array(tool, { maxLength: 3 });
    const spelling = plainSpelling(bundledSchema('mcp'));
    const serverWith = (text: string) => {
      const view = new View<'mcp'>('config.yaml', spelling, {
        text,
        span: undefined,
        written: toData(parseYaml(text).root),
      });
      return { id: 'maps', path: view.file, text, view, config: {} };
    };
    const plan = (text: string, items: unknown[]) => planToolList(serverWith(text), readOfferedTools(items, String));
    const after = (text: string, items: unknown[]) => applyEdits(text, plan(text, items).change.edits[0]?.edits ?? []);
    fc.assert(
      fc.property(list, list, (first, second) => {
        expect(plan(after(after('type: local\r\n', first), second), second).details.stale).toBe(false);
      }),
    );
  });

  test('keeps the old list when a page fails', async () => {
    const { config } = scriptedServer({ pages: { first: page(['a'], 'lost') } });
    const project = projectWith({ maps: { ...config, tools: [{ name: 'old' }] } });
    const before = project.files();
    await expect(project.run(discoverMcp, { id: 'maps' })).rejects.toMatchObject({ code: 'mcp-error' });
    expect(project.files()).toEqual(before);
  });

  test('refuses when the connection fields change meanwhile', async () => {
    const { config } = scriptedServer(offering({ name: 'a' }));
    const project = projectWith({ maps: config });
    const onProgress = () => project.write('maps', { ...config, cwd: 'prompts' });
    await expect(project.run(discoverMcp, { id: 'maps' }, { onProgress })).rejects.toMatchObject({
      code: 'mcp-config-changed',
    });
  });

  test.each([
    ['mapz', 'type: local\ncommand: x\n', /Did you mean "maps"/],
    ['maps', 'type: [', /does not parse/],
    ['maps', 'type: local\n', /command/],
    ['maps', 'type: local\ncommand: x\nargs: 3\n', /args/],
  ])('starts nothing for %s with %j', async (id, text, message) => {
    await expect(projectWith({ maps: text }).run(discoverMcp, { id })).rejects.toThrow(message);
  });
});

describe('enable and disable', () => {
  const listing = (a: string, b = '') =>
    `type: local\ncommand: x\ntools:\n  - name: a\n    enabled: ${a} # why\n    permissions: [read]\n  - name: b\n    permissions: [write]\n${b}`;

  test('change one word, and list the references that are left in error', async () => {
    const project = projectWith({ maps: listing('true') }, using('maps/a'));
    expect(codesOf(await project.run(disableMcpTools, { id: 'maps', tools: ['a', 'maps/b'] }))).toEqual([
      'mcp-tool-disabled',
    ]);
    expect(project.text('maps')).toBe(listing('false'));
    await project.run(enableMcpTools, { id: 'maps', tools: ['*'] });
    expect(project.text('maps')).toBe(listing('true', '    enabled: true\n'));
  });

  test.each([
    ['A', /Did you mean "a"/],
    ['bare', /declares no permissions/],
  ])('are refused as a whole for %s', async (name, message) => {
    const text = listing('false', '  - name: bare\n');
    const project = projectWith({ maps: text });
    await expect(project.run(enableMcpTools, { id: 'maps', tools: ['b', name] })).rejects.toThrow(message);
    expect(project.text('maps')).toBe(text);
  });
});

describe('add', () => {
  const remote = { type: 'remote', url: 'https://docs.example/mcp' };

  test.each([
    ['Docs', remote, 'id-invalid'],
    ['taken', remote, 'id-taken'],
    ['docs', [], 'mcp-config-invalid'],
    ['docs', { type: 'remote' }, 'mcp-config-invalid'],
    ['docs', { ...remote, url: 'http://docs.example' }, 'mcp-insecure-url'],
    ['docs', { ...remote, url: 'https://docs.example?token=made-up-value' }, 'mcp-secret'],
    ['docs', { ...remote, auth: { type: 'bearer', token: 'made-up-value' } }, 'mcp-secret'],
    ['docs', { ...remote, auth: { type: 'bearer', token_env: 'made-up-value' } }, 'mcp-secret'],
    ['docs', { type: 'local', command: 'x', args: ['--api-key', 'made-up-value'] }, 'mcp-secret'],
  ])('refuses %s as %j', async (id, config, code) => {
    const project = projectWith({ taken: remote });
    const before = project.files();
    const error = await project.run(addMcpServer, { id, config }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.not.stringContaining('made-up-value') });
    expect(project.files()).toEqual(before);
  });

  test('points out an unknown key, and what only looks like a secret', async () => {
    const config = { ...remote, url: `${remote.url}?key=abc`, header: {} };
    expect(codesOf(await projectWith().run(addMcpServer, { id: 'docs', config }))).toEqual([
      'unknown-key',
      'mcp-likely-secret',
    ]);
  });
});

test('connect does not show a literal secret in the command', async () => {
  const { config } = scriptedServer({});
  const { root } = projectWith({ maps: { ...config, args: [...config.args, '--password', 'made up value'] } });
  const { endpoint } = await connectMcp.run(openProject(root), { id: 'maps' }, { env: testEnvironment() });
  expect(endpoint).toMatch(/ --password \*+$/);
});

test('connection state is kept outside the project, for these fields, until a connect fails', async () => {
  const server = scriptedServer({});
  const project = projectWith({ maps: server.config });
  const [env, before] = [testEnvironment(), project.files()];
  const connect = async () => connectMcp.run(openProject(project.root), { id: 'maps' }, { env });
  const stateWith = (fields = {}) =>
    connectionStateOf(project.root, 'maps', { ...server.config, ...fields }, env).state;
  expect(stateWith()).toBe('not_connected');
  await connect();
  expect([stateWith({ description: 'Maps' }), stateWith({ cwd: 'other' })]).toEqual(['connected', 'not_connected']);
  expect(project.files()).toEqual(before);
  server.follow({ exit: 1 });
  await expect(connect()).rejects.toMatchObject({ code: 'mcp-exited' });
  expect(stateWith()).toBe('not_connected');
});

test.each([
  ['linux', { HOME: '/home/me', XDG_STATE_HOME: 'relative' }, '/home/me/.local/state/trismind-lsp'],
  ['darwin', { HOME: '/Users/me' }, '/Users/me/Library/Application Support/trismind-lsp'],
  ['darwin', { XDG_STATE_HOME: '/state' }, '/state/trismind-lsp'],
  ['win32', { LOCALAPPDATA: 'C:\\Local' }, 'C:\\Local\\trismind-lsp'],
] as const)('the state folder on %s with %j', (platform, env, folder) => {
  expect(userStateFolder(env, platform)).toBe(folder);
});
