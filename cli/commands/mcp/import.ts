import { plural, t } from '../../../server/engine/api/base.ts';
import { absolutePath } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { fields } from '../../terminal/layout.ts';
import { green } from '../../terminal/style.ts';

export async function importServers(context: Context, file: string, flags: WriteFlags = {}): Promise<void> {
  await printWrite(context, 'mcp.import', { path: absolutePath(file, context.cwd) }, flags, {
    done: ({ servers }) => [
      `${green('✓')} ${t(`imported ${plural(servers.length, 'MCP server')}`, `已导入 ${servers.length} 个 MCP 服务器`)}`,
      ...fields(
        servers.map(({ id, type }) => [id, type]),
        context.out.columns,
        '  ',
      ),
    ],
  });
}
