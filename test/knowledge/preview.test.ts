import { expect, test } from 'vitest';
import { openProject } from '../../server/engine/api/index.ts';
import { knowledgePreview } from '../../server/engine/operations/knowledge.ts';
import { writeFiles } from '../support/scratch.ts';
import { GBK, projectOnDisk } from './project.ts';

const RETRIEVAL = 'knowledge/retrieval.yaml';
const entry = (fields: object) => JSON.stringify({ knowledge: { guides: { path: 'knowledge/guides', ...fields } } });
const preview = (root: string, query?: string, id = 'guides') =>
  knowledgePreview.run(openProject(root), { id, query }, {});

test('a hit has its file, lines, score and text, whatever the BOM and line ends', async () => {
  const { root } = projectOnDisk({
    'knowledge/guides/京都.md': '\uFEFF# 京都\r\n\r\n古都。\r\n\r\n## 交通\r\n\r\n巴士很慢。\r\n',
  });
  expect(await preview(root, '巴士')).toEqual([
    {
      file: 'knowledge/guides/京都.md',
      startLine: 5,
      endLine: 7,
      score: expect.any(Number),
      text: '## 交通\n\n巴士很慢。',
    },
  ]);
});

test.each([undefined, ' '])('the query %j gives representative passages', async (query) => {
  expect(await preview(projectOnDisk().root, query)).toMatchObject([{ file: 'knowledge/guides/tokyo.md', score: 0 }]);
});

test.each([
  [{}, 5, 800],
  [{ top_k: 2, chunk_size: 100 }, 2, 100],
  [{ top_k: 0, chunk_size: 'big' }, 5, 800],
])('the settings %j', async (settings, count, size) => {
  const { root } = projectOnDisk({
    [RETRIEVAL]: entry(settings),
    'knowledge/guides/a.md': 'The bus is slow.\n\n'.repeat(500),
  });
  const lengths = (await preview(root, 'bus')).map(({ text }) => text.length);
  expect(lengths).toHaveLength(count);
  expect(lengths.filter((length) => length > size || length < size * 0.8)).toEqual([]);
});

test('an external source is searched as it is now, without its pointer', async () => {
  const { root, outside } = projectOnDisk({ '../docs/a.md': 'Owners.', 'knowledge/guides/SOURCE.md': 'Owners.' });
  writeFiles(root, { [RETRIEVAL]: entry({ path: `${outside}/docs/`, external: true }) });
  const project = openProject(root, { live: true });
  const files = async () =>
    (await knowledgePreview.run(project, { id: 'guides', query: 'owner' }, {})).map(({ file }) => file);
  expect(await files()).toEqual([`${outside}/docs/a.md`]);
  writeFiles(outside, { 'docs/b.md': 'Owners.' });
  expect(await files()).toEqual([`${outside}/docs/a.md`, `${outside}/docs/b.md`]);
});

test.each([
  ['guide', {}, 'not-found', 'Did you mean "guides"?'],
  ['constructor', {}, 'not-found', 'constructor'],
  ['guides', { [RETRIEVAL]: '# a\nknowledge: a: b' }, 'yaml-syntax', 'retrieval.yaml:2'],
  ['guides', { [RETRIEVAL]: '' }, 'knowledge-unlisted', 'path: knowledge/guides'],
  ['guides', { [RETRIEVAL]: entry({ path: 'trismind' }) }, 'path-escape', 'external: true'],
  ['guides', { [RETRIEVAL]: entry({ path: 'Q:\\absent', external: true }) }, 'source-missing', 'absent'],
  ['guides', { 'knowledge/guides/old.md': GBK }, 'file-encoding', 'knowledge/guides/old.md'],
])('%s with %j is refused as %s', async (id, files, code, words) => {
  await expect(preview(projectOnDisk(files).root, 'train', id)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});
