import { splitCommand, t, UsageError } from '../../../server/engine/api/base.ts';
import { isVariableName, type ServerConfig, withAssignmentsAsEnv } from '../../../server/engine/api/operations.ts';

export interface ConnectionFlags {
  readonly description?: string;
  readonly url?: string;
  readonly transport?: 'http' | 'sse';
  readonly header?: readonly string[];
  readonly tokenEnv?: string;
  readonly oauth?: boolean;
  readonly clientId?: string;
  readonly scope?: readonly string[];
  /** The program and its arguments, as one line. */
  readonly command?: string;
  /** The same, as the words after `--`. */
  readonly words?: readonly string[];
  readonly env?: readonly string[];
  readonly cwd?: string;
}

/** As much of a config as the flags give. */
export interface Draft {
  readonly config: ServerConfig;
  /** False while no flag says whether the server is remote or local. */
  readonly hasType: boolean;
  readonly hasAddress: boolean;
  /** Headers or variables that were named without a value. */
  readonly unasked: readonly string[];
}

export const isHeaderName = (name: string): boolean => /^[\w!#$%&'*+.^`|~-]+$/.test(name);

export function draftFromFlags(flags: ConnectionFlags): Draft {
  const { description, url, transport, header, tokenEnv, clientId, scope, env, cwd } = flags;
  const [command, ...args] = commandWords(flags);
  const usesOAuth = flags.oauth === true || clientId !== undefined || scope !== undefined;
  const isRemote = usesOAuth || [url, transport, header, tokenEnv].some((flag) => flag !== undefined);
  const isLocal = [command, env, cwd].some((flag) => flag !== undefined);
  if (isRemote && isLocal) {
    throw usage(
      t(
        'A server is remote (--url, --header, --token-env, --oauth) or local (--command, --env, --cwd), not both.',
        '服务器要么是远程的（--url、--header、--token-env、--oauth），要么是本地的（--command、--env、--cwd），不能混用。',
      ),
    );
  }
  if (usesOAuth && tokenEnv !== undefined) {
    throw usage(t('Use --token-env or OAuth, not both.', '--token-env 和 OAuth 只能使用其中一种。'));
  }
  if (command !== undefined && /^https?:\/\//i.test(command)) {
    throw usage(t('The address of a remote server goes after --url.', '远程服务器的地址应写在 --url 之后。'));
  }

  if (isLocal) {
    const { values, unasked } = namedValues(env, '=', isVariableName, '--env NAME=value');
    const config = withAssignmentsAsEnv<ServerConfig>({
      type: 'local',
      description,
      command,
      args: args.length > 0 ? args : undefined,
      env: values,
      cwd,
    });
    return { config, hasType: true, hasAddress: config.command !== undefined, unasked };
  }
  const { values, unasked } = namedValues(header, ':', isHeaderName, "--header 'Name: value'");
  const bearer = tokenEnv === undefined ? undefined : ({ type: 'bearer', token_env: tokenEnv } as const);
  const auth = usesOAuth ? ({ type: 'oauth', client_id: clientId, scopes: scope } as const) : bearer;
  const config: ServerConfig = { type: 'remote', description, url, transport, headers: values, auth };
  return { config, hasType: isRemote, hasAddress: url !== undefined, unasked };
}

function commandWords({ command, words = [] }: ConnectionFlags): readonly string[] {
  if (command === undefined) return words;
  if (words.length > 0) {
    throw usage(
      t(
        'Put the whole command in one pair of quotes: --command "COMMAND ARGS…".',
        '请把整条命令写在一对引号中：--command "命令 参数…"。',
      ),
    );
  }
  const split = splitCommand(command);
  if (!split) throw usage(t('A quote in --command is not closed.', '--command 中的引号没有闭合。'));
  return split;
}

function namedValues(
  written: readonly string[] = [],
  sign: string,
  isName: (name: string) => boolean,
  form: string,
): { values: Record<string, string> | undefined; unasked: string[] } {
  const values: [string, string][] = [];
  const unasked: string[] = [];
  for (const item of written) {
    const [name = '', ...rest] = item.split(sign);
    // The item is not quoted, because it may be a secret.
    if (!isName(name)) throw usage(t(`Write it as ${form}.`, `正确的写法是 ${form}。`));
    if (rest.length === 0) unasked.push(name);
    else values.push([name, sign === ':' ? rest.join(sign).trim() : rest.join(sign)]);
  }
  return { values: values.length > 0 ? Object.fromEntries(values) : undefined, unasked };
}

function usage(message: string): UsageError {
  return new UsageError('usage', message);
}
