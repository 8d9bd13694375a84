import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CacheFile } from '../../server/engine/host/cache/cache-file.ts';
import { TraceCache } from '../../server/engine/host/cache/trace-cache.ts';
import { userCacheFolder } from '../../server/engine/host/user-folders.ts';
import { runCli, startCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder } from '../support/scratch.ts';
import { cachedProject } from './support.ts';

const USER = {
  [PATHS.plan]: 'name: Plan\nskills: [parse_intent]\ntools: [weather, github/search]\n',
  [PATHS.prompt]: '{{ variables.region }}\n',
};
const filesIn = (env) => readdirSync(userCacheFolder(env)).map((name) => join(userCacheFolder(env), name));
const tracesOf = ({ root, env }) => TraceCache.of(root, env)!.load().traces;

test('only what an edit can reach is parsed again', async () => {
  const { run, write } = cachedProject({ ...BASE, ...USER });
  expect((await run(true)).parsed).toContain(PATHS.tool);
  expect((await run(true)).parsed).toEqual([]);
  write({ [PATHS.config]: `${BASE[PATHS.config]}  season: spring\n` });
  expect((await run(true)).parsed).toEqual([PATHS.config]);
  write({ [PATHS.skill]: `${BASE[PATHS.skill]}More.\n`, 'report.json': '{}' });
  expect((await run(true)).parsed).toEqual([PATHS.skill]);
  write({ [PATHS.prompt]: 'Be brief, in {{ variables.region }}.\n' });
  expect((await run(true)).parsed.filter((path) => !path.startsWith('abilities/general/'))).toEqual([]);
});

test('a folder that git left behind is no resource, with the cache as without', async () => {
  const { run } = cachedProject({
    ...BASE,
    'abilities/general/nodes/old/__pycache__/a.pyc': 'x',
    'skills/old/.DS_Store': 'x',
  });
  const { result } = await run(false);
  expect((await run(true)).result).toEqual(result);
  expect((await run(true)).result).toEqual(result);
});

test('an edit that keeps the size and the time is seen', async () => {
  const { root, run, write } = cachedProject({ ...BASE, ...USER });
  utimesSync(join(root, PATHS.config), 1e9, 1e9);
  await run(true);
  write({ [PATHS.config]: BASE[PATHS.config].replace('region', 'regiom') });
  utimesSync(join(root, PATHS.config), 1e9, 1e9);
  expect((await run(true)).result.report.diagnostics).toMatchObject([{ file: PATHS.prompt }]);
});

test("it holds none of a user's text, and no hash of a file whose secret could be guessed", async () => {
  const project = cachedProject({
    ...BASE,
    [PATHS.config]: 'metadata:\n  name: helper\nvariables:\n  region: jp\n  password: made-up-1\n',
    [PATHS.plan]: 'name: Plan\nskills: [made-up-2]\ntools: [made-up-3, github/made-up-4]\n',
    [PATHS.prompt]: '{{ variables.region }} {% include "made-up-5" %}\n',
    [PATHS.system]: '{{ variables.made_up_6 }}\n',
    [PATHS['ability.md']]: `${BASE[PATHS['ability.md']]}\nLog in with \`made-up-7\`.\n`,
    [PATHS.skill]: `${BASE[PATHS.skill]}See \`references/made-up-8.md\`.\n`,
    [PATHS.tool]: `password = "made-up-9"\n${BASE[PATHS.tool]}`,
    'skills/parse_intent/scripts/token': 'made-up-10\n',
  });
  await project.run(true);
  const stored = JSON.stringify([...tracesOf(project)]);
  expect(stored).toContain('unit:ability/general');
  expect(stored).not.toMatch(/made.up/);
  const hashed = [...tracesOf(project).values()].flatMap(([, , inputs]) =>
    inputs.filter((_, at) => ['f', 't'].includes(inputs[at - 1])),
  );
  expect(hashed).toContain(PATHS.policy);
  for (const path of [
    PATHS.config,
    PATHS.tool,
    'skills/parse_intent/scripts/token',
    'trismind',
    'tools/local/weather',
    'skills/parse_intent',
  ])
    expect(hashed).not.toContain(path);
});

test.skipIf(process.platform === 'win32')('it is private', async () => {
  const { env, run } = cachedProject();
  await run(true);
  expect([userCacheFolder(env), ...filesIn(env)].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['empty', () => ''],
  ['changed', (bytes) => Buffer.from(bytes.toString('latin1').replace('"1,2', '"1,-2'), 'latin1')],
])('a cache that is %s is replaced', async (_, damage) => {
  const { env, run } = cachedProject();
  const first = await run(true);
  for (const file of filesIn(env)) writeFileSync(file, damage(readFileSync(file)));
  expect(await run(true)).toEqual(first);
  expect((await run(true)).parsed).toEqual([]);
});

test('a cache that cannot be written, or would lie in the project, is not kept', () => {
  const { root, scratch } = cachedProject();
  writeFileSync(join(scratch, 'file'), '');
  const fresh = runCli(root, 'validate --no-cache');
  for (const XDG_CACHE_HOME of [join(scratch, 'file'), join(root, '.cache/deeper')])
    expect(runCli(root, 'validate', { env: { XDG_CACHE_HOME } })).toMatchObject({
      status: 0,
      stdout: fresh.stdout,
      stderr: '',
    });
  expect(existsSync(join(root, '.cache'))).toBe(false);
});

test('--no-cache and TRISMIND_CACHE=off keep nothing', () => {
  const { root, env } = cachedProject();
  for (const line of [
    'validate --no-cache',
    '--no-cache skill validate',
    'skill rename parse_intent x --dry-run --no-cache',
  ])
    expect(runCli(root, line, { env }).status).toBe(0);
  expect(runCli(root, 'validate', { env: { ...env, TRISMIND_CACHE: 'off' } }).status).toBe(0);
  expect(existsSync(env.XDG_CACHE_HOME)).toBe(false);
});

test.each(['validate', 'skill rename parse_intent x --dry-run', 'agent-hook claude'])('"%s" keeps traces', (line) => {
  const { root, env } = cachedProject();
  expect(runCli(root, line, { env, input: '{}' }).status).toBe(0);
  expect(filesIn(env).some((file) => readFileSync(file).includes('unit:ability/general'))).toBe(true);
});

test('runs at the same time agree, and leave no draft', async () => {
  const { root, env } = cachedProject();
  const runs = await Promise.all(Array.from({ length: 4 }, () => startCli(root, 'validate', { env }).finished));
  const { stdout } = runCli(root, 'validate', { env });
  for (const run of runs) expect(run).toMatchObject({ status: 0, stdout });
  expect(filesIn(env).filter((file) => /\.\d+\.\w+$/.test(file))).toEqual([]);
});

test("the oldest of its files go, and nobody else's", () => {
  const env = { XDG_CACHE_HOME: scratchFolder() };
  mkdirSync(userCacheFolder(env), { recursive: true });
  writeFileSync(join(userCacheFolder(env), 'notes'), '');
  const files = Array.from({ length: 206 }, (_, n) => new CacheFile([String(n)], env));
  for (const [n, file] of files.entries()) {
    file.write(Buffer.from('x'));
    utimesSync(file.path, 1e9 + n, 1e9 + n);
  }
  expect(files.map((file) => file.read() !== undefined)).toEqual(files.map((_, n) => n >= 6));
  expect(filesIn(env)).toHaveLength(201);
});

test.each([
  ['linux', { HOME: '/home/me', XDG_CACHE_HOME: 'relative' }, '/home/me/.cache/trismind-lsp'],
  ['darwin', { HOME: '/Users/me' }, '/Users/me/Library/Caches/trismind-lsp'],
  ['win32', { LOCALAPPDATA: 'C:\\Local' }, 'C:\\Local\\trismind-lsp\\cache'],
] as const)('its folder on %s', (platform, env, folder) => expect(userCacheFolder(env, platform)).toBe(folder));
