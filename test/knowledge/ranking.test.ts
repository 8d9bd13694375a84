import fc from 'fast-check';
import { expect, test } from 'vitest';
import createEngine from 'wink-bm25-text-search';
import { Bm25Collection } from '../../server/engine/retrieval/bm25.ts';
import { rankDocuments, SearchQuery, samplePassages, searchPassages } from '../../server/engine/retrieval/index.ts';

const OPTIONS = { limit: 5, chunkSize: 800 };

function sourcesOf(files: Record<string, string>) {
  return Object.entries(files).map(([name, text]) => {
    const format = name.endsWith('.md') ? ('markdown' as const) : ('yaml' as const);
    return { file: name, name, format, size: Buffer.byteLength(text), read: () => text };
  });
}

const placeOf = ({ file, startLine, endLine }: any) => `${file}:${startLine}-${endLine}`;
const search = (files: Record<string, string>, query: string) => searchPassages(sourcesOf(files), query, OPTIONS);
const places = async (files: Record<string, string>, query: string) => (await search(files, query)).map(placeOf);
const sample = async (files: Record<string, string>, limit: number) =>
  (await samplePassages(sourcesOf(files), { ...OPTIONS, limit })).map(placeOf);

test("scores are those of wink's own index of every term", () => {
  const word = fc.constantFrom('cat', 'dog', 'fox', 'hen', 'owl', 'pig');
  const texts = fc.array(
    fc.array(word, { minLength: 1 }).map((words) => words.join(' ')),
    { minLength: 3 },
  );
  fc.assert(
    fc.property(texts, fc.uniqueArray(word, { minLength: 1 }), (documents, words) => {
      const full: any = createEngine();
      full.defineConfig({ fldWeights: { text: 1 } });
      full.definePrepTasks([(text: string) => text.split(' ')]);
      const query = new SearchQuery(words.join(' '));
      const ours = new Bm25Collection(query.terms.map((term) => ({ ...term, weight: 1 })));
      for (const [id, text] of documents.entries()) full.addDoc({ text }, id);
      full.consolidate(9);
      const expected = new Map<string, number>(full.search(words.join(' '), documents.length));
      const places = documents.map((text) => ours.add(query.tally(text)));
      const scores = ours.scores();
      for (const [id, place] of places.entries()) {
        expect(place === undefined ? 0 : scores[place]).toBeCloseTo(expected.get(String(id)) ?? 0, 8);
      }
    }),
  );
});

test('one tiny file is searchable, with a high relevance', async () => {
  const [hit, ...others] = await search({ 'a.md': '猫' }, '猫');
  expect([placeOf(hit), hit.text, others]).toEqual(['a.md:1-1', '猫', []]);
  expect(hit.score).toBeGreaterThan(0.8);
});

test.each(['constructor', '__proto__', '?!', '狗'])('%s finds nothing where it is not', async (query) => {
  expect(await search({ 'a.md': '猫 cat', 'empty.md': '' }, query)).toEqual([]);
});

test('a Chinese word beats its scattered characters', async () => {
  expect(await places({ 'a.md': '有些场所需要授权。', 'b.md': '每个值的所有权都是唯一的。' }, '所有权')).toEqual([
    'b.md:1-1',
    'a.md:1-1',
  ]);
});

test('headings, keys and the file name count towards the text under them', async () => {
  const rail = '## Rail\nTrains run late.\n';
  expect((await places({ 'a.md': `# Kyoto\nOld.\n${rail}# Tokyo\nNew.\n${rail}` }, 'tokyo trains'))[0]).toBe(
    'a.md:7-8',
  );
  expect((await places({ 'kyoto.md': rail, 'tokyo.md': rail }, 'tokyo trains'))[0]).toBe('tokyo.md:1-2');
  expect(await places({ 'a.yaml': 'kyoto:\n  bus: slow\ntokyo:\n  rail: fast\n' }, 'rail')).toEqual(['a.yaml:3-4']);
  expect(await places({ 'a.md': rail }, 'md')).toEqual([]);
});

test('a title alone does not make every passage under it a hit', async () => {
  const text = '# Japan\nIslands.\n## Food\nSushi.\n';
  expect(await places({ 'a.md': text }, 'japan')).toEqual(['a.md:1-2']);
  expect(await places({ 'asia.md': text }, 'asia')).toEqual(['asia.md:1-2']);
});

test('the best of poor hits still has a low relevance', async () => {
  const files = { 'a.md': 'Trains run late.', 'b.md': 'Buses are slow.', 'c.md': 'Ferries sail at noon.' };
  expect((await search(files, 'late trains'))[0].score).toBeGreaterThan(0.8);
  expect((await search(files, 'late roman empire coins history'))[0].score).toBeLessThan(0.4);
});

test.each(['\r\n', '\r'])('the line end %j gives the same passages as LF', async (lineEnd) => {
  const text = `# A\n\n${'Trains run late.\n'.repeat(80_000)}\n## B\nNo trains.\n`;
  expect(await search({ 'a.md': text.replaceAll('\n', lineEnd) }, 'train')).toEqual(
    await search({ 'a.md': text }, 'train'),
  );
});

test('a long search reports its progress, and can be cancelled', async () => {
  const sources = sourcesOf({ 'a.md': '东京的地铁很方便。\n\n'.repeat(40_000) });
  const shares: number[] = [];
  await searchPassages(sources, '地铁', { ...OPTIONS, onBytes: (done, total) => shares.push(done / total) });
  expect(shares.length).toBeGreaterThan(3);
  expect([shares, shares.at(-1)]).toEqual([shares.toSorted((a, b) => a - b), 1]);

  const controller = new AbortController();
  const cancelled = searchPassages(sources, '地铁', {
    ...OPTIONS,
    signal: controller.signal,
    onBytes: () => controller.abort(),
  });
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
});

test('a sample is spread over the files, then over each file', async () => {
  const sections = '# A\none\n# B\ntwo\n# C\nsix\n# D\nten\n';
  expect(await sample({ 'a.md': 'a', 'b.md': 'b', 'c.md': 'c', 'd.md': 'd', 'e.md': '' }, 2)).toEqual([
    'a.md:1-1',
    'c.md:1-1',
  ]);
  expect(await sample({ 'a.md': 'a', 'b.md': sections }, 3)).toEqual(['a.md:1-1', 'b.md:1-2', 'b.md:5-6']);
  expect(await sample({ 'a.md': `---\ntitle: A\n---\n${sections}` }, 1)).toEqual(['a.md:4-5']);
  expect(await sample({ 'a.md': '# Only a title' }, 1e9)).toEqual(['a.md:1-1']);
});

test('documents rank by the weights of their fields', async () => {
  const document = (id: string, body: string) => ({
    id,
    fields: [
      { text: id, weight: 3 },
      { text: body, weight: 0.5 },
    ],
  });
  const documents = [
    document('plan_trip', 'Looks at the weather.'),
    document('weather_query', 'Asks a service.'),
    document('book', 'Pays.'),
  ];
  const ranked = await rankDocuments(documents, 'Weather', 10);
  expect(ranked.map((hit) => hit.document.id)).toEqual(['weather_query', 'plan_trip']);
  expect(1 >= ranked[0].score && ranked[0].score > ranked[1].score && ranked[1].score > 0).toBe(true);
  expect(await rankDocuments(documents, 'weather', 1)).toEqual([ranked[0]]);
  expect(await rankDocuments([], 'weather', 1)).toEqual([]);
});

test("YAML's escapes are undone, in double quotes alone and line for line", async () => {
  const yaml = 'a: "\\u5927\\\n  \\u962A\\ncaf\\xE9 \\U00020BB7 \\\\u5927"\nb: \'\\u5927\'\n';
  for (const query of ['大阪', 'cafe', '𠮷']) {
    const [hit] = await search({ 'a.yaml': yaml }, query);
    expect(hit.text).toContain('a: "大\\\n  阪 café 𠮷 \\\\u5927"');
    expect(hit.score).toBeGreaterThan(0.7);
  }
  expect(await search({ 'a.yaml': "b: '\\u5927'\n" }, '大')).toEqual([]);
});
