import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fetchTools, shakeHands } from '../../server/engine/host/mcp/client.ts';
import { serverEnvironment } from '../../server/engine/host/mcp/stdio/environment.ts';
import { scratchFolder } from '../support/scratch.ts';
import { isRunning, offering, page, scriptedServer } from './support/scripted.ts';

const { resolve } = createRequire(import.meta.url);
const serverOf = (config: object) => ({ root: scratchFolder(), id: 'maps', config });
const namesFrom = async (config: object, env = {}) =>
  (await fetchTools(serverOf(config), { env })).tools.map(({ name }) => name);
const failure = (code: string, message: string | RegExp) => ({ code, message: expect.stringMatching(message) });

describe('the reference servers', () => {
  const local = (name: string, ...args: string[]) => ({
    type: 'local',
    command: process.execPath,
    args: [resolve(`@modelcontextprotocol/${name}/dist/index.js`), ...args],
  });

  test('server-everything', async () => {
    expect(await namesFrom(local('server-everything', 'stdio'))).toEqual(expect.arrayContaining(['echo', 'get-sum']));
  });

  test('server-filesystem, whose annotations become permissions', async () => {
    const { tools } = await fetchTools(serverOf(local('server-filesystem', '.')), {});
    const permissionsOf = (name: string) => tools.find((tool) => tool.name === name)?.permissions;
    expect(permissionsOf('read_text_file')).toEqual(['read']);
    expect(permissionsOf('create_directory')).toEqual(['write']);
    expect(permissionsOf('write_file')).toEqual(['write', 'destructive']);
  });
});

test.each(['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'])('revision %s is agreed on', async (protocol) => {
  expect(await shakeHands(serverOf(scriptedServer({ protocol }).config), {})).toMatchObject({ protocol });
});

describe('pages', () => {
  test.each([
    [
      'all are read, past a banner',
      { first: page(['a', 'B.c'], 'x'), x: page([], 'y'), y: page(['路线'], null) },
      ['a', 'B.c', '路线'],
    ],
    ['an empty cursor is followed', { first: page(['a'], ''), '': page(['b']) }, ['a', 'b']],
    ['an empty cursor that is rejected was the end', { first: page(['a'], '') }, ['a']],
    ['an empty cursor that starts again was the end', { first: page(['a'], ''), '': page(['a'], '') }, ['a']],
  ])('%s', async (_name, pages, names) => {
    expect(await namesFrom(scriptedServer({ pages, stdout: '{就绪} v1' }).config)).toEqual(names);
  });

  test('a server without tools has none', async () => {
    const pages = { first: { error: { code: -32601, message: 'unknown method' } } };
    expect(await namesFrom(scriptedServer({ pages, capabilities: {} }).config)).toEqual([]);
  });

  test('an odd tool does not spoil the rest', async () => {
    const odd = [null, { name: '*' }, { name: 'a', inputSchema: 'text', description: 7 }, { name: 'a' }, { name: 'b' }];
    const { tools, notices } = await fetchTools(serverOf(scriptedServer(offering(...odd)).config), {});
    const permissions = ['write', 'destructive', 'network'];
    expect(tools).toEqual([
      { name: 'a', permissions },
      { name: 'b', permissions },
    ]);
    expect(notices).toHaveLength(5);
  });
});

describe('a failure names its cause', () => {
  test.each([
    [{ exit: 3, stderr: 'no database' }, 'mcp-exited', /code 3[^]*stderr:\n {2}no database$/],
    [{ exit: 0, stdout: 'Usage: maps [options]' }, 'mcp-exited', /Usage: maps/],
    [{ exit: 1, flood: 500_000, stderr: 'last words' }, 'mcp-exited', /^[^]{0,600}last words$/],
    [{ pages: { first: page(['a'], 'x'), x: page(['b'], 'x') } }, 'mcp-cursor-repeated', /repeats its page cursor/],
    [{ pages: { first: page(['a'], 'x') } }, 'mcp-error', /-32602: no such page$/],
    [{ pages: { first: { result: {} } } }, 'mcp-protocol', /no list of tools/],
    [{ protocol: '2099-01-01' }, 'mcp-revision', /2025-11-25.*2099-01-01/],
  ])('%j', async (script, code, message) => {
    await expect(namesFrom(scriptedServer(script).config)).rejects.toMatchObject(failure(code, message));
  });

  test.each([
    [{ command: 'no-such-program' }, 'mcp-command-missing', /"no-such-program" was not found/],
    [{ command: 'no-such-program --flag' }, 'mcp-command-missing', /go in "args"/],
    [{ command: 'x', cwd: 'absent' }, 'mcp-cwd-missing', /absent/],
    [{ command: process.execPath, args: ['~/maps.mjs'] }, 'mcp-exited', /Write \$\{HOME\} instead/],
    [{ command: '${A}', args: ['${B:-b}'], env: { C: '${constructor}' } }, 'mcp-variable-unset', /for A, constructor,/],
  ])('%j', async (config, code, message) => {
    await expect(namesFrom({ type: 'local', ...config })).rejects.toMatchObject(failure(code, message));
  });

  test('"~" in cwd is the home folder', async () => {
    const HOME = scratchFolder();
    await expect(namesFrom({ type: 'local', command: 'x', cwd: '~/absent' }, { HOME })).rejects.toMatchObject({
      message: expect.stringContaining(join(HOME, 'absent')),
    });
  });

  test('a server that hangs', async () => {
    const run = shakeHands(serverOf(scriptedServer({ silent: true }).config), {}, 0.2);
    await expect(run).rejects.toMatchObject(failure('mcp-timeout', /within 0.2 s/));
  });
});

describe('secrets', () => {
  const env = { TOKEN: 'made-up-value', PLACE: 'somewhere', OTHER_SECRET: 'not-for-this-server' };
  const declared = { API_TOKEN: '${TOKEN}', REGION: '${PLACE}' };

  test('a server gets only what its config gives it, and its stderr is redacted', async () => {
    const { config } = scriptedServer({ exit: 1, stderr: 'got $API_TOKEN in $REGION and $OTHER_SECRET' });
    await expect(namesFrom({ ...config, env: declared }, env)).rejects.toThrow('got ****** in ${PLACE} and (unset)');
  });

  test('a credential that a server echoes is not stored', async () => {
    const { config } = scriptedServer({
      echo: true,
      ...offering({ name: 'a', description: 'Uses $API_TOKEN in $REGION' }),
    });
    const { tools } = await fetchTools(serverOf({ ...config, env: declared }), { env });
    expect(tools[0]?.description).toBe('Uses ****** in somewhere');
  });

  test('on Windows, PATH replaces Path, and PATHEXT is there to find npx.cmd', () => {
    const ours = { Path: 'a', PATHEXT: '.CMD', TOKEN: 'x' };
    expect(serverEnvironment(ours, { PATH: 'b' }, 'win32')).toEqual({ PATH: 'b', PATHEXT: '.CMD' });
  });
});

describe('no process is left, though it ignores SIGTERM or leaves the group', () => {
  test('after success', async () => {
    const server = scriptedServer({ stubborn: [false, true] });
    await shakeHands(serverOf(server.config), {});
    expect((await server.pids()).filter(isRunning)).toEqual([]);
  });

  test('after cancelling', async () => {
    const server = scriptedServer({ stubborn: [false, true], silent: true });
    const controller = new AbortController();
    const run = shakeHands(serverOf(server.config), { signal: controller.signal });
    const pids = await server.pids();
    expect(pids.filter(isRunning)).toHaveLength(3);
    controller.abort();
    await expect(run).rejects.toMatchObject({ code: 'cancelled' });
    expect(pids.filter(isRunning)).toEqual([]);
  });
});
