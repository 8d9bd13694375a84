// The suite's "client": a user who adds the server, connects, consents in a browser, and discovers its tools.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const PROGRAM = join(import.meta.dirname, '../../dist/trismind-lsp.js');
const cwd = resolve(mkdtempSync('project-'));
const env = {
  PATH: '',
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  XDG_STATE_HOME: `${cwd}-state`,
  TRISMIND_CACHE: 'off',
};

async function run(...args) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd, env, stdio: ['ignore', 'inherit', 'pipe'] });
  const exit = once(child, 'close');
  for await (const line of createInterface({ input: child.stderr })) {
    console.error(line);
    const link = /https:\/\/127\.0\.0\.1:\S+code_challenge\S+/.exec(line)?.[0];
    if (link) await fetch(link);
  }
  const [code] = await exit;
  if (code !== 0) process.exit(code);
}

const { client_id: clientId } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
await run('init');
await run('mcp', 'add', 'suite', '--url', process.argv.at(-1), ...(clientId ? ['--client-id', clientId] : []));
await run('mcp', 'connect', 'suite', '--timeout', '15');
await run('mcp', 'discover', 'suite');
