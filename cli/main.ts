#!/usr/bin/env node
import { version } from '../package.json';
import { loadProgram, type ScriptName } from './load-program.ts';
import { scanArguments } from './scan-arguments.ts';

/** These run again and again, and need most of the engine. Any other starts sooner from the few chunks that it needs. */
function scriptFor(command: string, args: readonly string[]): ScriptName | undefined {
  if (/^agent-hook$|(?:^| )validate$/.test(command))
    return args.includes('--fix') || args.includes('--watch') ? 'changing' : 'checking';
  return /(?:^| )(?:rename|delete)$/.test(command) ? 'changing' : undefined;
}

const args = process.argv.slice(2);
const { language, stdio, noCache, command } = scanArguments(args);
if (noCache) process.env.TRISMIND_CACHE = 'off';

if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  process.stdout.on('error', () => {}).write(`${version}\n`);
} else if (stdio) {
  const { startLanguageServer } = await import('../server/lsp/main.ts');
  await startLanguageServer({ language });
} else {
  const script = scriptFor(command, args);
  const { runProgram } = script ? loadProgram(script, command) : await import('./program.ts');
  await runProgram(args, version);
}
