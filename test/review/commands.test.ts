import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { commitAll, git } from '../support/git.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const { respond, config, server } = PATHS;
const told = (root, args = '') =>
  runCli(root, `diff --json ${args}`)
    .json()
    .changes.map(({ code, id }) => `${code} ${id}`);

function committed(files = {}) {
  const root = scratchFolder();
  writeFiles(root, { ...BASE, ...files });
  commitAll(root);
  return root;
}

test('a range starts from the merge base, and a shallow clone is told what to fetch', () => {
  const root = committed();
  git(root, 'checkout', '-qb', 'topic');
  writeFiles(root, { [respond]: 'name: Respond\ntools: [weather]\n' });
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  writeFiles(root, { [config]: BASE[config].replace('jp', 'fr') });
  commitAll(root);
  expect(told(root, 'main...topic')).toEqual(['access-gained general/respond']);
  expect(told(root, 'main topic')).toEqual(['access-gained general/respond', 'variable-changed variables.region']);
  expect(runCli(root, 'diff main...topic --fail-on breaking,access').status).toBe(1);

  const clone = scratchFolder();
  git(clone, 'clone', '-q', '--depth=1', pathToFileURL(root).href, '.');
  expect(runCli(clone, 'diff origin/topic')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('git fetch --unshallow origin topic'),
  });
});

test('a project in a subfolder may be absent from either side', () => {
  const top = scratchFolder();
  const root = join(top, '代理 one');
  commitAll(top);
  writeFiles(root, { ...BASE, 'notes.txt': '' });
  const added = told(root);
  expect(added).toEqual(expect.arrayContaining(['added general', 'added weather', 'added policy']));
  commitAll(top);
  for (const folder of ['abilities', 'knowledge', 'prompts', 'skills', 'tools', 'trismind'])
    rmSync(join(root, folder), { recursive: true });
  expect(told(root)).toEqual(added.map((change) => change.replace('added', 'removed')));
  expect(runCli(top, 'diff').status).toBe(2);
});

test("in Markdown a project's text stays text, and the comment fits", () => {
  const root = committed();
  const text = '@team </details> `x` [a](https://a.example) #1 "q" \\" <b>';
  writeFiles(root, {
    [server]: BASE[server].replace('[read]\n', `[read]\n    description: ${JSON.stringify(text)}\n`),
  });
  const outsideCode = runCli(root, 'diff --format markdown').stdout.replace(/(`+).*?(?<!`)\1(?!`)/g, '');
  expect(outsideCode).toContain('server-changed');
  expect(outsideCode).not.toMatch(/@|details|https|#1|<b>/);

  const variables = Array.from({ length: 2000 }, (_, at) => `  v${at}: 第${at}个值\n`).join('');
  writeFiles(root, { [config]: BASE[config] + variables });
  const { stdout } = runCli(root, 'diff --format markdown');
  expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
  expect(stdout).toMatch(/server-changed[^]*\d+ more do not fit[^]*<\/details>\n$/);
});

test('graph and the comment count the tools behind a wildcard', () => {
  const root = committed();
  writeFiles(root, {
    [respond]: 'name: Respond\ntools: [github/*]\n',
    [PATHS.plan]: 'name: Plan\ntools: [github/search]\n',
  });
  expect(runCli(root, 'graph').stdout).toContain('github/* (search: ask)');
  expect(runCli(root, 'diff --format markdown').stdout).toContain(
    '2 Nodes: Gains `github/search` (read) at ask\n  <details>',
  );
});

test('--since counts the old faults in one line, and --max-warnings counts the new', () => {
  const root = committed({ [respond]: 'name: Respond\ncolour: red\n' });
  expect(runCli(root, 'validate --max-warnings 0')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Too many warnings'),
  });
  expect(runCli(root, 'validate --max-warnings 1').status).toBe(0);
  expect(runCli(root, 'validate --since HEAD --max-warnings 0')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 older fault'),
  });
  expect(runCli(root, 'validate --max-warnings many').status).toBe(2);
});

test('audit has the formats and exit codes of validate', () => {
  const root = committed({ [server]: 'type: local\ncommand: uvx\nargs: [maps]\n' });
  expect(runCli(root, 'audit')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/server-unpinned[^]*assumed/),
  });
  expect(runCli(root, 'audit --strict --format github')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::warning .*server-unpinned/),
  });
});
