import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../server/engine/api/index.ts';
import * as library from '../../server/engine/api/library.ts';
import { METHOD_NAMES } from '../../server/engine/operations/registry.ts';
import { cliEnvironment, runCli } from '../support/cli.ts';
import { BASE } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

const { openProject } = library;
const SKILL = { 'skills/a/SKILL.md': '---\nname: a\ndescription: Does a thing.\n---\nSteps.\n' };
const NODE = Object.keys(BASE).find((path) => path.endsWith('/node.yaml'))!;
const naming = (skill: string) => ({ [NODE]: `name: n\nskills: [${skill}]\n` });
const RENAME = { kind: 'skill', id: 'a', newId: 'b' } as const;
const refused = (call: Promise<unknown>, code: string, message = '') =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(message) });

function folderWith(files = {}) {
  const root = scratchFolder();
  writeFiles(root, { ...BASE, ...SKILL, ...files });
  return root;
}

test('it exports one function, and every method of the registry is on what that gives', async () => {
  expect(Object.keys(library)).toEqual(['openProject']);
  const project: any = await openProject(folderWith());
  for (const name of METHOD_NAMES)
    expect(
      name.split('.').reduce((at, key) => at[key], project),
      name,
    ).toBeTypeOf('function');
});

test("a query and a plan are the command line's JSON", async () => {
  const root = folderWith(naming('a, nothing'));
  const project = await openProject(join(root, 'skills'), { language: 'en' });
  expect(project.root).toBe(root);
  expect(await project.validate()).toStrictEqual(runCli(root, 'validate --json').json());
  expect(await project.rename({ ...RENAME, dryRun: true })).toStrictEqual(
    runCli(root, 'skill rename a b --dry-run --json').json(),
  );
});

test('each call sees the disk as it is then', async () => {
  const root = folderWith();
  const project = await openProject(root);
  expect((await project.validate()).status).toBe('successful');
  writeFiles(root, naming('nothing'));
  expect((await project.validate()).status).toBe('error');
  rmSync(join(root, 'trismind'), { recursive: true });
  await refused(project.validate(), 'no-project');
});

test('a misspelt or mistyped argument writes nothing', async () => {
  const root = folderWith();
  const before = readFiles(root);
  const project: any = await openProject(root, { language: 'en' });
  await refused(project.rename({ ...RENAME, dryrun: true }), 'invalid-input', 'dryRun');
  await refused(project.rename({ ...RENAME, dryRun: 'yes' }), 'invalid-input', 'boolean');
  await refused(project.rename({ ...RENAME, expectPlan: 'another' }), 'plan-changed');
  await refused(project.rename('a'), 'invalid-input');
  expect(readFiles(root)).toEqual(before);
});

test('what cannot be opened is refused by name', async () => {
  const root = folderWith();
  await refused(openProject(join(root, 'misspelt')), 'no-project', 'misspelt');
  await refused(openProject(undefined as any), 'invalid-input', 'folder');
  await refused(openProject(root, { language: 'fr' as any }), 'invalid-input', 'language');
  await refused(openProject(root, { files: { '../x': '' } }), 'invalid-input', '../x');
  await refused(openProject(root, { files: { x: 1 as any } }), 'invalid-input', 'files.x');
});

test('text over the disk is read, and can be a whole project', async () => {
  const project = await openProject(join(scratchFolder(), 'none'), { files: { ...BASE, ...naming('nothing') } });
  expect((await project.validate()).diagnostics.map(({ code }) => code)).toEqual(['ref-unresolved']);
  await refused(project.create({ kind: 'skill', id: 'a' }), 'no-project');
});

test('a write neither saves, overwrites nor strands the text over the disk', async () => {
  const root = folderWith();
  const before = readFiles(root);
  const referring = await openProject(root, { files: naming('a') });
  await expect(referring.rename(RENAME)).rejects.toMatchObject({ code: 'unsaved-changes', files: [NODE] });
  const inside = await openProject(root, { files: { 'skills/a/notes.md': 'x' } });
  await refused(inside.delete({ kind: 'skill', id: 'a' }), 'unsaved-changes');
  expect(readFiles(root)).toEqual(before);

  const elsewhere = await openProject(root, { files: { ...SKILL, './prompts/system.md': 'Other text.\n' } });
  await elsewhere.rename(RENAME);
  expect(readFiles(root)).toMatchObject({ ...BASE, 'skills/b/SKILL.md': expect.stringContaining('Steps.') });
});

test("calls under way at once keep their own languages, for every rule's example", async () => {
  const root = folderWith();
  const pairs = await Promise.all(
    RULES.flatMap(({ failing }) => (typeof failing === 'function' ? [] : [failing])).map((files) =>
      Promise.all(
        (['zh', 'en'] as const).map(async (language) => {
          const { diagnostics } = await (await openProject(root, { language, files })).validate();
          return diagnostics.map(({ message }) => /\p{Script=Han}/u.test(message.replace(/"[^"]*"/g, '')));
        }),
      ),
    ),
  );
  expect(new Set(pairs.flatMap(([chinese]) => chinese))).toEqual(new Set([true]));
  expect(new Set(pairs.flatMap(([, english]) => english))).toEqual(new Set([false]));
});

test("the built package prints nothing, ends by itself, and leaves the host's V8 flags and signals alone", () => {
  const root = folderWith({ 'skills/a/scripts/x.py': 'if True:\nprint(1)\n' });
  // The tag is a hash of V8's flags, among other things.
  const script = `
    import { cachedDataVersionTag } from 'node:v8';
    const state = () => JSON.stringify([cachedDataVersionTag(), process.eventNames().map(String), process.exitCode]);
    const before = state();
    const project = await (await import('trismind-lsp')).openProject(${JSON.stringify(root)});
    const codes = (await project.validate()).diagnostics.map(({ code }) => code);
    await project.rename(${JSON.stringify(RENAME)});
    const unchanged = state() === before;
    console.log(JSON.stringify({ codes, unchanged }));`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    env: cliEnvironment(),
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(JSON.parse(stdout)).toEqual({ codes: ['script-syntax'], unchanged: true });
});
