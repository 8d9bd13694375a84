import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SCHEMA_KINDS } from '../../server/engine/base/kinds.ts';
import { writeFiles } from '../support/scratch.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'trismind-install-')));
const repository = join(scratch, 'repository');
const gitUrl = `git+${pathToFileURL(repository).href}`;

// `npm run` points these at the checkout, where nothing may be installed.
const env = Object.fromEntries(
  Object.entries({
    ...process.env,
    XDG_STATE_HOME: join(scratch, 'state'),
    XDG_CACHE_HOME: join(scratch, 'cache'),
  }).filter(([name]) => !/^(npm_config_(local_|global_)?prefix|npm_package_.*|GIT_.*)$/i.test(name)),
);

const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
// Through a shell, because on Windows npm and the installed command are .cmd files.
const run = (cwd: string, command: string, extra = {}) =>
  execSync(command, { cwd, env: { ...env, ...extra }, encoding: 'utf8', stdio: 'pipe' });

function folder(name: string) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

// A repository of the files as they are now, so that the test covers what is not committed yet.
beforeAll(() => {
  const files = git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((path) => path !== '' && existsSync(join(CHECKOUT, path)))) {
    cpSync(join(CHECKOUT, file), join(repository, file));
  }
  git(repository, 'init', '--quiet');
  git(repository, 'add', '--all');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  git(repository, ...identity, 'commit', '--quiet', '--no-verify', '--message', 'Snapshot');
});

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

function expectWorking(bin: string, modules: string, cwd: string) {
  const cli = (args: string) => run(cwd, `"${join(bin, 'trismind-lsp')}" ${args}`, { TRISMIND_LANG: 'en' });
  cli('init agent --example');
  expect(cli('-C agent validate --strict')).toContain('status successful');

  // Only the Python parser can find this, so its wasm files were packed too.
  writeFiles(cwd, { 'agent/skills/shelf-card/scripts/check_length.py': 'if True:\nprint(1)\n' });
  expect(() => cli('-C agent validate --format text')).toThrow(
    expect.objectContaining({ status: 1, stdout: expect.stringContaining('[script-syntax]') }),
  );

  const require = createRequire(join(modules, '..', 'user.js'));
  for (const kind of SCHEMA_KINDS) {
    const path = require.resolve(`trismind-lsp/schemas/${kind}.schema.json`);
    expect(path.startsWith(modules)).toBe(true);
    expect(JSON.parse(readFileSync(path, 'utf8')).$schema).toContain('draft-07');
  }
}

test('a packed tarball, installed globally', () => {
  const cwd = folder('tarball');
  run(cwd, `npm pack "${gitUrl}"`);
  const [tarball] = readdirSync(cwd);
  const prefix = join(cwd, 'prefix');
  run(cwd, `npm install --global --offline --prefix "${prefix}" ./${tarball}`);
  if (process.platform === 'win32') expectWorking(prefix, join(prefix, 'node_modules'), cwd);
  else expectWorking(join(prefix, 'bin'), join(prefix, 'lib', 'node_modules'), cwd);
});

test('a git URL, installed as a dependency', () => {
  const cwd = folder('git');
  writeFiles(cwd, { 'package.json': '{ "private": true }\n' });
  run(cwd, `npm install --no-audit --no-fund "${gitUrl}"`);
  expectWorking(join(cwd, 'node_modules', '.bin'), join(cwd, 'node_modules'), cwd);

  // With no other package beside it, not even Node's types.
  cpSync(join(CHECKOUT, 'test/install/consumer.mts'), join(cwd, 'consumer.mts'));
  run(cwd, `"${join(CHECKOUT, 'node_modules/.bin/tsc')}" --strict --module nodenext --target es2022 consumer.mts`);
  expect(JSON.parse(run(cwd, 'node consumer.mjs'))).toEqual({
    codes: ['script-syntax'],
    skills: expect.arrayContaining(['shelf-card']),
    moved: [{ from: 'skills/shelf-card', to: 'skills/card' }],
    refusal: 'not-found',
  });
});
