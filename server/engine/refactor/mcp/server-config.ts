import { splitCommand } from '../../base/split-command.ts';

/** The fields that we write into a new `config.yaml`, in the order that we write them. */
export interface ServerConfig {
  readonly type: 'remote' | 'local';
  readonly description?: string;
  readonly url?: string;
  readonly transport?: 'http' | 'sse';
  readonly headers?: Readonly<Record<string, string>>;
  readonly auth?: {
    readonly type: 'none' | 'bearer' | 'oauth';
    readonly token_env?: string;
    readonly client_id?: string;
    readonly scopes?: readonly string[];
  };
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

/** Changes every string that may hold `${NAME}`. `path` leads to it from the top of the config. */
export function mapConnectionStrings(
  config: ServerConfig,
  change: (text: string, path: readonly (string | number)[]) => string,
): ServerConfig {
  const one = (text: string | undefined, ...path: string[]): string | undefined => text && change(text, path);
  const list = (items: readonly string[] | undefined, ...path: string[]): string[] | undefined =>
    items?.map((text, index) => change(text, [...path, index]));
  const map = (values: Readonly<Record<string, string>> | undefined, key: string): Record<string, string> | undefined =>
    values && Object.fromEntries(Object.entries(values).map(([name, text]) => [name, change(text, [key, name])]));
  const { auth } = config;
  return {
    ...config,
    url: one(config.url, 'url'),
    headers: map(config.headers, 'headers'),
    auth: auth && {
      ...auth,
      client_id: one(auth.client_id, 'auth', 'client_id'),
      scopes: list(auth.scopes, 'auth', 'scopes'),
    },
    command: one(config.command, 'command'),
    args: list(config.args, 'args'),
    env: map(config.env, 'env'),
    cwd: one(config.cwd, 'cwd'),
  };
}

export function isVariableName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

/** In words that each end with a NUL: `A=1`, or a statement such as `export A=1 &&`, `set A=1 &` or `$env:A = 1;`. */
const ASSIGNMENT = /([a-z_]\w*)=([^\0]*)\0|(?:export\0|set\0|\$env:)([a-z_]\w*)\0?=\0?([^\0]*?)\0?(?:;|&&?)\0/giy;

/** Reads what is assigned before a command, in any shell's way. A command with no `args` may be a whole line. */
export function withAssignmentsAsEnv<Config extends Pick<ServerConfig, 'command' | 'args' | 'env'>>(
  config: Config,
): Config {
  const { command: first = '', args: given = [] } = config;
  const words = given.length > 0 ? [first, ...given] : (splitCommand(first) ?? [first]);
  const line = words.map((word) => `${word}\0`).join('');
  const found = [...line.matchAll(ASSIGNMENT)];
  if (found.length === 0) return config;
  const assigned = found.map((match) => [match[1] ?? match[3], match[2] ?? match[4]]);
  const [command, ...args] = line.replace(ASSIGNMENT, '').split('\0').slice(0, -1);
  const env = { ...config.env, ...Object.fromEntries(assigned) };
  return { ...config, command, args: args.length > 0 ? args : undefined, env };
}
