import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { plainFiles } from '../../server/engine/refactor/kinds/plain-files.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { KEYS, openNodeInTerminal } from '../support/terminal.ts';
import { bundledScript } from './script.ts';

const script = bundledScript('confirm-one-write.ts');

function project() {
  const root = scratchFolder();
  writeFiles(root, { ...plainFiles(), 'old.txt': 'old\n' });
  return root;
}

async function asked(root: string) {
  const terminal = openNodeInTerminal(root, [script]);
  await terminal.waitFor(/old.txt.*Esc cancel/s);
  return terminal;
}

test('without a terminal, a write that asks needs --yes or --dry-run', () => {
  const root = project();
  const run = (...flags: string[]) => spawnSync(process.execPath, [script, ...flags], { cwd: root, encoding: 'utf8' });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(run('--dry-run')).toMatchObject({ status: 0, stdout: expect.stringContaining('\n-old\n') });
  expect(readFiles(root)['old.txt']).toBe('old\n');
  expect(run('--yes')).toMatchObject({ status: 0, stdout: 'tidied\nnotice  a.md:3  Mind this.\n' });
  expect(readFiles(root)).toEqual(plainFiles());
});

test.each([
  ['Enter', [KEYS.enter], 1, 'old\n'],
  ['Ctrl-C on Delete', [KEYS.right, KEYS.ctrlC], 1, 'old\n'],
  ['Enter on Delete', [KEYS.right, KEYS.enter], 0, undefined],
])('the answer %s', async (_name, keys, exitCode, left) => {
  const root = project();
  const terminal = await asked(root);
  terminal.type(...keys);
  expect(await terminal.exited).toBe(exitCode);
  expect(readFiles(root)['old.txt']).toBe(left);
});

test('a file that changes while the user is asked stops the write', async () => {
  const root = project();
  const terminal = await asked(root);
  writeFiles(root, { 'old.txt': 'new work\n' });
  terminal.type(KEYS.right, KEYS.enter);
  expect(await terminal.exited).toBe(1);
  expect(readFiles(root)['old.txt']).toBe('new work\n');
});
