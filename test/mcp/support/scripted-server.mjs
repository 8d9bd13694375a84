// A stdio MCP server that behaves as the JSON file named by its argument says.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const script = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const filled = (text) => text.replace(/\$(\w+)/g, (_, name) => process.env[name] ?? '(unset)');

if (script.stubborn) {
  const forever = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
  const children = script.stubborn.map((detached) =>
    spawn(process.execPath, ['-e', forever], { detached, stdio: 'inherit' }),
  );
  writeFileSync(`${process.argv[2]}.pids`, JSON.stringify([process.pid, ...children.map((child) => child.pid)]));
  process.on('SIGTERM', () => {});
}
if (script.stdout) console.log(script.stdout);
if (script.flood) process.stderr.write('a line of noise\n'.repeat(script.flood));
if (script.stderr) console.error(filled(script.stderr));

function answer(method, params) {
  if (method !== 'initialize')
    return script.pages?.[params?.cursor ?? 'first'] ?? { error: { code: -32602, message: 'no such page' } };
  const protocolVersion = script.protocol ?? params.protocolVersion;
  return {
    result: {
      protocolVersion,
      capabilities: script.capabilities ?? { tools: {} },
      serverInfo: { name: 'scripted', version: '1' },
    },
  };
}

if (script.exit !== undefined) process.exitCode = script.exit;
else {
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (method === 'server/discover' && script.beforeInitialize === 'exit') process.exit(1);
    if (method === 'server/discover' && script.beforeInitialize === 'ignore') continue;
    if (id === undefined || script.silent) continue;
    const message = JSON.stringify({ jsonrpc: '2.0', id, ...answer(method, params) });
    console.log(script.echo ? filled(message) : message);
  }
}
