import { describe, expect, test, vi } from 'vitest';
import { splitCommand } from '../../server/engine/base/split-command.ts';
import { shakeHands } from '../../server/engine/host/mcp/client.ts';
import { runCli, startCli } from '../support/cli.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { redirectOf, testEnvironment } from './support/loopback.ts';
import { browse, startProtectedServer } from './support/oauth-server.ts';
import { projectWith } from './support/project.ts';
import { isRunning, offering, scriptedServer } from './support/scripted.ts';

test('add, discover --check, discover and schema', () => {
  const inputSchema = {
    type: 'object',
    properties: { stops: { type: 'array', items: { type: 'string' }, description: '途经点' } },
    required: ['stops'],
  };
  const { config } = scriptedServer(offering({ name: 'route', inputSchema }));
  const { root, data } = projectWith();
  expect(runCli(root, ['mcp', 'add', 'maps', '--', config.command, ...config.args, '--json']).stdout).toMatch(
    /^✓ added MCP server maps\n {2}type {4}local\n/,
  );
  expect(runCli(root, 'mcp discover maps --check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('stale'),
  });
  expect(data('maps')).toEqual({ ...config, args: [...config.args, '--json'] });
  expect(runCli(root, 'mcp discover maps').stdout).toMatch(/^successfully discovered maps\nfound +1 tool\nadded +1/);
  expect(runCli(root, 'mcp discover maps --check').status).toBe(0);
  expect(runCli(root, 'mcp schema maps route').stdout).toMatch(/stops +string\[\] +yes +途经点/);
});

test.each([
  ['mcp add docs', 2],
  ['mcp add -- docs serve', 2],
  ['mcp add docs --env API_TOKEN=made-up-value -- serve', 1],
  ['mcp add docs -- API_KEY=made-up-value node x.js', 1],
  ['mcp add docs -- $env:API_KEY=made-up-value; node x.js', 1],
  ['mcp add docs -- MODE=fast', 2],
  ['mcp add docs --command serve extra', 2],
  ['mcp add docs --command "serve', 2],
  ['mcp add-json docs {"type":"local","command":"API_KEY=made-up-value","args":["node"]}', 1],
  ['mcp add-json docs {"type":"local","command":"MODE=fast"}', 1],
  ['mcp add-json docs {"token":made-up-value}', 1],
])('%s is refused', (line, status) => {
  const { root, files } = projectWith();
  const before = files();
  expect(runCli(root, line)).toMatchObject({ status, stderr: expect.not.stringContaining('made-up-value') });
  expect(files()).toEqual(before);
});

test('a command whose -- PowerShell dropped is refused with a form that works', () => {
  const { root, data } = projectWith();
  expect(runCli(root, 'mcp add files npx -y files-server')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--command'),
  });
  expect(runCli(root, 'mcp add files --dryrun').stderr).not.toContain('PowerShell');
  expect(runCli(root, ['mcp', 'add', 'files', '--command', "npx -y files-server '我的 文档'"]).status).toBe(0);
  expect(data('files')).toEqual({ type: 'local', command: 'npx', args: ['-y', 'files-server', '我的 文档'] });
});

test.each([
  [['add', 'db', '--env', 'A=1', '--', 'MODE=a b', 'API_KEY=${KEY}', 'node', 'x=1']],
  [['add', 'db', '--command', 'A=1 MODE="a b" API_KEY=${KEY} node x=1']],
  [['add', 'db', '--command', '$env:A=1; $env:MODE = "a b"; $Env:API_KEY="${KEY}" ; node x=1']],
  [['add', 'db', '--command', 'export A=1 && set "MODE=a b"& API_KEY=${KEY} node x=1']],
  [['add-json', 'db', '{"type":"local","command":"MODE=\'a b\' API_KEY=${KEY} node x=1","env":{"A":"1"}}']],
])('what is assigned before a command is its env: %j', (words) => {
  const { root, data } = projectWith();
  expect(runCli(root, ['mcp', ...words])).toMatchObject({ status: 0 });
  const env = { A: '1', MODE: 'a b', API_KEY: '${KEY}' };
  expect(data('db')).toEqual({ type: 'local', command: 'node', args: ['x=1'], env });
});

describe('at a terminal', () => {
  test('a secret that is assigned before the command becomes a variable', async () => {
    const { root, data } = projectWith();
    const terminal = openTerminal(root, 'mcp add db --cwd .');
    await terminal.waitFor('Command:');
    terminal.type('API_KEY=abc node x.js', KEYS.enter);
    expect(await terminal.exited).toBe(0);
    expect(data('db')).toMatchObject({ command: 'node', args: ['x.js'], env: { API_KEY: '${DB_API_KEY}' } });
  });

  test('a typed token is masked, and written as a variable of its own', async () => {
    const { root, data } = projectWith({ old: { type: 'local', command: '${DOCS_AUTHORIZATION}' } });
    const terminal = openTerminal(root, 'mcp add');
    const answers = [
      ['Server name', 'docs'],
      ['Select transport', KEYS.down + KEYS.down],
      ['URL:', 'https://docs.example/mcp'],
      ['Select authentication', ''],
      ['Token:', 'made-up-value'],
      ['empty to finish', ''],
    ];
    for (const [question, answer] of answers) {
      await terminal.waitFor(question!);
      terminal.type(answer!, KEYS.enter);
    }
    expect(await terminal.exited).toBe(0);
    expect(data('docs').headers).toEqual({ Authorization: 'Bearer ${DOCS_AUTHORIZATION_2}' });
    expect(terminal.screen()).toContain('${DOCS_AUTHORIZATION_2}');
    expect(terminal.raw()).not.toContain('made-up-value');
  });

  async function askedToPaste() {
    const { url } = await startProtectedServer();
    const terminal = openTerminal(projectWith({ docs: { type: 'remote', url } }).root, 'mcp connect docs', {
      env: testEnvironment(),
      columns: 500,
    });
    await terminal.waitFor('paste');
    return terminal;
  }

  test('Ctrl-C ends the wait for a login', async () => {
    const terminal = await askedToPaste();
    terminal.type(KEYS.ctrlC);
    await terminal.waitFor('Cancelled');
    expect(await terminal.exited).not.toBe(0);
  });

  test('over SSH, connect takes the pasted redirect', async () => {
    const terminal = await askedToPaste();
    terminal.type(await redirectOf(/https:\S+/.exec(terminal.screen())![0]), KEYS.enter);
    expect(await terminal.exited).toBe(0);
    expect(terminal.screen()).toMatch(/successfully connected docs\nstatus +connected/);
  });
});

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'] as const)(
  'no server outlives a %s',
  async (signal) => {
    const server = scriptedServer({ stubborn: [false], silent: true });
    const { child, finished } = startCli(projectWith({ maps: server.config }).root, 'mcp discover maps');
    const pids = await server.pids();
    child.kill(signal);
    await finished;
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 30_000);
  },
);

test('two processes spend a rotating refresh token once', async () => {
  const { url, mcp, grants, control, expireAccessTokens } = await startProtectedServer();
  const [config, env] = [{ type: 'remote', url }, testEnvironment()];
  const { root } = projectWith({ docs: config });
  await shakeHands({ root, id: 'docs', config }, { env, showLink: browse });
  expireAccessTokens();
  // The first refresh is held up until both have been turned away.
  const turnedAway = mcp.requests.length + 2;
  control.beforeToken = () => vi.waitUntil(() => mcp.requests.length >= turnedAway, 60_000);
  const results = await Promise.all([1, 2].map(() => startCli(root, 'mcp connect docs', { env }).finished));
  expect(results.map(({ status }) => status)).toEqual([0, 0]);
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
});

test.each([
  [`npx -y "a b" '' C:\\tools\\x.exe`, ['npx', '-y', 'a b', '', 'C:\\tools\\x.exe']],
  [`x --json='{"a": 1}'`, ['x', '--json={"a": 1}']],
  ['x "open', undefined],
])('a typed command is split: %s', (line, words) => {
  expect(splitCommand(line)).toEqual(words);
});
