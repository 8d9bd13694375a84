import { expect, test } from 'vitest';
import { RULES } from '../../server/engine/check/rules/index.ts';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const explain = (args: string) => runCli(scratchFolder(), `explain ${args}`);

test('a code is explained with a failing and a fixed example, as text and as JSON', () => {
  const { summary, why, failing, fixed } = explain('ref-unresolved --json').json();
  const { stdout } = explain('ref-unresolved');
  expect(stdout).toContain(`${summary}\n\nWhy it matters\n  ${why}\n\nFailing\n  ${Object.keys(failing.files)[0]}\n`);
  expect(stdout).toContain(`Fixed\n  ${Object.keys(fixed.files)[0]}\n`);
  expect(fixed).not.toEqual(failing);
});

test('with no code, every code is listed', () => {
  expect(explain('').stdout.match(/^ {2}[a-z-]+(?= +(error|warning|off) )/gm)).toEqual(
    RULES.map(({ code }) => `  ${code}`),
  );
  expect(explain('--json').json()).toHaveLength(RULES.length);
});

test.each(['ref-unresloved', 'unresolved'])('"%s" suggests the nearest', (code) => {
  expect(explain(code)).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean "ref-unresolved"?') });
});
