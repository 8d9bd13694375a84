import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { underline } from '../../cli/render/excerpt.ts';
import { githubLines, textLines } from '../../cli/render/line-formats.ts';
import { repositoryAround } from '../../cli/render/repository.ts';
import { sarifLog } from '../../cli/render/sarif.ts';
import { treeLines } from '../../cli/render/tree.ts';
import { withoutStyles } from '../../cli/terminal/style.ts';
import { widthOf } from '../../cli/terminal/width.ts';
import type { Branch, CheckResult, Report, ReportedDiagnostic } from '../../server/engine/base/report.ts';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const fault: ReportedDiagnostic = {
  file: 'node.yaml',
  line: 9,
  column: 10,
  endLine: 9,
  endColumn: 14,
  severity: 'error',
  code: 'ref-unresolved',
  message: 'Unknown skill "nope".',
};

const reportOf = (changes: Partial<ReportedDiagnostic> = {}): Report => ({
  status: 'error',
  summary: { checks: 5, successful: 4, errors: 1, warnings: 0, not_run: 1 },
  diagnostics: [{ ...fault, ...changes }],
});

describe('tree', () => {
  const check = (label: string, status: CheckResult['status'] = 'passed'): CheckResult => ({
    label,
    status,
    diagnostics: status === 'failed' ? [fault] : [],
  });
  const branch = (kind: string, id: string, checks: CheckResult[], children: Branch[] = []) => ({
    kind,
    id,
    checks,
    children,
  });
  const branches = [
    branch(
      'ability',
      'a',
      [check('ability.yaml')],
      [branch('node', 'bad', [check('references', 'failed')]), branch('node', 'good', [check('node.yaml')])],
    ),
    branch('tool', 'b', [check('tool.py'), check('import', 'not-run')]),
  ];
  const excerpt = () => ({ text: 'skills: [nope]', start: 9, end: 13 });
  const tree = (wholeProject: boolean) =>
    treeLines({ report: reportOf(), branches, wholeProject, excerpt }).map(withoutStyles);

  test('opens what fails and folds the rest', () => {
    expect(tree(true)).toEqual([
      '❎ ability a',
      '├─ ✅ ability.yaml',
      '├─ ❎ node bad',
      '│  └─ ❎ references',
      '│     node.yaml:9:10',
      '│     error[ref-unresolved] Unknown skill "nope".',
      '│      9 │ skills: [nope]',
      '│        │          ^^^^',
      '└─ ✅ node good',
      '✅ tool b  import: not run',
      '',
      '1 check not run',
      'checks 5  successful 4  error 1  status error',
    ]);
  });

  test('folds nothing of a target', () => {
    expect(tree(false).join('\n')).toContain('✅ tool b\n├─ ✅ tool.py\n└─ ➖ import: not run');
  });
});

describe('the underline', () => {
  const around = (before: string, token: string, after: string, width = 40) =>
    underline({ text: before + token + after, start: before.length, end: before.length + token.length }, width);

  test('stands under Chinese, emoji, tabs and escaped controls', () => {
    expect(around('\t名🚄\x1b: ', '行程', '!')).toEqual({
      line: '    名🚄\\u001b: 行程!',
      carets: `${' '.repeat(16)}^^^^`,
    });
  });

  test('keeps the token in sight on a huge line', () => {
    expect(around('a'.repeat(1e6), 'HERE', 'b'.repeat(1e6), 16)).toEqual({
      line: '…aaaaaHEREbbbbb…',
      carets: '      ^^^^',
    });
  });

  test('marks an empty range', () => expect(around('key:', '', '').carets).toBe('    ^'));

  test('never passes the width', () => {
    const text = fc
      .array(fc.constantFrom('a', ' ', '行', '🚄', '\t', '\x07'), { maxLength: 60, size: 'max' })
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, text, text, fc.integer({ min: 16, max: 80 }), (before, token, after, width) => {
        const { line, carets } = around(before, `x${token}`, after, width);
        expect(Math.max(widthOf(line), carets.length)).toBeLessThanOrEqual(width);
        expect(widthOf(line.slice(0, line.indexOf('x')))).toBe(carets.indexOf('^'));
      }),
    );
  });
});

test('text is one line a fault', () => {
  expect(textLines(reportOf({ message: 'a\nb' }), String).map(withoutStyles)).toEqual([
    'node.yaml:9:10: error: a b [ref-unresolved]',
  ]);
});

test('github escapes names and messages, so that they stay text', () => {
  expect(githubLines(reportOf({ file: 'a,b::c%\n.md', message: '100%\r\n::stop-commands::x' }), String)).toEqual([
    '::error file=a%2Cb%3A%3Ac%25%0A.md,line=9,endLine=9,col=10,endColumn=14,title=ref-unresolved::100%25%0D%0A::stop-commands::x',
  ]);
  expect(githubLines(reportOf({ endLine: 12 }), String)[0]).toContain('line=9,endLine=12,title=');
});

test('sarif gives encoded URIs from the repository, also in a worktree', () => {
  const repository = scratchFolder();
  writeFiles(repository, { '.git': 'gitdir: ../main/.git/worktrees/x\n' });
  const root = join(repository, 'agents', '旅 a');
  const log: any = sarifLog(
    { report: reportOf({ file: 'a#1%.md' }), excerpt: () => undefined },
    root,
    repositoryAround(root),
  );
  expect(log.runs[0].results[0]).toMatchObject({ ruleId: 'ref-unresolved', level: 'error' });
  expect(log.runs[0].results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'agents/%E6%97%85%20a/a%231%25.md', uriBaseId: '%SRCROOT%' },
    region: { startLine: 9, startColumn: 10, endLine: 9, endColumn: 14 },
  });
});

const sarifRunOf = (report: Report) => (sarifLog({ report, excerpt: () => undefined }, '/p', '/p') as any).runs[0];

test('in sarif, braces are no placeholder and brackets no link', () => {
  const message = '{{ a }} {0} [b](1)';
  const { results, tool } = sarifRunOf(reportOf({ message, related: [{ ...fault, message }] }));
  const text = '{{{{ a }}}} {{0}} [b] (1)';
  expect(results).toMatchObject([{ message: { text }, relatedLocations: [{ message: { text } }] }]);
  for (const { help } of tool.driver.rules) expect(help.text.replace(/\{\{|\}\}/g, '')).not.toMatch(/[{}]/);
});

test('sarif holds what GitHub takes, errors first, and says so', () => {
  const warnings = Array(25_000).fill({ ...fault, severity: 'warning' });
  expect(sarifRunOf({ ...reportOf(), diagnostics: warnings }).invocations).toBeUndefined();
  const { results, invocations } = sarifRunOf({ ...reportOf(), diagnostics: [...warnings, fault] });
  expect([results.length, results[0].level]).toEqual([25_000, 'error']);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('25001');
});

test("sarif's fingerprints tell faults apart, and outlive moved lines, line ends and the language", () => {
  const root = scratchFolder();
  const fingerprints = (text: string, language = 'en') => {
    writeFiles(root, { ...BASE, [PATHS.respond]: text });
    const [{ results }] = runCli(root, `validate --format sarif --lang ${language}`).json().runs;
    return results.map((result: any) => result.partialFingerprints.primaryLocationLineHash);
  };
  const before = fingerprints('name: Respond\nskills: [aa, bb]\ntools:\n  - cc\n');
  expect(new Set(before).size).toBe(3);
  const after = fingerprints('tools:\r\n    - dd\r\n    - cc\r\n\r\nskills: [aa, bb]\r\nname: Respond\r\n', 'zh');
  expect(after.slice(1)).toEqual([before[2], before[0], before[1]]);
});
