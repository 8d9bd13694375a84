import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { type ParseError, parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { Draft } from '../../server/engine/integrations/sync/draft.ts';
import { JsonFile } from '../../server/engine/integrations/sync/json-file.ts';
import { PLATFORM_NAMES } from '../../server/engine/integrations/sync/names.ts';
import { projectOf } from '../support/fixture.ts';
import { projectWith } from './support.ts';

const SERVER = { command: 'trismind-lsp', args: ['agent-server'] };

test('platforms are remembered, so each lost file is drift and comes back', async () => {
  const project = projectWith();
  const { created, notices } = await project.sync([...PLATFORM_NAMES], true);
  const files = project.files();
  expect(notices.map(({ code }) => code)).toEqual(['hook-needs-trust', 'servers-disabled', 'hook-needs-trust']);
  expect(await project.drift()).toEqual([]);
  const settings = created.filter((file) => file !== 'AGENTS.md');
  expect(settings).toHaveLength(18);
  for (const file of settings) rmSync(join(project.root, file));
  expect(await project.drift()).toEqual(settings);
  await project.sync();
  expect(project.files()).toEqual(files);
});

test('hooks go only to the platforms that they were asked for', async () => {
  const project = projectWith();
  await expect(project.sync([], true)).rejects.toMatchObject({ code: 'platform-required' });
  await project.sync(['cursor']);
  expect(await project.sync(['codex'], true)).toMatchObject({ platforms: ['codex', 'cursor'], hooks: ['codex'] });
  expect((await project.sync([], true)).created).toEqual(['.cursor/hooks.json']);
});

test('comments and layout stay', async () => {
  const file = '.gemini/settings.json';
  const head = '\uFEFF{\r\n\t"context": {"fileName": "TEAM.md"},\r\n\t"mcpServers": {\r\n\t\t"a": {"command":"a"}';
  const project = projectWith({ [file]: `${head} // ours\r\n\t}\r\n}` });
  await project.sync(['gemini']);
  expect(project.read(file)).toBe(
    `${head.replace('"TEAM.md"', '["TEAM.md", "AGENTS.md"]')}, // ours\r\n\t\t"trismind": {\r\n` +
      '\t\t\t"command": "trismind-lsp",\r\n\t\t\t"args": ["agent-server"]\r\n\t\t}\r\n\t}\r\n}',
  );
});

test('an addition only inserts, whatever the layout', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, "b" }\n', '/* ] \n , */', '\n  // c\n');
  const tokens = fc.constantFrom(
    '',
    '{|}',
    '{|"a"|:|[|]|}',
    '{|"b"|:|{|}|,|"a"|:|[|1|,|]|,|}',
    '{|"a":0|,|"a":[|{}|]|}',
  );
  const project = projectOf({});
  fc.assert(
    fc.property(tokens, fc.infiniteStream(gap), (list, gaps) => {
      const before = `|${list}|`.replaceAll('|', () => gaps.next().value);
      const draft = new Draft(project);
      draft.write('x.json', before);
      new JsonFile(draft, 'x.json').append(['a'], { n: ['x'] });
      new JsonFile(draft, 'x.json').setDefault(['b', 'c'], true);
      const after = draft.read('x.json');
      const errors: ParseError[] = [];
      const a = [...(parse(before)?.a ?? []), { n: ['x'] }];
      expect([parse(after, errors, { allowTrailingComma: true }), errors]).toEqual([{ a, b: { c: true } }, []]);
      let kept = 0;
      for (const character of after) if (character === before[kept]) kept++;
      expect(kept).toBe(before.length);
    }),
  );
});

test("the user's changes to our entries survive", async () => {
  const entry = { type: 'stdio', command: 'npx', args: ['trismind-lsp', 'agent-server', '--read-only'], env: {} };
  const files = {
    '.mcp.json': JSON.stringify({ mcpServers: { trismind: entry } }),
    '.claude/settings.json': '{"hooks":{"PostToolUse":[{"hooks":[{"command":"npx trismind-lsp agent-hook claude"}]}]}}',
    '.cursor/mcp.json': '{"mcpServers":{"trismind":{"command":"./serve.sh"}}}',
    '.codex/config.toml': '[mcp_servers.trismind]\ncommand = "/opt/t"\nargs = ["agent-server"]\n',
  };
  const project = projectWith(files);
  const { notices } = await project.sync(['claude', 'cursor', 'codex'], true);
  expect(project.files()).toMatchObject(files);
  expect(notices).toMatchObject([{ code: 'hook-needs-trust' }, { code: 'entry-kept', file: '.cursor/mcp.json' }]);
});

test("pi's own YAML server is switched off once", async () => {
  const project = projectWith({ '.pi/lsp.json': '{"disabled":["go"],"servers":[{"name":"x","command":"x"}]}' });
  await project.sync(['pi']);
  const { disabled, servers } = JSON.parse(project.read('.pi/lsp.json'));
  expect(disabled).toEqual(['go', 'yaml']);
  expect(servers).toMatchObject([
    { name: 'x' },
    { name: 'trismind', initializationOptions: { pullDiagnostics: true } },
  ]);
  project.write({ '.pi/lsp.json': JSON.stringify({ servers }) });
  expect(await project.drift()).toEqual([]);
});

test("opencode's file with comments is used if it exists, and a switch is left alone", async () => {
  const project = projectWith({ 'opencode.jsonc': '{ "lsp": false } // off' });
  expect(await project.sync(['opencode'])).toMatchObject({
    created: ['AGENTS.md'],
    notices: [{ code: 'setting-kept' }],
  });
  expect(parse(project.read('opencode.jsonc'))).toMatchObject({ lsp: false, mcp: { trismind: { type: 'local' } } });
});

test.each([
  '# mine\nmodel = "x" # no last newline',
  '[mcp_servers.other]\ncommand = "o"\n[profiles.a]\nnote = """\n[mcp_servers.trismind]\n"""\n',
  'mcp_servers.other.command = "o"\nsince = 2024-01-01\n',
  'mcp_servers = { other = { command = "o" } } # mine\n',
  'mcp_servers = {}\n',
])('TOML keeps %j', async (text) => {
  const project = projectWith({ '.codex/config.toml': text });
  await project.sync(['codex']);
  const [before, after] = [parseToml(text), project.read('.codex/config.toml')];
  expect(parseToml(after)).toEqual({ ...before, mcp_servers: { ...(before.mcp_servers as object), trismind: SERVER } });
  expect(after.replace(/\n+\[mcp_servers.trismind]\ncommand.*| trismind = \{.*?\}[ ,]/s, '').trim()).toBe(text.trim());
});

test.each([
  ['.mcp.json', '{ "key": "hunter2" '],
  ['.mcp.json', '[]'],
  ['.mcp.json', '{ "mcpServers": [] }'],
  ['.claude/settings.json', '{ "hooks": { "PostToolUse": {} } }'],
  ['.codex/config.toml', 'key = "hunter2'],
  ['.codex/config.toml', 'mcp_servers = 3'],
  ['.codex/config.toml', '[[mcp_servers]]\n'],
])('%s holding %j is refused by name', async (file, text) => {
  const project = projectWith({ [file]: text });
  const before = project.files();
  const error = await project.sync(['claude', 'codex'], true).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'settings-invalid', message: expect.stringContaining(file) });
  expect(error.message).not.toContain('hunter2');
  expect(project.files()).toEqual(before);
});

test("the diff shows no other server's secret", async () => {
  const env = { GITHUB_TOKEN: 'hunter2', DB_PASSWORD: 'hunter3', PAT: 'hunter4' };
  const project = projectWith({
    '.mcp.json': JSON.stringify({ mcpServers: { a: { args: ['--token', 'hunter5'], env } } }),
    '.cursor/mcp.json': JSON.stringify({ mcpServers: { a: { headers: { 'X-Auth': 'hunter6' } } } }, null, 2),
    '.codex/config.toml': '[mcp_servers.a.env]\nPAT = "hunter7"\n',
  });
  const { diff } = await project.sync(['claude', 'cursor', 'codex']);
  expect(diff).toContain('+[mcp_servers.trismind]');
  expect(diff.match(/hunter\d/g)).toBeNull();
});
