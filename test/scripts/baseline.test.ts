import { execFileSync, spawnSync } from 'node:child_process';
import { cachedDataVersionTag } from 'node:v8';
import { expect, test } from 'vitest';
import { cliEnvironment, commandLine } from '../support/cli.ts';
import { BASE, expectDiagnostics } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

test("validate has none of Python's parser optimised, which would hold up its exit", () => {
  const cwd = scratchFolder();
  writeFiles(cwd, BASE);
  const args = ['--trace-wasm-compilation-times', ...commandLine('validate')];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd,
    env: cliEnvironment(),
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  expect(stdout.match(/using Liftoff/gi)?.length).toBeGreaterThan(100);
  expect(stdout.match(/using TurboFan/gi)).toBeNull();
});

test("in another program's process, parsing Python changes no flag of V8", async () => {
  await expectDiagnostics('');
  const untouched = execFileSync(process.execPath, [...process.execArgv, '-p', 'v8.cachedDataVersionTag()']);
  expect(cachedDataVersionTag()).toBe(Number(untouched));
});
