import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

const YML = PATHS.respond.replace('.yaml', '.yml');
const MISSPELT = '\uFEFFname: R\r\ntools: [waether]  # mine\r\n';
const MENDED = MISSPELT.replace('waether', 'weather');

function projectWith(changes, misnamed = false) {
  const root = scratchFolder();
  writeFiles(root, { ...BASE, ...changes });
  if (misnamed) renameSync(join(root, PATHS.respond), join(root, YML));
  return root;
}

test('it fixes, lists the fixes and then validates; a second run changes nothing', () => {
  const root = projectWith({ [PATHS.respond]: MISSPELT }, true);
  const { status, stdout } = runCli(root, 'validate --fix');
  expect(stdout.split('\n').slice(0, 3)).toEqual([
    'Fixed 2 problems:',
    `  ${PATHS.respond}  Rename "node.yml" to "node.yaml"  file-missing`,
    `  ${PATHS.respond}:2:9  Change "waether" to "weather"  ref-unresolved`,
  ]);
  expect(status).toBe(0);
  expect(runCli(root, 'validate --fix').stdout).toContain('Nothing to fix');
  expect(readFiles(root)).toEqual({ ...BASE, [PATHS.respond]: MENDED });
});

test('a dry run shows the diff and writes nothing', () => {
  const root = projectWith({ [PATHS.respond]: MISSPELT });
  const { status, stdout } = runCli(root, 'validate --fix --dry-run');
  expect(stdout).toContain('-tools: [waether]  # mine\r\n+tools: [weather]  # mine\r\n');
  expect([status, readFiles(root)[PATHS.respond]]).toEqual([1, MISSPELT]);
});

test('the JSON report gains the fixes, and the faults that a rename shows do not stop it', () => {
  const root = projectWith({ [PATHS.respond]: 'name: R\nskills: [gone]\n' }, true);
  const { status, json } = runCli(root, 'validate --fix --json');
  expect(status).toBe(1);
  expect(json()).toMatchObject({
    status: 'error',
    diagnostics: [{ file: PATHS.respond, code: 'ref-unresolved' }],
    fixes: [{ file: PATHS.respond, code: 'file-missing' }],
    moved: [{ from: YML, to: PATHS.respond }],
  });
});

test('another format keeps stdout for itself, and a path narrows the fixes', () => {
  const root = projectWith({ [PATHS.respond]: MISSPELT, [PATHS.plan]: MISSPELT });
  const { json, stderr } = runCli(join(root, 'abilities/general/nodes'), 'validate respond --fix --format sarif');
  expect([json().runs[0].results, stderr]).toEqual([[], expect.stringContaining('Fixed 1 problem:')]);
  expect(readFiles(root)).toMatchObject({ [PATHS.respond]: MENDED, [PATHS.plan]: MISSPELT });
});

test.skipIf(process.platform === 'win32')('a linked file is named and left, and the rest is fixed', () => {
  const root = projectWith({ [PATHS.respond]: MISSPELT, [PATHS.plan]: MISSPELT });
  renameSync(join(root, PATHS.plan), join(root, 'plan.yaml'));
  symlinkSync(join(root, 'plan.yaml'), join(root, PATHS.plan));
  expect(runCli(root, 'validate --fix').stdout).toContain(`${PATHS.plan}  This file was not fixed`);
  expect(readFiles(root)).toMatchObject({ [PATHS.respond]: MENDED, 'plan.yaml': MISSPELT });
});
