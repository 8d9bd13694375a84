import {
  abridged,
  isFolderKind,
  KINDS,
  listAt,
  plural,
  stringAt,
  t,
  type WriteSummary,
} from '../../../server/engine/api/base.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';

const MOST_NAMED = 3;

/** What a write did, in one sentence. */
export function describeWrite(command: string, argument: object, result: WriteSummary): string {
  const at = (key: string): string => stringAt(argument, key) ?? '';
  const named = (names: readonly unknown[]): string => abridged(names.map(String), MOST_NAMED);
  const [kind, id, newId, to] = [at('kind'), at('id'), at('newId'), at('to')];
  const subject = `${isFolderKind(kind) ? KINDS[kind].label : kind} ${id}`;
  const [tools, nodes] = [named(listAt(argument, 'tools')), named(listAt(argument, 'ids'))];
  switch (command.replace('trismind.', '')) {
    case 'init':
      return t('Created the project.', '已创建项目。');
    case 'create':
      return t(`Created the ${subject}.`, `已创建 ${subject}。`);
    case 'delete':
      return t(`Deleted the ${subject}.`, `已删除 ${subject}。`);
    case 'rename':
      return t(`Renamed the ${subject} to ${newId}.`, `已把 ${subject} 重命名为 ${newId}。`);
    case 'copy':
      return t(`Copied the ${subject} to ${newId}.`, `已把 ${subject} 复制为 ${newId}。`);
    case 'move':
      return t(`Moved ${nodes} to ${to}.`, `已把 ${nodes} 移到 ${to}。`);
    case 'mcp.enable':
      return t(`Enabled ${tools} of ${id}.`, `已启用 ${id} 的 ${tools}。`);
    case 'mcp.disable':
      return t(`Disabled ${tools} of ${id}.`, `已停用 ${id} 的 ${tools}。`);
    case 'mcp.discover': {
      const { found, added, removed, disabled } = (result as ResultOf<'mcp.discover'>).tools;
      return t(
        `${id} has ${plural(found, 'tool')}: ${added} new, ${removed} gone, ${disabled} disabled.`,
        `${id} 有 ${found} 个工具：新增 ${added} 个，移除 ${removed} 个，未启用 ${disabled} 个。`,
      );
    }
    case 'mcp.import': {
      const servers = named((result as ResultOf<'mcp.import'>).servers.map((server) => server.id));
      return t(`Imported ${servers}.`, `已导入 ${servers}。`);
    }
    case 'undo': {
      const { title } = (result as ResultOf<'undo'>).undone;
      return t(`Undid "${title}".`, `已撤销 "${title}"。`);
    }
    default: {
      const { created, updated, deleted, moved } = result;
      const paths = named([...created, ...moved.map((move) => move.to), ...deleted, ...updated]);
      return paths === ''
        ? t('Nothing to change.', '没有需要修改的内容。')
        : t(`Changed ${paths}.`, `已修改 ${paths}。`);
    }
  }
}

/** The MCP server that a write added, or the first of them. */
export function serverToDiscover(command: string, argument: object, result: WriteSummary): string | undefined {
  if (command === 'trismind.mcp.import') return (result as ResultOf<'mcp.import'>).servers[0]?.id;
  return command === 'trismind.create' && stringAt(argument, 'kind') === 'mcp' ? stringAt(argument, 'id') : undefined;
}
