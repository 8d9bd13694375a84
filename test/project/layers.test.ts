import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles, scratchFolder } from '../support/scratch.ts';

const LAYERS =
  'base syntax secrets schema retrieval db model edit check refactor ide host integrations operations api'.split(' ');

test('the linter refuses an import of a later layer, and I/O outside host', () => {
  expect(readdirSync('server/engine').sort()).toEqual(LAYERS.toSorted());
  const files: Record<string, string> = {};
  const breaches: string[] = [];
  const add = (path: string, text: string, isBreach: boolean) => {
    files[`server/engine/${path}`] = text;
    if (isBreach) breaches.push(`server/engine/${path}`);
  };
  for (const [at, layer] of LAYERS.entries()) {
    for (const [to, other] of LAYERS.entries()) {
      add(`${layer}/type-${other}.ts`, `import type { A } from '../${other}/a.ts';\nexport type B = A;\n`, to > at);
      add(`${layer}/in/lazy-${other}.ts`, `export const a = import('../../${other}/a.ts');\n`, to > at);
    }
    add(`${layer}/io.ts`, "export { readFile } from 'node:fs/promises';\n", layer !== 'host');
    add(`${layer}/front.ts`, "export { a } from '../../lsp/a.ts';\n", true);
  }
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  copyFileSync('.oxlintrc.json', join(cwd, '.oxlintrc.json'));
  const linter = resolve('node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [linter, '--format=json', 'server'], { cwd, encoding: 'utf8' });
  const refused = JSON.parse(stdout).diagnostics.filter(({ code }) => code.includes('no-restricted-imports'));
  expect(refused.map(({ filename }) => filename.replaceAll('\\', '/')).sort()).toEqual(breaches.sort());
});
