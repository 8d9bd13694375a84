import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { plainFiles } from '../../server/engine/refactor/kinds/plain-files.ts';
import { runCli, startCli } from '../support/cli.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

const NODE = 'abilities/general/nodes/respond/node.yaml';
const UNKNOWN_SKILL = { [NODE]: '{name: 行程🚄, skills: [nope]}\n' };
const FORMATS = ['tree', 'text', 'json', 'sarif', 'github'];

function project(changes: Record<string, string> = {}, root = scratchFolder()) {
  writeFiles(root, { ...plainFiles(), [NODE.replace('node.yaml', 'prompt.md')]: 'Answer.\n', ...changes });
  return root;
}

test('a valid project ends with the summary, and exit 0', () => {
  const { status, stdout } = runCli(project(), 'validate');
  expect(status).toBe(0);
  expect(stdout).toMatch(/✅ ability general.*\n\nchecks (\d+) {2}successful \1 {2}error 0 {2}status successful\n$/s);
});

test('a fault shows its place and its underlined line, with exit 1', () => {
  const { status, stdout } = runCli(project(UNKNOWN_SKILL), 'validate');
  expect(status).toBe(1);
  expect(stdout).toContain(`${NODE}:1:23`);
  expect(stdout).toMatch(/ 1 │ \{name: 行程🚄, skills: \[nope\]\}\n.* │ {25}\^{4}\n/);
});

test('targets narrow the run, and --strict fails on a warning', () => {
  expect(runCli(project(UNKNOWN_SKILL), 'validate prompt config').status).toBe(0);
  const root = project({ [NODE]: 'name: a\nskils: []\n' });
  expect(runCli(root, 'validate').status).toBe(0);
  expect(runCli(root, '-C abilities -C general validate nodes --strict').status).toBe(1);
});

test('in a subfolder of a repository, each format gives the path that its reader needs', () => {
  const repository = scratchFolder();
  writeFiles(repository, { '.git/HEAD': '' });
  const cwd = join(project(UNKNOWN_SKILL, join(repository, 'my agent')), 'abilities');
  const report = (format: string) => runCli(cwd, `validate --format ${format}`);
  expect(report('json').json().diagnostics[0].file).toBe(NODE);
  expect(report('text').stdout).toMatch(/^general\/nodes\/respond\/node.yaml:1:23: error: .+ \[ref-unresolved\]\n$/);
  expect(report('github').stdout).toContain(`::error file=my agent/${NODE},line=1,`);
  const [{ tool, results }] = report('sarif').json().runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(`my%20agent/${NODE}`);
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe('ref-unresolved');
});

test.skipIf(process.platform === 'win32').each(FORMATS)('no control character of a project gets into %s', (format) => {
  const root = project({
    [NODE]: 'name: a\nskills: ["\\e[2J\\u009b\\u202e"] # \u202E\n',
    'skills/a\x1b]0;title\x07\n::b/SKILL.md': 'text',
  });
  const { status, stdout } = runCli(root, `validate --format ${format}`);
  expect(status).toBe(1);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202E|^::b/mu);
});

test('a report of megabytes reaches a slow reader whole', async () => {
  const skills = Array.from({ length: 5000 }, (_, at) => `  - skill_${at}\n`).join('');
  const { child, finished } = startCli(project({ [NODE]: `name: a\nskills:\n${skills}` }), 'validate --json');
  child.stdout.once('data', () => {
    child.stdout.pause();
    void sleep(200).then(() => child.stdout.resume());
  });
  const result = await finished;
  expect(result.stdout.length).toBeGreaterThan(1e6);
  expect(result.json().diagnostics).toHaveLength(5000);
});

test('a terminal gets colour, but not under NO_COLOR', async () => {
  const root = project(UNKNOWN_SKILL);
  const [coloured, plain] = [
    openTerminal(root, 'validate'),
    openTerminal(root, 'validate', { env: { NO_COLOR: '1' } }),
  ];
  expect([await coloured.exited, await plain.exited]).toEqual([1, 1]);
  expect(coloured.raw()).toContain('\x1b[31m');
  expect(plain.raw()).not.toMatch(/\[\d+m/);
  expect(plain.screen()).toBe(coloured.screen());
});

test('--watch redraws after each change, until Ctrl-C', async () => {
  const root = project();
  const terminal = openTerminal(root, 'validate --watch');
  await terminal.waitFor(/status successful\n.*Watching/);
  writeFiles(root, UNKNOWN_SKILL);
  await terminal.waitFor(/Unknown skill "nope".*status error/s);
  writeFiles(root, { 'skills/nope/SKILL.md': '---\nname: nope\ndescription: New.\n---\nDo it.\n' });
  await terminal.waitFor(/skill nope.*status successful/s);
  expect(terminal.screen()).not.toContain('status error');
  terminal.type(KEYS.ctrlC);
  expect(await terminal.exited).toBe(0);
});

test('--watch --json gives a line a report, and outlives a target that goes away', async () => {
  const root = project();
  const { output } = startCli(root, 'validate ability.general --watch --json');
  const expectLast = (report: object) =>
    vi.waitFor(() => expect(JSON.parse(output.stdout.trimEnd().split('\n').at(-1)!)).toMatchObject(report), 60_000);
  await expectLast({ status: 'successful' });
  renameSync(join(root, 'abilities'), join(root, 'away'));
  await expectLast({ error: { code: 'not-found' } });
  renameSync(join(root, 'away'), join(root, 'abilities'));
  await expectLast({ status: 'successful' });
});

test('--watch does not report again for its own output in the project', async () => {
  const root = project();
  const { output } = startCli(root, 'validate --watch --json');
  await vi.waitFor(() => expect(output.stdout).toContain('"successful"'), 60_000);
  writeFiles(root, { 'report.json': output.stdout });
  await sleep(300);
  writeFiles(root, UNKNOWN_SKILL);
  await vi.waitFor(() => expect(output.stdout).toContain('ref-unresolved'), 60_000);
  expect(output.stdout.match(/"status":"successful"/g)).toHaveLength(1);
});
