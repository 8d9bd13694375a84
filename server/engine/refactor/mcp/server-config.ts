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

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** Reads `NAME=value` before a command as a shell does. A command that starts so and has no `args` may be a whole line. */
export function withAssignmentsAsEnv<Config extends Pick<ServerConfig, 'command' | 'args' | 'env'>>(
  config: Config,
): Config {
  const { command: first = '', args: given = [] } = config;
  if (!ASSIGNMENT.test(first)) return config;
  const words = given.length > 0 ? [first, ...given] : (splitCommand(first) ?? [first]);
  const assigned: [string, string][] = [];
  for (const word of words) {
    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name === undefined) break;
    assigned.push([name, value]);
  }
  const [command, ...args] = words.slice(assigned.length);
  const env = { ...config.env, ...Object.fromEntries(assigned) };
  return { ...config, command, args: args.length > 0 ? args : undefined, env };
}
