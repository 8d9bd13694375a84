import { listAt, recordAt, stringAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { endpointOf } from '../../refactor/mcp/endpoint.ts';
import { mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, type SymbolId, splitMember } from '../../model/reference.ts';
import { redactFile } from '../../secrets/redact.ts';
import { describeControl } from './control.ts';
import { descriptionOf, mcpToolsForEditing, shown } from './declared.ts';
import { type Block, type Inline, paragraph, separated, shortened } from './markup.ts';
import { describeUsers } from './users.ts';
import { viewOf } from '../../model/views.ts';
import { validItems } from '../../model/values.ts';

const MAX_LISTED = 12;
const MAX_SIGNATURE_LENGTH = 2000;
const MAX_LINE_LENGTH = 200;

const andMore = (rest: number): string => t(`and ${rest} more`, `另有 ${rest} 个`);

function codes(names: readonly string[]): Inline[] {
  const first: Inline[] = names.slice(0, MAX_LISTED).map((name) => ({ code: shortened(name, MAX_LINE_LENGTH) }));
  if (names.length > MAX_LISTED) first.push(andMore(names.length - MAX_LISTED));
  return separated(first, t(', ', '、'));
}

const stringsIn = (list: readonly unknown[]): string[] => list.filter((item) => typeof item === 'string');

export function describeTool(project: Project, symbol: SymbolId): Block[] {
  const file = mainFileOf({ kind: 'tool', id: symbol.id });
  const found = project.facts(file).python?.functions.findLast(({ name }) => name === symbol.id);
  const signature = found && shortened(redactFile(file, found.signature) ?? '', MAX_SIGNATURE_LENGTH);
  const text = found?.docstring ? shown(found.docstring) : descriptionOf(project, symbol);
  return [
    ...(signature ? [{ source: signature, language: 'python' }] : []),
    // A docstring's indentation is its structure.
    ...(/\n[ \t]/.test(text) ? [{ source: text, language: 'text' }] : paragraph(text)),
    ...describeControl(project, symbol.id),
    ...describeUsers(project, symbol),
  ];
}

function describeInputs(schema: unknown): Block[] {
  const required = new Set(listAt(schema, 'required'));
  const properties = Object.entries(recordAt(schema, 'properties'));
  const list = properties.slice(0, MAX_LISTED).map(([name, property]): Inline[] => {
    const type = stringsIn([valueAt(property, ['type'])].flat()).join(' | ');
    const notes = [type, required.has(name) ? t('required', '必填') : ''].filter(Boolean).join(t(', ', '，'));
    const description = shortened(shown(stringAt(property, 'description') ?? ''), MAX_LINE_LENGTH);
    return [{ code: name }, notes && t(` (${notes})`, `（${notes}）`), description && t(': ', '：'), description];
  });
  if (properties.length > MAX_LISTED) list.push([andMore(properties.length - MAX_LISTED)]);
  return list.length === 0 ? [] : [{ line: [t('Inputs:', '输入：')] }, { list }];
}

function describeEnabled(project: Project, server: string): Block {
  const tools = [...mcpToolsForEditing(project, server).values()];
  const enabled = tools.filter((tool) => tool.enabled).map(({ name }) => name);
  const count = t(
    `Enabled tools (${enabled.length} of ${tools.length})`,
    `已启用的工具（${enabled.length}/${tools.length}）`,
  );
  return { line: enabled.length === 0 ? [count] : [count, t(': ', '：'), ...codes(enabled)] };
}

export function describeMcpTool(project: Project, symbol: SymbolId): Block[] {
  const { owner, name } = splitMember(symbol);
  const tool = mcpToolsForEditing(project, owner).get(name);
  const description = paragraph(descriptionOf(project, symbol));
  const control = describeControl(project, symbol.id);
  if (name === ALL_TOOLS || !tool)
    return [...description, describeEnabled(project, owner), ...control, ...describeUsers(project, symbol)];
  const permissions = validItems(tool.values.permissions);
  return [
    ...description,
    ...describeInputs(tool.values.input_schema),
    ...(permissions.length > 0 ? [{ line: [t('Permissions: ', '权限：'), ...codes(permissions)] }] : []),
    ...(tool.enabled ? [] : paragraph(t('Not enabled.', '未启用。'))),
    ...control,
    ...describeUsers(project, symbol, tool.enabled ? { kind: 'mcp-tool', id: `${owner}/${ALL_TOOLS}` } : undefined),
  ];
}

export function describeServer(project: Project, symbol: SymbolId): Block[] {
  const config = viewOf(project, 'mcp', symbol.id).unchecked;
  const endpoint = endpointOf(config);
  const label = config.type === 'remote' ? t('Remote: ', '远程：') : t('Local: ', '本地：');
  return [
    ...paragraph(descriptionOf(project, symbol)),
    ...(endpoint ? [{ line: [label, { code: shortened(shown(endpoint), MAX_LINE_LENGTH) }] }] : []),
    describeEnabled(project, symbol.id),
    ...describeUsers(project, symbol),
  ];
}
