import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { deleteResource, renameResource } from '../../server/engine/operations/resources.ts';
import { runWrite } from '../../server/engine/operations/run-write.ts';
import { runCli } from '../support/cli.ts';
import { PATHS, parseFixture } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

function projectOnDisk(fixture = '//- plan\nname: 计划\nskills: [parse_intent]') {
  const root = scratchFolder();
  const { files } = parseFixture(fixture);
  writeFiles(root, files);
  return { root, files };
}

test('commands print as the manual does', () => {
  const { root } = projectOnDisk();
  expect(runCli(root, 'node new general/book').stdout).toMatch(/^successfully created node book\nability +general\n/);
  expect(runCli(root, 'node list general').stdout).toContain('\nplan\n  name          计划\n  entry         yes\n');
  expect(runCli(root, 'policy set web.read deny').stdout).toBe(
    'updated     web.read\nbefore      ask\nafter       deny\nvalidation  successful\n',
  );
  expect(runCli(root, 'skill delete parse_intent --yes').stdout).toBe(
    `successfully deleted skill parse_intent\nupdated  ${PATHS.plan}\n`,
  );
});

test('KIND validate checks only that kind, even beside a file of its name', () => {
  const { root } = projectOnDisk('//- plan\nname: [\n//- skill.parse_intent');
  expect(runCli(root, 'skill validate parse_intent').status).toBe(0);
  expect(runCli(root, 'node validate general/plan --json').json().summary.errors).toBe(1);
});

test('a broken Config lists as empty, and says why', () => {
  const listed = runCli(projectOnDisk('//- config\na: [').root, 'config list --json');
  expect([listed.status, listed.json()]).toEqual([0, []]);
  expect(listed.stderr).toContain(PATHS.config);
});

test('a secret comes from standard input, and not even the diff shows it', () => {
  const { root } = projectOnDisk();
  expect(runCli(root, 'config set maps.token made-up --json').json().error.code).toBe('secret-inline');
  const { stdout, stderr } = runCli(root, 'config set maps.token --stdin --json', { input: 'made-up\r\n' });
  expect(stdout + stderr).not.toContain('made-up');
  expect(readFiles(root)[PATHS.config]).toMatch(/token: made-up\n$/);
});

describe('on a terminal', () => {
  test('delete shows the plan, and Enter alone cancels', async () => {
    const { root, files } = projectOnDisk();
    const terminal = openTerminal(root, 'skill delete parse_intent');
    await terminal.waitFor('● Cancel');
    expect(terminal.screen()).toMatch(/┌ Delete skill ─.*skills\/parse_intent\/.*• abilities\/general\/nodes\/plan/s);
    terminal.type(KEYS.enter);
    expect(await terminal.exited).toBe(1);
    expect(readFiles(root)).toEqual(files);
  });

  test('a file that changes during the question stops the rename', async () => {
    const { root, files } = projectOnDisk();
    const terminal = openTerminal(root, 'skill rename parse_intent parser');
    await terminal.waitFor('parse_intent → parser');
    const edit = { [PATHS.respond]: 'name: R\nskills: [parse_intent]\n' };
    writeFiles(root, edit);
    terminal.type(KEYS.right, KEYS.enter);
    expect(await terminal.exited).toBe(1);
    expect(terminal.screen().replaceAll('\n', '')).toContain(PATHS.respond);
    expect(readFiles(root)).toEqual({ ...files, ...edit });
  });

  test('a secret is typed masked', async () => {
    const { root } = projectOnDisk();
    const terminal = openTerminal(root, 'config set maps.token');
    await terminal.waitFor('value (masked)');
    terminal.type('made-up', KEYS.enter);
    expect(await terminal.exited).toBe(0);
    expect(terminal.raw()).not.toContain('made-up');
    expect(readFiles(root)[PATHS.config]).toContain('made-up');
  });
});

describe.skipIf(process.platform === 'win32')('links', () => {
  const skill = { kind: 'skill', id: 'parse_intent' };

  test('of a linked Skill only the link is deleted, and it cannot be renamed', async () => {
    const { root } = projectOnDisk();
    const elsewhere = join(scratchFolder(), 'skill');
    renameSync(join(root, 'skills/parse_intent'), elsewhere);
    symlinkSync(elsewhere, join(root, 'skills/parse_intent'));
    const renaming = runWrite(root, renameResource, { ...skill, newId: 'parser' });
    await expect(renaming).rejects.toMatchObject({ code: 'write-through-link' });
    expect((await runWrite(root, deleteResource, skill)).notices).toMatchObject([{ code: 'link-removed' }]);
    expect([existsSync(join(root, 'skills/parse_intent')), existsSync(join(elsewhere, 'SKILL.md'))]).toEqual([
      false,
      true,
    ]);
  });

  test('a folder that a link or an external source leads into needs --force', async () => {
    const { root } = projectOnDisk();
    symlinkSync('parse_intent', join(root, 'skills/twin'));
    const entry = `knowledge:\n  guides: { path: ${root}/knowledge/guides, external: true }\n`;
    writeFiles(root, { [PATHS.retrieval]: entry });
    await expect(runWrite(root, deleteResource, skill)).rejects.toThrow('skills/twin');
    const knowledge = { kind: 'knowledge', id: 'guides' };
    await expect(runWrite(root, deleteResource, knowledge)).rejects.toMatchObject({ code: 'folder-in-use' });
    const forced = await runWrite(root, deleteResource, { ...knowledge, force: true });
    expect(forced.deleted).toEqual(['knowledge/guides']);
    expect(forced.notices.map(({ code }) => code)).not.toContain('source-kept');
  });
});
