import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { knowledgeAdd } from '../../server/engine/operations/knowledge.ts';
import { runWrite } from '../../server/engine/operations/run-write.ts';
import { readFiles } from '../support/scratch.ts';
import { GBK, projectOnDisk } from './project.ts';

const RETRIEVAL = 'knowledge/retrieval.yaml';
const add = (root: string, path: string, id = 'notes') => runWrite(root, knowledgeAdd, { id, path });
const diagnosticsIn = async (root: string) => (await validate(openProject(root))).report.diagnostics;

async function expectRefusal({ root, outside }, path: string, code: string, words: string, id?: string) {
  const before = readFiles(outside);
  await expect(add(root, path, id)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  expect(readFiles(outside)).toEqual(before);
}

describe('a relative source', () => {
  test('is copied with its structure and bytes, without other or hidden files', async () => {
    const bytes = Buffer.from('\uFEFF# 猫\r\n\r\n喵');
    const { root } = projectOnDisk({
      'docs/亚洲/猫.md': bytes,
      'docs/B.YML': 'a: [',
      'docs/photo.png': 'x',
      'docs/.git/a.md': 'x',
      'docs/node_modules/a.md': 'x',
    });
    const result = await add(root, './docs/');
    expect(result.created).toEqual(['knowledge/notes/B.YML', 'knowledge/notes/亚洲/猫.md']);
    expect(result).toMatchObject({
      source: 'knowledge/notes',
      files: 2,
      copied: true,
      notices: [{ code: 'files-skipped' }],
    });
    expect(readFileSync(join(root, 'knowledge/notes/亚洲/猫.md'))).toEqual(bytes);
    expect(await diagnosticsIn(root)).toEqual([]);
  });

  test.each(['docs/a/b.md', '.\\docs\\a\\b.md', 'docs//a/.'])('%s names one file', async (path) => {
    const { root } = projectOnDisk({ 'docs/a/b.md': 'Text.' });
    expect((await add(root, path)).created).toEqual(['knowledge/notes/b.md']);
  });

  test('may be another Knowledge', async () => {
    expect((await add(projectOnDisk().root, 'knowledge/guides')).created).toEqual(['knowledge/notes/tokyo.md']);
  });

  test('that is already in its place only gets its entry', async () => {
    const { root } = projectOnDisk({ 'knowledge/notes/a.md': 'Text.' });
    expect(await add(root, 'knowledge/notes')).toMatchObject({ created: [], updated: [RETRIEVAL], copied: false });
    expect(await diagnosticsIn(root)).toEqual([]);
  });
});

describe('an absolute source', () => {
  test.each([
    ['../docs', 'docs', 2],
    ['../docs/a.md', 'docs/a.md', 1],
    ['docs/../own/', 'project/own', 1],
  ])('at %s stays in place, and gets a pointer', async (path, place, files) => {
    const { root, outside } = projectOnDisk({
      '../docs/a.md': 'A.',
      '../docs/b/c.yaml': 'c: 1',
      '../docs/d.txt': GBK,
      'own/e.md': 'E.',
    });
    const source = `${outside}/${place}`;
    expect(await add(root, `${root}/${path}`)).toMatchObject({
      created: ['knowledge/notes/SOURCE.md'],
      source,
      files,
      copied: false,
    });
    expect(readFiles(root)['knowledge/notes/SOURCE.md']).toContain(`- source: \`${source}\`\n- files: ${files}\n`);
    expect(openProject(root).facts(RETRIEVAL).view?.written).toMatchObject({
      knowledge: { notes: { path: source, external: true } },
    });
    expect(await diagnosticsIn(root)).toEqual([]);
  });
});

describe('retrieval.yaml', () => {
  test('keeps its comments, indentation and line ends', async () => {
    const before = '# Ours\r\nknowledge:\r\n    guides: # the first\r\n        path: knowledge/guides\r\n';
    const { root } = projectOnDisk({ [RETRIEVAL]: before, 'a.md': 'Text.' });
    await add(root, 'a.md', 'constructor');
    expect(readFiles(root)[RETRIEVAL]).toBe(`${before}    constructor:\r\n        path: knowledge/constructor\r\n`);
  });

  test('is made if it is absent', async () => {
    const { root } = projectOnDisk({ 'a.md': 'Text.' });
    rmSync(join(root, 'knowledge'), { recursive: true });
    await add(root, 'a.md', 'no');
    expect(readFiles(root)[RETRIEVAL]).toMatch(/^knowledge:\n {2}["']no["']:\n {4}path: knowledge\/no\n$/);
  });

  test.each([
    ['knowledge: [', 'yaml-syntax'],
    ['knowledge: [guides]', 'wrong-shape'],
    [GBK, 'file-encoding'],
  ])('is left alone if it is broken (%#)', (content, code) =>
    expectRefusal(projectOnDisk({ [RETRIEVAL]: content, 'a.md': 'Text.' }), 'a.md', code, RETRIEVAL),
  );
});

describe('a refusal names the cause and leaves nothing behind', () => {
  const FILES = {
    'a.md': 'A.',
    'pics/a.png': 'x',
    'old/a.md': 'A.',
    'old/b.md': GBK,
    'old/c.md': GBK,
    '../b.md': 'B.',
    '../old/b.md': GBK,
  };

  test.each([
    ['../b.md', 'path-escape', 'absolute path'],
    ['old\\..\\a.md', 'path-escape', '".."'],
    ['', 'usage', 'path'],
    ['absent', 'source-missing', 'absent'],
    ['$outside/absent', 'source-missing', '/absent'],
    ['pics', 'source-empty', 'pics'],
    ['pics/a.png', 'source-empty', 'pics/a.png'],
    ['old', 'file-encoding', 'in Notepad.\nold/c.md is not UTF-8 text. Save it as UTF-8'],
    ['$outside/old', 'file-encoding', '/old/b.md'],
    ['.', 'source-overlaps', 'knowledge/'],
    ['knowledge', 'source-overlaps', 'knowledge/'],
    ['$outside', 'source-overlaps', 'knowledge/'],
    ['$outside/project/knowledge/guides', 'source-overlaps', 'relative path'],
  ])('the source "%s"', (path, code, words) => {
    const project = projectOnDisk(FILES);
    return expectRefusal(project, path.replace('$outside', project.outside), code, words);
  });

  test.each([
    ['guides', 'a.md', 'id-taken'],
    ['guides', 'knowledge/guides', 'id-taken'],
    ['My-Notes', 'a.md', 'id-invalid'],
    ['con', 'a.md', 'id-invalid'],
  ])('the id %s for %s', (id, path, code) => expectRefusal(projectOnDisk(FILES), path, code, id, id));
});

describe.skipIf(process.platform === 'win32')('links and pipes', () => {
  test('links are followed within the project only, and a loop ends', async () => {
    const { root } = projectOnDisk({ 'docs/a.md': 'A.', 'more/b.md': 'B.', '../private/c.md': 'C.' });
    const links = {
      loop: '.',
      more: '../more',
      'twin.md': 'a.md',
      out: '../../private',
      'out.md': '../../private/c.md',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, 'docs', name));
    const { created, notices } = await add(root, 'docs');
    expect(created).toEqual(['a.md', 'more/b.md', 'twin.md'].map((name) => `knowledge/notes/${name}`));
    expect(notices.map(({ code, file }) => `${code} ${file}`)).toEqual([
      'link-skipped docs/out',
      'link-skipped docs/out.md',
    ]);
    expect(readFiles(root)['knowledge/notes/twin.md']).toBe('A.');
  });

  test('a relative source that is a link out of the project is refused', () => {
    const project = projectOnDisk({ '../docs/a.md': 'A.' });
    symlinkSync('../docs', join(project.root, 'docs'));
    return expectRefusal(project, 'docs', 'path-escape', `${project.outside}/docs`);
  });

  test('a pipe and a dead link are refused by name, and never opened', async () => {
    const project = projectOnDisk({ 'docs/a.md': 'A.', '../docs/a.md': 'A.' });
    execFileSync('mkfifo', [join(project.root, 'docs/pipe.md')]);
    symlinkSync('self.md', `${project.outside}/docs/self.md`);
    await expectRefusal(project, 'docs', 'file-unreadable', 'docs/pipe.md');
    await expectRefusal(project, 'docs/pipe.md', 'file-unreadable', 'docs/pipe.md');
    await expectRefusal(project, `${project.outside}/docs`, 'file-unreadable', 'docs/self.md');
  });
});
