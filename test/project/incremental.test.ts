import { expect, test } from 'vitest';
import { LiveFindings, openProject } from '../../server/engine/api/index.ts';
import { MemoGraph, MemoTable } from '../../server/engine/db/memo.ts';
import { BASE, memoryDisk, PATHS, parseFixture } from '../support/fixture.ts';

const { files } = parseFixture(`
  //- config
  metadata: { name: a }
  variables: { region: jp, tone: warm }
  //- abilities/general/nodes/plan/prompt.md
  {{ variables.region }}
  //- prompt
  {{ variables.tone }}
  //- respond
  name: Respond
  tools: [weather]
`);

/** How many resources are checked again after one edit. */
function recheckedAfter(file, text) {
  const project = openProject('/project', { live: true, disk: memoryDisk(files) });
  const live = new LiveFindings(project);
  live.update();
  project.store.setUnsaved(file, text);
  let count = 0;
  live.update(() => ++count < 0);
  return count;
}

test.each([
  ['a variable that one prompt reads', PATHS.config, files[PATHS.config].replace('tone', 'voice'), 2],
  ['the value of a variable', PATHS.config, files[PATHS.config].replace('warm', 'cold'), 1],
  ['the control of a tool that one Node uses', PATHS.policy, 'tools: { deny: [weather] }\n', 2],
  ['the text of a Skill', PATHS.skill, `${BASE[PATHS.skill]}More.\n`, 1],
  ['nothing', PATHS.plan, files[PATHS.plan], 0],
])('an edit of %s re-checks only what depends on it', (_, file, text, count) =>
  expect(recheckedAfter(file, text)).toBe(count),
);

test("one file's findings need no other resource's files", () => {
  const disk = memoryDisk(files);
  const read: string[] = [];
  const project = openProject('/project', {
    live: true,
    disk: { ...disk, read: (path) => (read.push(path), disk.read(path)) },
  });
  new LiveFindings(project).in(PATHS.respond);
  expect(read).toContain(PATHS.respond);
  expect(read.filter((path) => /^(skills|tools)|plan/.test(path))).toEqual([]);
});

test('a missing file is shown on the main file of its resource', () => {
  const { [PATHS.prompt]: _, ...rest } = BASE;
  const live = new LiveFindings(openProject('/project', { live: true, disk: memoryDisk(rest) }));
  expect(live.in(PATHS.respond).map(({ reported }) => reported)).toMatchObject([
    { code: 'file-missing', file: PATHS.prompt },
  ]);
});

test('a value that nothing reads any more is forgotten', () => {
  const graph = new MemoGraph(true);
  let name = 'a';
  const lengths = new MemoTable(graph, (key) => key.length);
  const reader = new MemoTable(graph, () => lengths.get(name));
  reader.get('');
  name = 'ab';
  reader.invalidate('');
  expect(reader.get('')).toBe(2);
  graph.sweep();
  expect([lengths.peek('a'), lengths.peek('ab')]).toEqual([undefined, 2]);
});
