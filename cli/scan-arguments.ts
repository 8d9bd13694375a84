import { PUBLIC_KINDS } from '../server/engine/api/base.ts';

export interface EarlyOptions {
  readonly language: string | undefined;
  /** `--stdio` with no command: start the language server. */
  readonly stdio: boolean;
  /** A failure must be printed as JSON too. */
  readonly json: boolean;
  readonly noCache: boolean;
  /** Such as `validate` or `skill rename`. It is a guess, good enough to choose among compiled code. */
  readonly command: string;
}

const TAKES_VALUE = new Set(['--lang', '--format', '--clientProcessId', '-C']);

/** What must be known before the parser is loaded, or even when it rejects the line. */
export function scanArguments(args: readonly string[]): EarlyOptions {
  const options = new Map<string, string | undefined>();
  const words: string[] = [];
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const word = args[at] ?? '';
    const equals = word.indexOf('=');
    if (!word.startsWith('-')) words.push(word);
    else if (equals > 0) options.set(word.slice(0, equals), word.slice(equals + 1));
    else options.set(word, TAKES_VALUE.has(word) ? args[++at] : undefined);
  }
  return {
    language: options.get('--lang'),
    stdio: options.has('--stdio') && words.length === 0 && !options.has('--help') && !options.has('-h'),
    json: options.has('--json') || options.get('--format') === 'json',
    noCache: options.has('--no-cache'),
    command: words.slice(0, PUBLIC_KINDS.some((kind) => kind === words[0]) ? 2 : 1).join(' '),
  };
}
