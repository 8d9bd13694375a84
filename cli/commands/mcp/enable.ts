import { t } from '../../../server/engine/api/base.ts';
import type { Context } from '../../context.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { dim, green } from '../../terminal/style.ts';

export async function switchTools(
  context: Context,
  verb: 'enable' | 'disable',
  id: string,
  tools: readonly string[],
  flags: WriteFlags = {},
): Promise<void> {
  const enabling = verb === 'enable';
  await printWrite(context, enabling ? 'mcp.enable' : 'mcp.disable', { id, tools: [...tools] }, flags, {
    done: (result) =>
      result.tools.map(({ name, permissions, changed }) => {
        const tool = `${result.id}/${name}`;
        if (!changed) {
          return dim(
            enabling
              ? t(`${tool} is already enabled`, `${tool} 已经是启用状态`)
              : t(`${tool} is already disabled`, `${tool} 已经是停用状态`),
          );
        }
        if (!enabling) return `${green('✓')} ${t(`disabled ${tool}`, `已停用 ${tool}`)}`;
        return `${green('✓')} ${t(`enabled ${tool}`, `已启用 ${tool}`)}  ${dim(permissions.join(', '))}`;
      }),
  });
}
