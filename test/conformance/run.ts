// Runs the official MCP conformance suite's client scenarios against the built program. See docs/mcp.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { makeCertificate } from '../mcp/support/certificate.ts';

const [suite, ...wanted] = process.argv.slice(2);
if (!suite) throw new Error('Usage: npm run conformance -- FOLDER-OF-THE-SUITE [SCENARIO…]');

/** What the program does not do by design: call a tool, or log in without a person. */
const OUT_OF_SCOPE =
  /tools_call|elicitation|sse-retry|sep-2322|http-custom-headers|http-invalid-tool|preservation|client-credentials|cross-app|enterprise|dpop|wif-/;

const folder = mkdtempSync(join(tmpdir(), 'trismind-conformance-'));
const { cert, key } = makeCertificate();
writeFileSync(join(folder, 'cert.pem'), cert);
const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(folder, 'cert.pem'), CERT: cert, KEY: key };
const run = (...args: string[]) =>
  spawnSync(
    process.execPath,
    ['--import', join(import.meta.dirname, 'over-loopback-tls.mjs'), resolve(suite, 'dist/index.js'), ...args],
    { cwd: folder, env, encoding: 'utf8' },
  );

const listed = [...run('list', '--client').stdout.matchAll(/^ +- (\S+)/gm)].map((match) => match[1]!);
const scenarios = wanted.length > 0 ? wanted : listed.filter((name) => !OUT_OF_SCOPE.test(name));
const client = `${process.execPath} ${join(import.meta.dirname, 'client.mjs')}`;
let passed = 0;
for (const scenario of scenarios) {
  const { stdout, stderr } = run('client', '--command', client, '--scenario', scenario);
  const output = stdout + stderr;
  // A warning is a SHOULD that was not followed, so it is shown but fails nothing.
  const [, good, failed, warnings] = /Passed: (\d+)\/\d+, (\d+) failed, (\d+) warnings/.exec(output) ?? [];
  const passes = Number(good) > 0 && failed === '0';
  if (passes) passed++;
  console.log(`${passes ? 'pass' : 'FAIL'}  ${scenario}${Number(warnings) > 0 ? `  (${warnings} warnings)` : ''}`);
  if (wanted.length > 0) console.log(output);
}
console.log(`${passed} of ${scenarios.length}; ${listed.length - scenarios.length} not run`);
rmSync(folder, { recursive: true });
