import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findRoot, openProject, validate } from '../../server/engine/api/index.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

function projectWith(files = {}) {
  const root = join(scratchFolder(), '旅行 project');
  writeFiles(root, { ...BASE, ...files });
  const at = (path) => join(root, path);
  const link = (path, target) => {
    rmSync(at(path), { recursive: true, force: true });
    symlinkSync(target, at(path));
  };
  const diagnostics = async () => (await validate(openProject(root))).report.diagnostics;
  const faults = async () => (await diagnostics()).map(({ code, file }) => `${code} ${file}`);
  return { root, at, link, diagnostics, faults };
}

test('the root is the nearest folder with a Config or a Policy', () => {
  const { root, at } = projectWith({ 'skills/parse_intent/assets/trismind/policy.yaml': '' });
  expect(findRoot(at('abilities/general/nodes'))).toBe(root);
  expect(findRoot(at('skills/parse_intent/assets/trismind'))).toBe(at('skills/parse_intent/assets'));
  expect(findRoot(at('..'))).toBeUndefined();
});

test.each([
  ['UTF-16', Buffer.from('\uFEFF你好\n', 'utf16le')],
  ['GBK', Buffer.from('c4e3bac3a3accac0bde70a', 'hex')],
  ['binary', Buffer.from('89504e470d0a1a0a0000000d49484452ffd8', 'hex')],
])('%s is told to be no UTF-8, in a prompt and in a Knowledge source', async (_name, bytes) => {
  const found = await projectWith({ [PATHS.system]: bytes, 'knowledge/guides/tokyo.md': bytes }).diagnostics();
  expect(found).toMatchObject(
    Array(2).fill({
      code: 'file-encoding',
      line: 1,
      message: expect.stringContaining('is not UTF-8 text. Save it as UTF-8'),
    }),
  );
});

test('a Knowledge source over 64 MiB is not read', async () => {
  const { at, faults } = projectWith();
  truncateSync(at('knowledge/guides/tokyo.md'), 64 * 2 ** 20 + 1);
  expect(await faults()).toEqual(['limit-exceeded knowledge/guides/tokyo.md']);
});

test('a file longer than the first read is read whole', async () => {
  const { diagnostics } = projectWith({ [PATHS.plan]: `${'# 注释\n'.repeat(20_000)}name: Plan\nskills: [gone]\n` });
  expect(await diagnostics()).toMatchObject([{ code: 'ref-unresolved', line: 20_002 }]);
});

test('a folder where a file belongs', async () => {
  const { at, faults } = projectWith();
  rmSync(at(PATHS.plan));
  mkdirSync(at(PATHS.plan));
  expect(await faults()).toEqual([`file-unreadable ${PATHS.plan}`]);
});

test('external Knowledge is read where it is, and its faults are shown on its entry', async () => {
  const source = scratchFolder();
  writeFiles(source, { 'a/good.md': 'Text.', 'photo.png': 'x', 'bad.md': Buffer.from('\uFEFFx', 'utf16le') });
  const { at, faults } = projectWith({
    [PATHS.retrieval]: `knowledge:\n  guides:\n    path: ${source}\n    external: true\n`,
  });
  expect(await faults()).toEqual(['file-missing knowledge/guides/SOURCE.md', `file-encoding ${PATHS.retrieval}`]);
  writeFiles(at('knowledge/guides'), { 'SOURCE.md': source });
  rmSync(join(source, 'bad.md'));
  expect(await faults()).toEqual([]);
  rmSync(join(source, 'a'), { recursive: true });
  expect(await faults()).toEqual([`knowledge-source ${PATHS.retrieval}`]);
});

test.each<[string, (text: string) => string]>([
  ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
  ['blank lines at both ends', (text) => `\n${text}\n\n`],
  ['a blank line after each', (text) => text.replaceAll('\n', '\n\n')],
  ['no last newline', (text) => text.trimEnd()],
])('the example project is valid with %s', async (_, save) => {
  const root = scratchFolder();
  writeFiles(root, Object.fromEntries(Object.entries(exampleFiles()).map(([path, text]) => [path, save(text)])));
  expect((await validate(openProject(root))).report.diagnostics).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('links and special files', () => {
  test('a FIFO is reported, and never opened', async () => {
    const { at, faults } = projectWith();
    rmSync(at(PATHS.prompt));
    execFileSync('mkfifo', [at(PATHS.prompt), at('knowledge/guides/pipe.md')]);
    expect(await faults()).toEqual([`file-unreadable ${PATHS.prompt}`, 'file-unreadable knowledge/guides/pipe.md']);
  });

  test('dangling links and loops', async () => {
    const { link, faults } = projectWith();
    link(PATHS.system, 'gone.md');
    link(PATHS.plan, 'node.yaml');
    link('skills/parse_intent/again', '.');
    link('skills/shared', '../../elsewhere');
    link('knowledge/guides/again', '.');
    link('knowledge/guides/up', '..');
    expect(await faults()).toEqual([
      `file-unreadable ${PATHS.plan}`,
      `file-unreadable ${PATHS.system}`,
      'file-unreadable skills/shared',
    ]);
  });

  test('a Skill may be a link, but nothing in it may lead out', async () => {
    const { at, link, faults } = projectWith();
    renameSync(at('skills/parse_intent'), at('../shared'));
    link('skills/parse_intent', at('../shared'));
    link('skills/parse_intent/copy.md', 'SKILL.md');
    expect(await faults()).toEqual([]);
    link('skills/parse_intent/config.yaml', at(PATHS.config));
    link('tools/local/weather/data', at('knowledge'));
    expect(await faults()).toEqual([
      'path-escape skills/parse_intent/config.yaml',
      'path-escape tools/local/weather/data',
    ]);
  });
});
