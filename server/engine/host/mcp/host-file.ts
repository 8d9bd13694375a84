import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname } from 'node:path';
import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isRecord, listAt, recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { errorCode, Refusal } from '../../base/refusal.ts';
import { holds } from '../../refactor/mcp/import/folders.ts';
import type { HostFile, HostEntry } from '../../refactor/mcp/import/entry.ts';

/** Claude Code keeps its history in the same file as its servers. */
const MAX_BYTES = 64 * 1024 * 1024;

const SERVER_MAPS = [
  ['mcpServers'],
  ['mcp_servers'],
  ['servers'],
  // VS Code's settings, workspace files and dev containers.
  ['mcp', 'servers'],
  ['settings', 'mcp', 'servers'],
  ['customizations', 'vscode', 'mcp', 'servers'],
];
const ADDRESS_KEYS = ['command', 'url', 'httpUrl', 'serverUrl'];
const GEMINI_KEYS = ['httpUrl', 'trust', 'includeTools', 'excludeTools', 'authProviderType'];

export function readHostFile(path: string, root: string): HostFile {
  const text = readText(path);
  const data = parse(path, text);
  const entriesOf = (servers: Record<string, unknown>): HostEntry[] =>
    Object.entries(servers).map(([name, entry]) => ({ name, entry }));
  const ofProjects = Object.entries(recordAt(data, 'projects')).flatMap(([folder, project]) =>
    entriesOf(recordAt(project, 'mcpServers')).map((found) =>
      holds(folder, root) ? found : { ...found, otherProject: folder },
    ),
  );
  let entries = [...SERVER_MAPS.flatMap((keys) => entriesOf(recordAt(data, ...keys))), ...ofProjects];
  if (entries.length === 0) {
    const bare = entriesOf(recordAt(data));
    if (bare.some(({ entry }) => hasAny(entry, ADDRESS_KEYS))) entries = bare.filter(({ entry }) => isRecord(entry));
  }
  if (entries.length === 0) {
    throw new Refusal(
      'mcp-import-empty',
      t(
        `${path} lists no MCP servers. They are looked for under "mcpServers", "servers" and "mcp_servers".`,
        `${path} 中没有 MCP 服务器。查找的位置是 "mcpServers"、"servers" 和 "mcp_servers"。`,
      ),
    );
  }
  const isGemini = basename(path) === 'settings.json' && valueAt(data, ['mcpServers']) !== undefined;
  return {
    entries,
    inputs: SERVER_MAPS.flatMap((keys) => listAt(data, ...keys.slice(0, -1), 'inputs')),
    variableNames: variableNamesIn(text, entries),
    workspace: workspaceOf(path) ?? root,
    bareVariables: isGemini || entries.some(({ entry }) => hasAny(entry, GEMINI_KEYS)),
  };
}

function variableNamesIn(text: string, entries: readonly HostEntry[]): Set<string> {
  const written = Array.from(text.matchAll(/(?:\$\{?(?:env:|localEnv:)?|%)(\w+)/g), (match) => match[1]);
  // Codex names its variables without a sign.
  const named = entries.flatMap(({ entry }) => [
    valueAt(entry, ['bearer_token_env_var']),
    ...Object.values(recordAt(entry, 'env_http_headers')),
    ...listAt(entry, 'env_vars').map((item) => valueAt(item, ['name']) ?? item),
  ]);
  return new Set([...written, ...named].filter((name) => typeof name === 'string'));
}

function hasAny(entry: unknown, keys: readonly string[]): boolean {
  return keys.some((key) => valueAt(entry, [key]) !== undefined);
}

/** Nothing for a user's own file, which serves whichever project is open. */
function workspaceOf(path: string): string | undefined {
  const folder = dirname(path);
  if (basename(path) === '.mcp.json') return folder;
  const inHostFolder = /^\.(vscode|cursor|gemini|codex|devcontainer)$/.test(basename(folder));
  return inHostFolder && dirname(folder) !== homedir() ? dirname(folder) : undefined;
}

function readText(path: string): string {
  let cause: string | undefined;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= MAX_BYTES) {
      const bytes = readFileSync(path);
      // Windows PowerShell writes UTF-16.
      return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true }).decode(
        bytes,
      );
    }
    cause = stats.isFile() ? t('it is over 64 MiB', '超过 64 MiB') : t('it is not a file', '它不是文件');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') cause = t('there is no such file', '文件不存在');
    else cause = error instanceof TypeError ? t('it is not UTF-8', '它不是 UTF-8 编码') : errorCode(error);
  }
  throw new Refusal('mcp-import-unreadable', t(`Cannot read ${path}: ${cause}.`, `无法读取 ${path}：${cause}。`));
}

/** A parser's own message would quote the line, which may hold a secret. */
function parse(path: string, text: string): unknown {
  const extension = extname(path).toLowerCase();
  const isToml = extension === '.toml' || (!extension.startsWith('.json') && !/^\s*[{/]/.test(text));
  let line = 1;
  try {
    if (isToml) return parseToml(text);
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return tree && getNodeValue(tree);
    line = new LineIndex(text).positionAt(errors[0].offset).line + 1;
  } catch (error) {
    if (error instanceof TomlError) line = error.line;
    else if (!(error instanceof RangeError)) throw error;
  }
  const format = isToml ? 'TOML' : 'JSON';
  throw new Refusal(
    'mcp-import-syntax',
    t(`${path} is not valid ${format}: see line ${line}.`, `${path} 不是有效的 ${format}：请检查第 ${line} 行。`),
  );
}
