#!/usr/bin/env node
import { version } from '../package.json';
import { loadProgram } from './load-program.ts';
import { scanArguments } from './scan-arguments.ts';

/** These run again and again, and need most of the engine. Any other starts sooner from the few chunks that it needs. */
const RUN_AFTER_EDITS = /^agent-hook$|(?:^| )(?:validate|rename|delete)$/;

const args = process.argv.slice(2);
const { language, stdio, noCache, command } = scanArguments(args);
if (noCache) process.env.TRISMIND_CACHE = 'off';

if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  process.stdout.on('error', () => {}).write(`${version}\n`);
} else if (stdio) {
  const { startLanguageServer } = await import('../server/lsp/main.ts');
  await startLanguageServer({ language });
} else {
  const { runProgram } = RUN_AFTER_EDITS.test(command) ? loadProgram(command) : await import('./program.ts');
  await runProgram(args, version);
}
