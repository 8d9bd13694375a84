import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { setLanguage } from '../../server/engine/base/language.ts';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { exampleFiles, plainFiles } from '../../server/engine/integrations/init/plan.ts';
import { PUBLIC_KINDS } from '../../server/engine/base/kinds.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

async function validated(files: Record<string, string>) {
  const root = scratchFolder();
  writeFiles(root, files);
  return validate(openProject(root));
}

test.each(['en', 'zh'] as const)(
  'in %s, neither project has a diagnostic, and the example has every kind',
  async (language) => {
    setLanguage(language);
    expect((await validated(plainFiles())).report.diagnostics).toEqual([]);
    const { report, branches } = await validated(exampleFiles());
    expect(report.diagnostics).toEqual([]);
    const kinds = branches.flatMap((branch) => [branch, ...branch.children]).map((branch) => branch.kind);
    expect(kinds).toEqual(expect.arrayContaining([...PUBLIC_KINDS]));
  },
);

test.each(['no', '1.0', '旅行 #1', '[a]'])('a folder named "%s" gives the project that name', (name) => {
  expect(parse(plainFiles(name)['trismind/config.yaml']!, { version: '1.1' }).metadata.name).toBe(name);
});

test('init makes its folder, after -C, and says what to do next', () => {
  const folder = scratchFolder();
  writeFiles(folder, { 'work/README.md': 'mine' });
  const { status, stdout } = runCli(folder, '-C work init new/agent --example');
  expect(status).toBe(0);
  expect(stdout).toMatch(/cd new\/agent\n +trismind-lsp validate/);
  expect(readFiles(join(folder, 'work/new/agent'))).toEqual(exampleFiles());
});

test('--dry-run shows the files and makes nothing', () => {
  const folder = scratchFolder();
  expect(runCli(folder, 'init agent --dry-run').stdout).toContain('+  default_ability: general');
  expect(runCli(folder, 'init agent --dry-run --json').json().created).toEqual(Object.keys(plainFiles()).sort());
  expect(readdirSync(folder)).toEqual([]);
});

test('all that is in the way is named, and nothing is written', () => {
  const folder = scratchFolder();
  const mine = { 'prompts/system.md': 'mine', abilities: 'a file' };
  writeFiles(folder, mine);
  const result = runCli(folder, 'init --json');
  expect(result.status).toBe(1);
  expect(result.json().error).toEqual({
    code: 'target-exists',
    message: expect.stringMatching(/\n {2}prompts\/system.md\n {2}abilities$/),
  });
  expect(readFiles(folder)).toEqual(mine);
  expect(existsSync(join(folder, 'trismind'))).toBe(false);
  expect(runCli(folder, 'init abilities/inner').stderr).toContain('abilities is not a folder');
});

test('a project is not made twice, and one inside another gets a notice', () => {
  const folder = scratchFolder();
  writeFiles(folder, plainFiles());
  expect(runCli(folder, 'init --json').json().error.code).toBe('project-exists');
  expect(runCli(folder, 'init inner --json').json().notices).toMatchObject([{ code: 'nested-project' }]);
});
