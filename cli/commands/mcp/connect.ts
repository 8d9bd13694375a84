import { plural, t } from '../../../server/engine/api/base.ts';
import { type Discovery, write } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { EXIT_FAILED } from '../../failure.ts';
import { noticeLines } from '../../render/write.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { type Field, fields, hanging } from '../../terminal/layout.ts';
import { oneLine } from '../../terminal/sanitize.ts';
import { dim, green, red, yellow } from '../../terminal/style.ts';
import { padEnd, widest } from '../../terminal/width.ts';
import { whileWaiting } from './waiting.ts';

export interface ConnectFlags extends JsonOptions {
  readonly timeout?: number;
}

export interface DiscoverFlags extends ConnectFlags, WriteFlags {
  readonly check?: boolean;
}

export async function connectServer(context: Context, id: string, flags: ConnectFlags = {}): Promise<void> {
  await whileWaiting(context, (waiting) =>
    printQuery(waiting, 'mcp.connect', { id, timeout: flags.timeout }, flags, (result) => [
      green(t(`successfully connected ${result.id}`, `已成功连接 ${result.id}`)),
      ...fields(
        [
          [t('status', '状态'), result.state],
          [t('address', '地址'), result.endpoint],
          [t('auth', '认证'), result.auth],
          [t('server', '服务器'), `${result.server.name} ${result.server.version}`],
          [t('protocol', '协议'), `${result.protocol} (${result.transport})`],
        ],
        context.out.columns,
      ),
    ]),
  );
}

/** Returns the exit code, which `--check` makes 1 for a stale list. */
export function discoverTools(context: Context, id: string, flags: DiscoverFlags = {}): Promise<number> {
  const input = { id, timeout: flags.timeout };
  return whileWaiting(context, async (waiting) => {
    if (flags.check) return checkTools(waiting, input, flags);
    await printWrite(waiting, 'mcp.discover', input, flags, {
      done: (result) => {
        const next = t(
          `New tools are disabled. Next: \`enable ${id} TOOL…\``,
          `新工具默认关闭。下一步：\`enable ${id} 工具…\``,
        );
        const heading = green(t(`successfully discovered ${result.id}`, `已成功发现 ${result.id} 的工具`));
        return [heading, ...counts(result, context.out.columns), ...(result.tools.added > 0 ? [dim(next)] : [])];
      },
    });
    return 0;
  });
}

async function checkTools(context: Context, input: { id: string }, flags: JsonOptions): Promise<number> {
  const { id } = input;
  const { root } = await context.project({ readOnly: true });
  const result = await write(root, 'mcp.discover', input, { ...context.host, dryRun: true });
  const heading = result.stale
    ? red(
        t(
          `the tools of ${id} are stale: run \`mcp discover ${id}\``,
          `${id} 的工具清单已过期：请运行 \`mcp discover ${id}\``,
        ),
      )
    : green(t(`the tools of ${id} are up to date`, `${id} 的工具清单是最新的`));
  if (flags.json) context.out.json(result);
  else context.out.print([heading, ...counts(result, context.out.columns), ...noticeLines(result.notices)]);
  return result.stale ? EXIT_FAILED : 0;
}

function counts({ tools, names }: Discovery, columns: number): string[] {
  const rows: Field[] = [
    [t('found', '发现'), t(`${plural(tools.found, 'tool')}`, `${tools.found} 个工具`)],
    [t('added', '新增'), tools.added],
    [t('updated', '更新'), tools.updated],
    [t('removed', '移除'), tools.removed],
    [t('disabled', '未启用'), tools.disabled],
  ];
  const width = widest(rows.map(([label]) => label));
  const named = (sign: string, list: readonly string[]): string[] =>
    list.length === 0 ? [] : hanging(`  ${sign} `, oneLine(list.join(', ')), columns);
  return [
    ...rows.map(([label, value]) => `${dim(padEnd(label, width))} ${value}`),
    ...named(green('+'), names.added),
    ...named(yellow('~'), names.updated),
    ...named(red('-'), names.removed),
  ];
}
