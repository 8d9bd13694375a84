import fc from 'fast-check';
import { expect, test } from 'vitest';
import { referencesQuery } from '../../server/engine/operations/references.ts';
import { searchQuery } from '../../server/engine/operations/search.ts';
import { brokenProject } from '../support/broken-projects.ts';
import { runCli } from '../support/cli.ts';
import { parseFixture, projectOf } from '../support/fixture.ts';
import { onDisk } from './projects.ts';

const { files } = parseFixture(`
  //- plan
  name: 生成行程
  tools: [github/*, wether]
  outputs: {departure_date: {type: string}}
  //- respond
  name: Respond
  description: Says what the weather and the plan are. Plan, plan, plan.
  tools: [github/createIssue]
  //- server
  type: local
  command: github-server
  env: {API_TOKEN: hunter2secret}
  tools:
    - {name: createIssue, description: Opens a ticket., enabled: true, input_schema: {properties: {milestone: {}}}}
    - {name: erase, description: "Removes https://me:hunter2secret@example.com"}
  //- skills/broken_thing/SKILL.md
  ---
  name: [
`);

const search = async (text, more = {}) => searchQuery.run(projectOf(files), { text, ...more }, {});

test.each([
  ['行程', 'general/plan'],
  ['departure', 'general/plan'],
  ['forecasts', 'weather'],
  ['city', 'weather'],
  ['create issues', 'github/createIssue'],
  ['ticket', 'github/createIssue'],
  ['milestone', 'github/createIssue'],
  ['what the user wants', 'parse_intent'],
  ['guides', 'guides'],
  ['plan', 'general/plan'],
  ['broken', 'broken_thing'],
  ['waether', 'weather'],
])('"%s" finds %s first', async (text, id) => {
  expect((await search(text))[0].id).toBe(id);
});

test('narrows by kind and limit, best first', async () => {
  const all = await search('weather');
  expect(all.map(({ id }) => id)).toEqual(['weather', 'general/respond']);
  expect(all[0].score).toBeGreaterThan(all[1].score);
  expect(await search('weather', { limit: 1 })).toEqual([all[0]]);
  expect(await search('weather', { kind: 'node' })).toMatchObject([{ id: 'general/respond' }]);
  expect(await search('erase', { kind: 'tool' })).toMatchObject([{ kind: 'mcp-tool', enabled: false, line: 6 }]);
});

test('shows no secret', async () => {
  expect(JSON.stringify(await search('github erase'))).toContain('me:******@');
  expect(JSON.stringify(await search('github erase'))).not.toContain('hunter2');
});

test('searches any broken project', async () => {
  await fc.assert(
    fc.asyncProperty(brokenProject, async (broken) => {
      expect(await searchQuery.run(projectOf(broken), { text: 'policy' }, {})).toContainEqual(
        expect.objectContaining({ kind: 'policy' }),
      );
    }),
    { numRuns: 20 },
  );
});

test('the command takes words, and refuses a bad limit or no text', () => {
  const root = onDisk(files);
  expect(runCli(root, 'search open a ticket --limit 1').stdout).toBe(
    '1. mcp-tool github/createIssue\n   Opens a ticket.\n   tools/mcp/github/config.yaml:5\n',
  );
  expect(runCli(root, 'search zzzz --json').json()).toEqual([]);
  expect(runCli(root, 'search a --limit 0').status).toBe(2);
  expect(runCli(root, ['search', ' ']).status).toBe(2);
});

const references = (kind, id) => referencesQuery.run(projectOf(files), { kind, id }, {});

test("references include a server's wildcard, and names that resolve to nothing", () => {
  expect(references('tool', 'github/createIssue')).toMatchObject([
    { written: 'github/*', usedBy: 'node.general/plan', line: 2 },
    { written: 'github/createIssue', usedBy: 'node.general/respond', line: 3 },
  ]);
  expect(references('tool', 'wether')).toHaveLength(1);
  expect(references('skill', 'parse_intent')).toEqual([]);
  expect(() => references('skill', 'parse_intnet')).toThrow('Did you mean "parse_intent"');
  expect(() => references('output', 'general/plan.departure_dat')).toThrow('"general/plan.departure_date"');
});
