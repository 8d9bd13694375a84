import { isRecord, recordAt, stringAt, valueAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import { isVariableName, type ServerConfig, withAssignmentsAsEnv } from '../server-config.ts';

/** Our transport for each host's name of one. `undefined` means that it is detected. */
const REMOTE_TYPES = new Map<string, 'http' | 'sse' | undefined>([
  ['remote', undefined],
  // VS Code's "http" falls back to SSE, as our detection does.
  ['http', undefined],
  ['streamablehttp', 'http'],
  ['sse', 'sse'],
]);
const LOCAL_TYPES = ['stdio', 'local'];

const COMMON_KEYS = ['type', 'transport', 'description'];
const URL_KEYS = ['url', 'httpUrl', 'serverUrl'];
const HEADER_KEYS = ['headers', 'http_headers', 'env_http_headers'];
const AUTH_KEYS = ['bearer_token', 'bearer_token_env_var', 'oauth', 'auth', 'scopes'];
const LOCAL_KEYS = [...COMMON_KEYS, 'command', 'args', 'env', 'env_vars', 'cwd'];
const REMOTE_KEYS = [...COMMON_KEYS, ...URL_KEYS, ...HEADER_KEYS, ...AUTH_KEYS];
const CLIENT_ID_KEYS = ['clientId', 'client_id', 'CLIENT_ID'];

export interface ConvertedEntry {
  /** Its strings still hold the host's variables, and any literal secrets. */
  readonly config: ServerConfig;
  /** The keys for which we have no field. */
  readonly dropped: readonly string[];
  /** The variables that Codex passes on only if they are set. */
  readonly optional: readonly string[];
}

/** One host's entry in our fields. The hosts' keys do not clash, so one reader serves them all. */
export function convertEntry(entry: unknown): ConvertedEntry {
  if (!isRecord(entry)) throw cannotImport(t('It is not an object.', '它不是对象。'));
  const written = stringAt(entry, 'type') ?? stringAt(entry, 'transport');
  const type = written?.toLowerCase().replace(/[-_]/g, '');
  if (type !== undefined && !REMOTE_TYPES.has(type) && !LOCAL_TYPES.includes(type)) {
    throw cannotImport(t(`Its transport "${written}" is not supported.`, `不支持它的传输方式 "${written}"。`));
  }
  const isLocal = type === undefined ? text(entry, 'command') !== undefined : LOCAL_TYPES.includes(type);
  const config = isLocal ? localConfig(entry) : remoteConfig(entry, type);
  const dropped = keysBeside(entry, isLocal ? LOCAL_KEYS : REMOTE_KEYS);
  for (const key of isLocal ? [] : ['oauth', 'auth']) {
    const known = ['enabled', 'type', 'scopes', ...CLIENT_ID_KEYS];
    for (const inner of keysBeside(recordAt(entry, key), known)) dropped.push(`${key}.${inner}`);
  }
  const optional = isLocal
    ? passedOn(entry).filter((name) => config.env?.[name] === ifSet(name))
    : pairs(entry, 'env_http_headers').map(([, variable]) => variable);
  return { config, dropped, optional };
}

export function cannotImport(reason: string): Refusal {
  return new Refusal('mcp-import-skipped', reason);
}

const ifSet = (name: string, otherwise = ''): string => `\${${name}:-${otherwise}}`;

function passedOn(entry: Record<string, unknown>): string[] {
  return listOf(entry, 'env_vars').map((item) => scalar(stringAt(item, 'name') ?? item, 'env_vars'));
}

/** Codex's headers. One from the environment replaces a fixed one of its name, if its variable is set. */
function codexHeaders(entry: Record<string, unknown>): Pair[] {
  const headers = new Map(pairs(entry, 'http_headers').map((pair) => [pair[0].toLowerCase(), pair]));
  for (const [name, variable] of pairs(entry, 'env_http_headers')) {
    const [, fixed = ''] = headers.get(name.toLowerCase()) ?? [];
    if (!isVariableName(variable)) throw wrongType('env_http_headers');
    // A default ends at the first "}".
    headers.set(name.toLowerCase(), [name, fixed.includes('}') ? `\${${variable}}` : ifSet(variable, fixed)]);
  }
  return [...headers.values()];
}

function localConfig(entry: Record<string, unknown>): ServerConfig {
  const command = text(entry, 'command');
  if (command === undefined) throw cannotImport(t('It has no "command".', '它没有 "command"。'));
  const env = [...passedOn(entry).map((name): Pair => [name, ifSet(name)]), ...pairs(entry, 'env')];
  const args = listOf(entry, 'args').map((item) => scalar(item, 'args'));
  // Cursor takes a whole command line in "command". A path with spaces is left alone.
  const words =
    args.length === 0 && /^[\w.-]+ [^"']*$/.test(command) ? command.trim().split(/\s+/) : [command, ...args];
  return withAssignmentsAsEnv({
    type: 'local',
    description: text(entry, 'description'),
    command: words[0],
    args: words.length > 1 ? words.slice(1) : undefined,
    env: mapOf(env),
    cwd: text(entry, 'cwd'),
  });
}

function remoteConfig(entry: Record<string, unknown>, type: string | undefined): ServerConfig {
  const httpUrl = text(entry, 'httpUrl');
  const url = httpUrl ?? text(entry, 'serverUrl') ?? text(entry, 'url');
  if (url === undefined) throw cannotImport(t('It has neither a command nor a URL.', '它既没有命令，也没有 URL。'));
  const token = text(entry, 'bearer_token');
  const headers: Pair[] = [
    ...pairs(entry, 'headers'),
    ...codexHeaders(entry),
    ...(token === undefined ? [] : [['Authorization', `Bearer ${token}`] satisfies Pair]),
  ];
  return {
    type: 'remote',
    description: text(entry, 'description'),
    url,
    transport: httpUrl === undefined ? REMOTE_TYPES.get(type ?? 'remote') : 'http',
    headers: mapOf(headers),
    auth: authOf(entry),
  };
}

function authOf(entry: Record<string, unknown>): ServerConfig['auth'] {
  const variable = text(entry, 'bearer_token_env_var');
  if (variable !== undefined) {
    if (isVariableName(variable)) return { type: 'bearer', token_env: variable };
    throw wrongType('bearer_token_env_var');
  }
  const oauth = { ...recordAt(entry, 'auth'), ...recordAt(entry, 'oauth') };
  if (oauth.enabled === false) return undefined;
  const clientId = CLIENT_ID_KEYS.map((key) => text(oauth, key)).find((id) => id !== undefined);
  const written = oauth.scopes ?? valueAt(entry, ['scopes']) ?? [];
  const scopes = (Array.isArray(written) ? written : [written])
    .flatMap((scope) => scalar(scope, 'scopes').split(/\s+/))
    .filter(Boolean);
  if (clientId === undefined && scopes.length === 0 && oauth.enabled !== true) return undefined;
  return { type: 'oauth', client_id: clientId, scopes: scopes.length > 0 ? scopes : undefined };
}

type Pair = [name: string, value: string];

function text(data: Record<string, unknown>, key: string): string | undefined {
  const value = valueAt(data, [key]) ?? '';
  if (typeof value !== 'string') throw wrongType(key);
  return value.trim() === '' ? undefined : value;
}

function scalar(value: unknown, key: string): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw wrongType(key);
}

function listOf(entry: Record<string, unknown>, key: string): unknown[] {
  const value = valueAt(entry, [key]) ?? [];
  if (!Array.isArray(value)) throw wrongType(key);
  return value;
}

function pairs(entry: Record<string, unknown>, key: string): Pair[] {
  const value = valueAt(entry, [key]) ?? {};
  if (!isRecord(value)) throw wrongType(key);
  return Object.entries(value).flatMap(([name, inner]): Pair[] => (inner === null ? [] : [[name, scalar(inner, key)]]));
}

function mapOf(entries: readonly Pair[]): Record<string, string> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Empty values and `disabled: false` say nothing, so they are no loss. */
function keysBeside(data: Record<string, unknown>, known: readonly string[]): string[] {
  const saysNothing = (key: string, value: unknown): boolean =>
    value === null || value === (key === 'enabled') || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.keys(data).filter((key) => !known.includes(key) && !saysNothing(key, data[key]));
}

function wrongType(key: string): Refusal {
  return cannotImport(t(`Its "${key}" has a value of the wrong kind.`, `它的 "${key}" 的值类型不对。`));
}

export interface HostEntry {
  readonly name: string;
  readonly entry: unknown;
  /** The folder that Claude Code keeps this server for, if that is not our project. */
  readonly otherProject?: string;
}

/** Another program's list of MCP servers. */
export interface HostFile {
  readonly entries: readonly HostEntry[];
  /** VS Code's definitions for `${input:id}`. */
  readonly inputs: readonly unknown[];
  /** The variables that the file uses, in any host's syntax. */
  readonly variableNames: ReadonlySet<string>;
  /** What `${workspaceFolder}` meant. */
  readonly workspace: string;
  /** Gemini CLI expands `$name`, in any case, everywhere. Under the others, a `$` in an argument is meant for a shell. */
  readonly bareVariables: boolean;
}
