import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

function project(files = {}, root = scratchFolder()) {
  writeFiles(root, { ...BASE, ...files });
  return root;
}

describe('at the root of a monorepo', () => {
  function monorepo() {
    const top = scratchFolder();
    writeFiles(top, { 'README.md': 'Hello\n', '.git/HEAD': '' });
    project({ [PATHS.respond]: 'name: A\nskills: [parse-intent]\n' }, join(top, 'packages/a'));
    project({ [PATHS.plan]: 'name: no\n', 'notes.md': 'Notes\n' }, join(top, 'packages/b/agent'));
    return top;
  }
  const [A, B] = [`packages/a/${PATHS.respond}`, `packages/b/agent/${PATHS.plan}`];

  test('a path finds its project', () => {
    const top = monorepo();
    const { status, stdout } = runCli(top, `validate ${A} README.md --format text`);
    expect([status, stdout.split(':')[0]]).toEqual([1, A]);
    expect(runCli(top, 'validate packages/b/agent --json').json()).toMatchObject({
      root: join(top, 'packages/b/agent'),
      diagnostics: [{ file: PATHS.plan }],
    });
    expect(runCli(top, 'validate README.md').status).toBe(2);
  });

  test('several projects give one report', () => {
    const top = monorepo();
    const report = runCli(top, `validate ${A} ${B} --json`).json();
    expect(report).toMatchObject({
      status: 'error',
      summary: { errors: 1, warnings: 1 },
      diagnostics: [{ file: A }, { file: B }],
    });
    expect(runCli(top, 'validate packages').stdout).toMatch(
      /^packages\/a\/\n.*skills: \[parse-intent\].*\npackages\/b\/agent\/\n/s,
    );
    expect(runCli(join(top, 'packages'), 'validate . --format github').stdout).toContain(`file=${B},`);
  });

  test('a file of no resource is passed over, and each project is fixed', () => {
    const top = monorepo();
    expect(runCli(top, `validate --fix packages/b/agent/notes.md ${A}`).status).toBe(0);
    expect(readFiles(top)[A]).toContain('parse_intent');
  });
});

test.each([
  ['validate general/plan', 'validate node.general/plan'],
  ['validate general', 'validate ability.general'],
  ['node validate general/plan', 'node validate node.general/plan'],
  ['context general/plan', 'context node.general/plan'],
  ['render general/plan', 'render node.general/plan'],
  ['knowledge preview guides', 'knowledge preview knowledge.guides'],
  ['mcp disable github search --dry-run', 'mcp disable mcp.github search --dry-run'],
  ['mcp schema github search', 'mcp schema mcp.github search'],
  ['graph general', 'graph ability.general'],
  ['node rename general/plan think --dry-run', 'node rename node.general/plan think --dry-run'],
])('"%s" is "%s"', (plain, withKind) => {
  const root = project();
  const [one, other] = [runCli(root, plain), runCli(root, withKind)];
  expect([one.status, other.status, other.stdout]).toEqual([0, 0, one.stdout]);
});

test('--strict says why it failed', () => {
  const root = project({ [PATHS.plan]: 'name: no\n' });
  expect(runCli(root, 'validate --strict').stdout).toContain('--strict allows no warning');
  expect(runCli(root, 'validate --strict --format text').stderr).toContain('--strict allows no warning');
  expect(runCli(root, 'validate').stdout).not.toContain('--strict');
});

test('the shell does not advise --stdin', () => {
  const { stdout, stderr } = runCli(project(), 'shell', { input: 'config\nset integrations.maps.token made-up\n' });
  expect(stdout + stderr).toContain('with no value');
  expect(stdout + stderr).not.toContain('--stdin');
});

test('a step of apply takes an id with its kind', () => {
  const input = JSON.stringify([{ op: 'rename', kind: 'node', id: 'node.general/plan', newId: 'draft' }]);
  expect(runCli(project(), 'apply - --dry-run --json', { input }).json().moved).toEqual([
    { from: 'abilities/general/nodes/plan', to: 'abilities/general/nodes/draft' },
  ]);
});
