import { listAt, recordAt, valueAt } from '../base/data.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import { endsInSensitiveWord, isCredentialHeader } from './names.ts';
import { type Credential, credentialsInArgument, credentialsInUrls, literalIn, merged, shifted } from './places.ts';
import { withVariablesAsWords } from './variables.ts';

/** Offsets are into the value at `path`, as a string. `name` is the header, variable, parameter or flag. */
export interface LiteralCredential extends Credential {
  readonly path: YamlPath;
}

const isSecret = (name: string): boolean => endsInSensitiveWord(name) || isCredentialHeader(name);

const isShellScript = (argument: string, previous: unknown): boolean =>
  (previous === '-c' || previous === '-lc' || previous === '/c') && /\s/.test(argument);

/** An argument may itself be a command line, as after `sh -c`, where `$NAME` is the shell's own variable. */
function credentialsInCommandLine(line: string): Credential[] {
  if (!/\s/.test(line)) return [];
  let previous = '';
  return [...withVariablesAsWords(line).matchAll(/"[^"]*"|'[^']*'|[^\s"']+/g)].flatMap(({ 0: word, index }) => {
    const quotes = /^["']/.test(word) ? 1 : 0;
    const argument = line.slice(index + quotes, index + word.length - quotes);
    // `--token="a b"` comes as two words.
    const found = credentialsInArgument(argument, quotes ? previous.replace(/=$/, '') : previous, isSecret);
    previous = argument;
    const literals = found.filter(({ start, end }) => !/^(?:\$[\w(]|%\w+%$)/.test(argument.slice(start, end)));
    return shifted(literals, index + quotes);
  });
}

/** The literal credentials in an MCP config's data, however malformed it is. */
export function findLiteralCredentials(mcpConfig: unknown): LiteralCredential[] {
  const credentials: LiteralCredential[] = [];
  const search = (path: YamlPath, find: (text: string) => Credential[]): void => {
    const value = valueAt(mcpConfig, path);
    if (typeof value !== 'string' && typeof value !== 'number') return;
    for (const found of merged(find(String(value)))) credentials.push({ path, ...found });
  };
  const inUrls = (text: string): Credential[] => credentialsInUrls(text, endsInSensitiveWord);

  for (const field of ['url', 'cwd']) search([field], inUrls);
  search(['command'], (text) => [...inUrls(text), ...credentialsInCommandLine(text)]);
  for (const field of ['headers', 'env']) {
    for (const name of Object.keys(recordAt(mcpConfig, field))) {
      search([field, name], (text) => (isSecret(name) ? literalIn(text, name) : inUrls(text)));
    }
  }
  const args = listAt(mcpConfig, 'args');
  for (const index of args.keys()) {
    search(['args', index], (text) => [
      ...(isShellScript(text, args[index - 1]) ? [] : credentialsInArgument(text, args[index - 1], isSecret)),
      ...credentialsInCommandLine(text),
    ]);
  }
  return credentials;
}
