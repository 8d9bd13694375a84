import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

function onDisk(files) {
  const root = scratchFolder();
  writeFiles(root, files);
  return root;
}

test.each([
  'type: local\ncommand: nosuch --api-key=SECRET1 postgres://u:12/SECRET2@h/db',
  'type: remote\nurl: https://localhost/mcp\nauth: {type: bearer, token_env: ghp_SECRET0123456789abcdef}',
  'type: local\ncommand: nosuch\nenv: {GITHUB_PAT: SECRET1}\nargs: [-H, "X-Auth-Key: SECRET2", "https://h/?token=a\'SECRET3"]',
])('no command prints a secret of %j', (config) => {
  const root = onDisk({ ...BASE, [PATHS.server]: `${config}\ntools: []\n` });
  for (const command of ['mcp discover github', 'mcp list', 'validate', 'mcp delete github --dry-run']) {
    const { stdout, stderr } = runCli(root, command);
    expect(stdout + stderr).toContain('github');
    expect(stdout + stderr).not.toContain('SECRET');
  }
});

test("a project's text is no command to a CI runner", () => {
  const root = onDisk({
    ...BASE,
    [PATHS.respond]: 'name: R\nskills: ["##[error]a", "##vso[task.complete]"]\n',
    [PATHS.system]: ' ::add-mask::a\n',
  });
  for (const command of ['validate', 'validate --json', 'validate --format github', 'context general --inline']) {
    expect(runCli(root, command).stdout).toMatch(/\\u00(?:23|3a)/);
    expect(runCli(root, command).stdout).not.toMatch(/##(?:vso)?\[|^\s*::(?!error file=)/m);
  }
  expect(runCli(root, 'validate --json').json().diagnostics[0].message).toContain('##[error]');
});

test.skipIf(process.platform === 'win32')('a program is looked up in the project only if its config says so', () => {
  const server = (more) => `type: local\ncommand: planted\n${more}tools: []\n`;
  const codeWith = (more) => {
    const root = onDisk({ ...BASE, [PATHS.server]: server(more), planted: '#!/bin/sh\n' });
    chmodSync(join(root, 'planted'), 0o755);
    const env = { PATH: ['.', '', process.env.PATH].join(delimiter) };
    return runCli(root, 'mcp discover github --json', { env }).json().error.code;
  };
  expect(codeWith('')).toBe('mcp-command-missing');
  expect(codeWith('env: {PATH: .}\n')).toBe('mcp-exited');
});
