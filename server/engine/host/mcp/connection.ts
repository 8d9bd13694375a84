import { homedir } from 'node:os';
import { extname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { listAt, recordAt, stringAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits } from '../../base/text.ts';
import { foldersOnPath, variableOf } from '../python/find-program.ts';
import { looksLikeVariableName } from '../../secrets/values.ts';
import { findVariables } from '../../secrets/variables.ts';
import { findSecrets, mayBeSecret } from '../../refactor/mcp/literal-secrets.ts';
import type { Mask } from './mask.ts';
import { isVariableName, mapConnectionStrings, type ServerConfig } from '../../refactor/mcp/server-config.ts';
import type { Environment } from '../user-folders.ts';
import { serverEnvironment } from './stdio/environment.ts';

/** A server's connection fields, with their variables filled in. It holds secrets, and is never shown. */
export type Connection = LocalConnection | RemoteConnection;

export interface LocalConnection {
  readonly type: 'local';
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
  readonly cwd: string;
  /** Where a bare `command` is looked for. In the project only if the config says so. */
  readonly searched: string[];
}

export interface RemoteConnection {
  readonly type: 'remote';
  readonly url: URL;
  readonly transport: 'http' | 'sse' | undefined;
  readonly headers: Headers;
  /** Absent when the config rules OAuth out, or brings an `Authorization` of its own. */
  readonly oauth: OAuthSettings | undefined;
  readonly hasCredential: boolean;
  /** The variables to check when the server turns us away. */
  readonly credentialVariables: readonly string[];
}

export interface OAuthSettings {
  /** False when we only try OAuth because the server answers 401. */
  readonly declared: boolean;
  readonly clientId: string | undefined;
  readonly scopes: readonly string[];
}

/** `data` is that of a `config.yaml`. `mask` learns every value that must not be shown. */
export function resolveConnection(root: string, data: unknown, env: Environment, mask: Mask): Connection {
  const used = new Map<string, string>();
  const unset = new Set<string>();
  const fill = (text: string): string => {
    const edits = findVariables(text).map(({ start, end, name, fallback }) => {
      const value = variableIn(env, name);
      if (value) used.set(name, value);
      else if (value === undefined && !fallback) unset.add(name);
      return { start, end, text: value || (fallback?.text ?? '') };
    });
    return applyEdits(text, edits);
  };
  const written = connectionFields(data);
  const config = mapConnectionStrings(written, fill);
  const tokenVariable = tokenVariableOf(data);
  // What stands there may be the token itself.
  const shown = (name: string): string =>
    name === tokenVariable && !looksLikeVariableName(name)
      ? t('the variable that "auth.token_env" names', '"auth.token_env" 所指的变量')
      : name;
  if (unset.size > 0) throw unsetVariables([...unset].map(shown));

  const secrets = findSecrets(config);
  for (const { value } of secrets) mask.hide(value);
  const credentialVariables: string[] = [];
  for (const [name, value] of used) {
    mask.showByName(name, value);
    if (!mayBeSecret(name) && !secrets.some((secret) => secret.value.includes(value.trim()))) continue;
    mask.hide(value);
    credentialVariables.push(name);
  }
  if (config.type === 'local') return localConnection(root, config, env);
  // A header that is only `${NAME:-}` is optional.
  const isSent = ([name, value]: [string, string]): boolean =>
    value.trim() !== '' || !/^\$\{\w+:-\}$/.test(written.headers?.[name] ?? '');
  const headers = Object.fromEntries(Object.entries(config.headers ?? {}).filter(isSent));
  const remote = remoteConnection({ ...config, headers }, mask);
  if (written.auth?.type === 'bearer' && /^Bearer\s*$/.test(remote.headers.get('authorization') ?? '')) {
    throw unsetVariables(findVariables(written.headers?.Authorization ?? '').map(({ name }) => shown(name)));
  }
  return { ...remote, hasCredential: secrets.length > 0, credentialVariables };
}

function variableIn(env: Environment, name: string): string | undefined {
  // Windows has no HOME.
  return variableOf(env, name) ?? (name === 'HOME' ? env.USERPROFILE : undefined);
}

function tokenVariableOf(data: unknown): string | undefined {
  return stringAt(data, 'auth', 'token_env')?.replace(/^\$\{(\w+)\}$/, '$1');
}

/** The fields that the server's `type` uses, with `token_env` as the header that it stands for. */
function connectionFields(data: unknown): ServerConfig {
  const list = (...path: string[]): string[] => listAt(data, ...path).map(String);
  const map = (key: string): [string, string][] =>
    Object.entries(recordAt(data, key)).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : []));
  if (valueAt(data, ['type']) === 'local') {
    const [command, cwd] = [stringAt(data, 'command'), stringAt(data, 'cwd')];
    return { type: 'local', command, args: list('args'), env: Object.fromEntries(map('env')), cwd };
  }
  const type = (['none', 'bearer', 'oauth'] as const).find((each) => each === stringAt(data, 'auth', 'type'));
  const headers = map('headers');
  const tokenVariable = tokenVariableOf(data);
  if (type === 'bearer' && (tokenVariable || !headers.some(([name]) => /^authorization$/i.test(name)))) {
    if (!isVariableName(tokenVariable ?? '')) throw tokenVariableNeeded();
    headers.push(['Authorization', `Bearer \${${tokenVariable}}`]);
  }
  return {
    type: 'remote',
    url: stringAt(data, 'url'),
    transport: (['http', 'sse'] as const).find((each) => each === stringAt(data, 'transport')),
    headers: Object.fromEntries(headers),
    auth: type && { type, client_id: stringAt(data, 'auth', 'client_id'), scopes: list('auth', 'scopes') },
  };
}

function localConnection(root: string, config: ServerConfig, env: Environment): LocalConnection {
  const { args = [], env: declared = {} } = config;
  // Only these two are surely paths on this machine: an argument may be one in a container.
  const [command = '', cwd = ''] = [config.command, config.cwd].map((path) =>
    path?.replace(/^~(?=[\\/]|$)/, () => variableIn(env, 'HOME') ?? homedir()),
  );
  if (
    command.trim() === '' ||
    [command, cwd, args, Object.entries(declared)].flat(2).some((text) => text.includes('\0'))
  ) {
    throw new Refusal(
      'mcp-config-invalid',
      t('Its "command" is empty, or a field holds a NUL character.', '它的 "command" 为空，或某个字段含有 NUL 字符。'),
    );
  }
  const [folder, serverEnv] = [resolve(root, cwd), serverEnvironment(env, declared)];
  const hasOwnPath = variableOf(declared, 'PATH') !== undefined;
  const searched = foldersOnPath(serverEnv).map((entry) => (hasOwnPath && entry ? resolve(folder, entry) : entry));
  // `server.cmd` names a file, where `npx` names a program.
  if (process.platform === 'win32' && extname(command) !== '') searched.push(folder);
  return { type: 'local', command, args, env: serverEnv, cwd: folder, searched };
}

function remoteConnection(
  config: ServerConfig,
  mask: Mask,
): Omit<RemoteConnection, 'hasCredential' | 'credentialVariables'> {
  const { url: address = '', transport, auth } = config;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:') {
    throw new Refusal(
      'mcp-insecure-url',
      t('Its "url", with the variables filled in, is not an HTTPS URL.', '它的 "url" 在代入变量后不是 HTTPS URL。'),
    );
  }
  const headers = new Headers();
  if (url.username || url.password) {
    const basic = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString('base64');
    mask.hide(basic);
    headers.set('authorization', `Basic ${basic}`);
  }
  url.username = url.password = url.hash = '';
  for (const [name, value] of Object.entries(config.headers ?? {})) {
    try {
      headers.set(name, value);
    } catch {
      // The error would quote the value.
      throw new Refusal(
        'mcp-config-invalid',
        t(
          `Its header "${name}" cannot be sent: a header holds no line break, and only Latin-1 characters.`,
          `无法发送它的请求头 "${name}"：请求头不能含有换行，且只能使用 Latin-1 字符。`,
        ),
      );
    }
  }
  const declared = auth?.type === 'oauth';
  const usesOAuth = declared || (auth === undefined && !headers.has('authorization'));
  const oauth = { declared, clientId: auth?.client_id || undefined, scopes: auth?.scopes ?? [] };
  return { type: 'remote', url, transport, headers, oauth: usesOAuth ? oauth : undefined };
}

function unsetVariables(names: readonly string[]): Refusal {
  const list = names.join(', ');
  return new Refusal(
    'mcp-variable-unset',
    t(
      `Its config needs a value for ${list}, and the environment has none. Export it, then try again.`,
      `它的配置需要环境变量 ${list}，但该变量未设置。请先导出，再重试。`,
    ),
  );
}

export function tokenVariableNeeded(): Refusal {
  return new Refusal(
    'mcp-config-invalid',
    t(
      '"auth.token_env" must be the name of the environment variable that holds the token.',
      '"auth.token_env" 必须是保存令牌的环境变量的名称。',
    ),
  );
}
