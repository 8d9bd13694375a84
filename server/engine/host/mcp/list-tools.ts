import { INVALID_PARAMS, METHOD_NOT_FOUND } from '@modelcontextprotocol/client';
import { stringAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { MAX_PAGES, MAX_TOOLS } from '../../refactor/mcp/limits.ts';
import { answeredCode, type Session } from './session.ts';

/** The items of every page, as the server gave them. It is the whole list or a failure, never a part. */
export async function listTools(session: Session, onPage?: (toolCount: number) => void): Promise<unknown[]> {
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await pageAt(session, cursor);
    if (!page) break;
    if (!Array.isArray(page.tools)) {
      throw new Refusal(
        'mcp-protocol',
        t('Its answer to tools/list holds no list of tools.', '它对 tools/list 的应答中没有工具列表。'),
      );
    }
    if (cursor === '' && stringAt(page.tools, 0, 'name') === stringAt(tools, 0, 'name')) break;
    for (const tool of page.tools) tools.push(tool);
    onPage?.(tools.length);
    cursor = nextCursor(page.nextCursor, cursors);
    if (tools.length > MAX_TOOLS || cursors.size >= MAX_PAGES) {
      throw new Refusal(
        'mcp-limit',
        t(
          `Its list goes on past ${MAX_TOOLS} tools or ${MAX_PAGES} pages.`,
          `它的工具列表超过了 ${MAX_TOOLS} 个工具或 ${MAX_PAGES} 页。`,
        ),
      );
    }
  } while (cursor !== undefined);
  return tools;
}

/**
 * Cursors are opaque, so an empty one is followed. But some servers mean "the end" by it: they reject it,
 * or start again at the first page.
 */
async function pageAt(session: Session, cursor: string | undefined): Promise<Record<string, unknown> | undefined> {
  try {
    return await session.toolsPage(cursor);
  } catch (error) {
    const code = answeredCode(error);
    if (cursor === '' && code === INVALID_PARAMS) return undefined;
    if (cursor === undefined && code === METHOD_NOT_FOUND && !session.offersTools) return undefined;
    throw error;
  }
}

function nextCursor(cursor: unknown, seen: Set<string>): string | undefined {
  if (cursor === undefined || cursor === null) return undefined;
  if (typeof cursor !== 'string') {
    throw new Refusal('mcp-protocol', t('Its page cursor is not a string.', '它的分页游标不是字符串。'));
  }
  if (seen.has(cursor)) {
    throw new Refusal(
      'mcp-cursor-repeated',
      t('It repeats its page cursor, so its list of tools never ends.', '它重复返回同一个分页游标，工具列表无法读完。'),
    );
  }
  seen.add(cursor);
  return cursor;
}
