#!/usr/bin/env node
import { version } from '../package.json';
import { scanArguments } from './scan-arguments.ts';

const args = process.argv.slice(2);
const { language, stdio, noCache } = scanArguments(args);
if (noCache) process.env.TRISMIND_CACHE = 'off';

if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  process.stdout.on('error', () => {}).write(`${version}\n`);
} else if (stdio) {
  const { startLanguageServer } = await import('../server/lsp/main.ts');
  await startLanguageServer({ language });
} else {
  const { runProgram } = await import('./program.ts');
  await runProgram(args, version);
}
