import { isDeepStrictEqual } from 'node:util';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { CONNECTION_FIELDS, MCP } from '../../model/fields.ts';
import { type McpTool, mcpToolsOf, permissionsOf } from '../../model/mcp-tools.ts';
import { permissionsOfTool } from '../../model/tool-permissions.ts';
import { isSafeToShow } from '../../secrets/values.ts';
import { type Comparison, type Draft, feltThrough, type Pair, TIE } from './comparison.ts';
import { noteValue } from './values.ts';
import { type Difference, within, YamlPair } from './yaml-pair.ts';

export function compareServer(comparison: Comparison, { was, is }: Pair): void {
  const yaml = new YamlPair(comparison, 'mcp', was.id, is.id);
  for (const difference of yaml.differences()) {
    if (within(difference, MCP.tools) && !yaml.after.isWrong(MCP.tools)) continue;
    const isConnection = within(difference, ...CONNECTION_FIELDS);
    noteValue(
      comparison,
      yaml,
      is,
      difference,
      isConnection ? { code: 'server-changed', message: describe(yaml, difference) } : {},
    );
  }
  const earlier = new Map(mcpToolsOf(comparison.before, was.id));
  for (const tool of mcpToolsOf(comparison.after, is.id)?.values() ?? []) {
    compareTool(comparison, yaml, is.id, tool, earlier.get(tool.name));
    earlier.delete(tool.name);
  }
  for (const { name, enabled } of earlier.values()) {
    const tool = { kind: 'mcp-tool', id: `${is.id}/${name}` };
    const message = enabled
      ? t('It is removed.', '已删除。')
      : t('It was disabled, and is removed.', '原本未启用，现已删除。');
    const place = yaml.placeOfField(MCP.tools);
    comparison.add({ code: enabled ? 'removed' : 'changed', ...tool, ...place, message, feltBy: [TIE.uses(tool)] });
  }
}

/** Any header or variable may hold a credential, whatever its name. */
function describe(yaml: YamlPair<'mcp'>, difference: Difference): string {
  const isShown = (value: unknown): boolean =>
    value === undefined || (typeof value === 'string' && isSafeToShow(value));
  if (!within(difference, MCP.headers, MCP.env) || [difference.before, difference.after].every(isShown))
    return yaml.describe(difference);
  const key = yaml.keyOf(difference);
  if (difference.before === undefined) return t(`${key} is added.`, `新增 ${key}。`);
  return difference.after === undefined
    ? t(`${key} is removed.`, `移除 ${key}。`)
    : t(`${key} changed.`, `${key} 已更改。`);
}

function compareTool(comparison: Comparison, yaml: YamlPair<'mcp'>, server: string, is: McpTool, was?: McpTool): void {
  const [field, tool] = [MCP.tools.at(is.index), { kind: 'mcp-tool', id: `${server}/${is.name}` }];
  const note = (draft: Pick<Draft, 'code' | 'message'> & Partial<Draft>, place = yaml.placeOfField(field)): void =>
    comparison.add({ ...tool, ...place, feltBy: [TIE.uses(tool)], ...draft });
  if (!was) {
    const message = is.enabled
      ? t('It is new, and enabled.', '新增，且已启用。')
      : t('It is new, and disabled.', '新增，未启用。');
    return note({ code: 'added', message });
  }
  if (is.enabled !== was.enabled) {
    const message = is.enabled ? t('It is now enabled.', '现已启用。') : t('It is now disabled.', '现已禁用。');
    note({ code: 'changed', message }, yaml.placeOfField(field.enabled));
  }
  const noteDefinition = (text: string, place: ReturnType<typeof yaml.placeOf>): void => {
    const message = t(`Tool ${quoted(is.name)}: ${text}`, `工具 ${quoted(is.name)}：${text}`);
    if (is.enabled) note({ code: 'server-changed', kind: 'mcp', id: server, tool: tool.id, message }, place);
    else note({ code: 'changed', message: text }, place);
  };
  const former = MCP.tools.at(was.index);
  const [from, to] = [permissionsOf(yaml.before, was), permissionsOf(yaml.after, is)].map(asSet);
  if (from !== to) noteDefinition(permissionsMoved(from, to), yaml.placeOfField(field.permissions));
  for (const key of ['input_schema', 'output_schema'] as const) {
    // In a schema, even an empty map or a null says something.
    if (isDeepStrictEqual(yaml.before.exact(former[key]), yaml.after.exact(field[key]))) continue;
    const [first, ...rest] = yaml.differencesIn(field[key], former[key]);
    const name = quoted(yaml.after.spelling.keyOf(field[key]));
    const more = rest.length > 0 ? t(` And ${rest.length} more.`, `另有 ${rest.length} 处。`) : '';
    const text = first ? yaml.describe(first, field) + more : t(`${name} changed.`, `${name} 已更改。`);
    noteDefinition(text, first ? yaml.placeOf(first) : yaml.placeOfField(field[key]));
  }
  for (const difference of yaml.differencesIn(field, former))
    if (!within(difference, field.enabled, field.permissions, field.input_schema, field.output_schema))
      noteDefinition(yaml.describe(difference, field), yaml.placeOf(difference));
}

const asSet = (words: readonly string[]): string => [...new Set(words)].sort().join(', ');

const permissionsMoved = (from = '', to = ''): string =>
  t(`Its permissions: ${quoted(from)} → ${quoted(to)}.`, `权限：${quoted(from)} → ${quoted(to)}。`);

/** What a local Tool's code now seems able to do. */
export function compareLocalTool(comparison: Comparison, { was, is }: Pair): void {
  const [earlier, later] = [permissionsOfTool(comparison.before, was.id), permissionsOfTool(comparison.after, is.id)];
  const [from, to] = [earlier, later].map(({ permissions }) => asSet(permissions));
  if (earlier.basis !== 'inferred' || later.basis !== 'inferred' || from === to) return;
  const [, evidence] = [...(later.evidence ?? [])].find(([each]) => !earlier.permissions.includes(each)) ?? [];
  comparison.add({
    code: 'changed',
    ...is,
    ...(evidence ? comparison.placeOf(evidence) : comparison.placeOfResource(is)),
    message: permissionsMoved(from, to) + t(' They are inferred from its code.', '（根据其代码推断）'),
    permissions: later.permissions,
    inferred: true,
    feltBy: feltThrough(is),
  });
}
