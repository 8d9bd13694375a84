/** What a symbol's declaration says, cheaply enough to ask for a hundred symbols at once. */
import { t } from '../../base/language.ts';
import { joinPath } from '../../base/paths.ts';
import { folderOf, mainFileOf } from '../../model/layout.ts';
import { type McpTool, mcpToolsOf, toolsIn } from '../../model/mcp-tools.ts';
import { memoized, type Project } from '../../model/project.ts';
import { ALL_TOOLS, type SymbolId, type SymbolKind, splitMember, symbolKey } from '../../model/reference.ts';
import { redactText } from '../../secrets/redact.ts';
import { shortened } from './markup.ts';
import { viewForEditing } from '../half-typed.ts';
import { type Values, named } from '../../model/values.ts';
import { PORTS } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { byKind, FOLDER_KINDS, KINDS } from '../../base/kinds.ts';

const MAX_TEXT_LENGTH = 2000;
/** Well past what is shown, so that the cut cannot part a secret from what marks it as one. */
const MAX_READ_LENGTH = 20_000;
const DOCSTRING = /^[^]*?:[ \t]*(?:#.*)?\r?\n\s*[rRuU]?("""|''')([^]*?)\1/;

export function kindLabelOf(kind: SymbolKind): string {
  const labels: Record<SymbolKind, string> = {
    ...byKind(FOLDER_KINDS, (each) => KINDS[each].label),
    mcp: t('MCP server', 'MCP 服务器'),
    'mcp-tool': t('MCP tool', 'MCP 工具'),
    input: t('Input', '输入'),
    output: t('Output', '输出'),
    variable: t('Variable', '变量'),
    'ability-field': t('Ability field', 'Ability 字段'),
    global: t('Template global', '模板全局变量'),
    file: t('File', '文件'),
  };
  return labels[kind];
}

/** Text from a project, fit to be shown. */
export function shown(text: string): string {
  return shortened(redactText(text.slice(0, MAX_READ_LENGTH)).trim(), MAX_TEXT_LENGTH);
}

/** Of a file that does not parse, only names and flags are kept: no line of it may be quoted. */
export const mcpToolsForEditing = memoized((project, server): ReadonlyMap<string, McpTool> => {
  const whole = mcpToolsOf(project, server);
  if (whole) return whole;
  return new Map(toolsIn(viewForEditing(project, 'mcp', server)).map((tool) => [tool.name, { ...tool, values: {} }]));
});

/** An input or an output, which has fewer fields. It is not redacted. */
export function portOf(project: Project, symbol: SymbolId): NonNullable<Values<'node'>['inputs']>[string] {
  if (symbol.kind !== 'input' && symbol.kind !== 'output') return undefined;
  const { owner, name } = splitMember(symbol);
  return named(viewForEditing(project, 'node', owner).get(PORTS[symbol.kind]), name);
}

/** The name that people see. */
export function displayNameOf(project: Project, { kind, id }: SymbolId): string | undefined {
  return kind === 'ability' || kind === 'node' || kind === 'skill'
    ? viewForEditing(project, kind, id).values.name
    : undefined;
}

function declaredDescriptionOf(project: Project, symbol: SymbolId): string | undefined {
  const { kind, id } = symbol;
  if (kind === 'ability' || kind === 'node' || kind === 'skill')
    return viewForEditing(project, kind, id).values.description;
  if (kind === 'mcp') return viewOf(project, kind, id).values.description;
  if (kind === 'knowledge') return named(viewForEditing(project, 'retrieval').values.knowledge, id)?.description;
  if (kind !== 'mcp-tool') return portOf(project, symbol)?.description;
  const { owner, name } = splitMember(symbol);
  return mcpToolsForEditing(project, owner).get(name)?.values.description;
}

/** The first paragraph of a Markdown file that is not a heading or a comment. */
function openingOf(project: Project, file: string): string | undefined {
  const text = (project.store.text(file) ?? '').slice(0, MAX_READ_LENGTH).replace(/<!--[^]*?(?:-->|$)|^#.*/gm, '');
  return text.split(/\n\s*\n/).find((part) => part.trim() !== '');
}

/** Without Python's parser, which is slow to load and runs on another thread. */
function docstringSummaryOf(project: Project, tool: string): string | undefined {
  const text = project.store.text(mainFileOf({ kind: 'tool', id: tool })) ?? '';
  const start = text.indexOf(`def ${tool}(`);
  const [rest = ''] =
    start < 0 ? [] : text.slice(start, start + MAX_TEXT_LENGTH).split(/\n(?=def |async |class |@)/, 1);
  return DOCSTRING.exec(rest)?.[2]
    ?.trim()
    .split(/\n\s*\n/, 1)[0]
    ?.replace(/\s+/g, ' ');
}

function writtenDescriptionOf(project: Project, symbol: SymbolId): string | undefined {
  const { kind, id } = symbol;
  if (kind === 'tool')
    return docstringSummaryOf(project, id) || openingOf(project, joinPath(folderOf({ kind, id }), 'README.md'));
  const description = declaredDescriptionOf(project, symbol);
  if (description !== undefined || kind !== 'node') return description;
  return openingOf(project, joinPath(folderOf({ kind, id }), 'description.md'));
}

const descriptions = memoized((project, key) => {
  const colon = key.indexOf(':');
  const symbol = { kind: key.slice(0, colon) as SymbolKind, id: key.slice(colon + 1) };
  return shown(writtenDescriptionOf(project, symbol) ?? '');
});

/** Redacted and cut; empty when there is none. */
export function descriptionOf(project: Project, symbol: SymbolId): string {
  const { owner, name } = splitMember(symbol);
  if (symbol.kind === 'mcp-tool' && name === ALL_TOOLS)
    return t(`Every enabled tool of ${owner}.`, `${owner} 的所有已启用工具。`);
  if (symbol.kind === 'ability-field') return t(`The ${symbol.id} of each Ability.`, `每个 Ability 的 ${symbol.id}。`);
  return descriptions(project, symbolKey(symbol));
}
