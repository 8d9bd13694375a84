import { type Phrase, t } from '../../../server/engine/api/base.ts';
import type { ShellCommand } from '../command.ts';

const adding = (): Promise<typeof import('../../commands/mcp/add.ts')> => import('../../commands/mcp/add.ts');
const connecting = (): Promise<typeof import('../../commands/mcp/connect.ts')> =>
  import('../../commands/mcp/connect.ts');

function toolSwitch(verb: 'enable' | 'disable', summary: Phrase): ShellCommand {
  return {
    name: verb,
    args: '<name> <tool...>',
    summary,
    like: `mcp ${verb}`,
    completes: ['id', 'tool'],
    run: async ({ context, args: [id = '', ...tools], flags }) =>
      (await import('../../commands/mcp/enable.ts')).switchTools(context, verb, id, tools, flags),
  };
}

export const MCP_COMMANDS: readonly ShellCommand[] = [
  {
    name: 'add',
    args: '[name] [command...]',
    summary: () => t('add a server, by questions or by options', '通过问答或选项添加服务器'),
    like: 'mcp add',
    takesValues: true,
    async run({ context, args: [id, ...words], flags, secrets }) {
      const added = await (await adding()).addServer(context, id, { ...flags, words }, { keepsSecrets: true });
      for (const [name, value] of Object.entries(added.secrets)) secrets.set(name, value);
    },
  },
  {
    name: 'add-json',
    args: '<name> <json>',
    summary: () => t('add a server from its config as JSON', '从完整的 JSON 配置添加服务器'),
    like: 'mcp add-json',
    takesValues: true,
    run: async ({ context, args: [id = '', json = ''], flags }) =>
      (await adding()).addServerFromJson(context, id, json, flags),
  },
  {
    name: 'import',
    args: '<file>',
    summary: () => t("add the servers in another program's config", '从其他程序的配置导入服务器'),
    like: 'mcp import',
    completes: ['path'],
    run: async ({ context, args: [file = ''], flags }) =>
      (await import('../../commands/mcp/import.ts')).importServers(context, file, flags),
  },
  {
    name: 'connect',
    args: '<name>',
    summary: () => t('log in, and check that a server answers', '完成认证并连接服务器'),
    like: 'mcp connect',
    completes: ['id'],
    run: async ({ context, args: [id = ''], flags }) => (await connecting()).connectServer(context, id, flags),
  },
  {
    name: 'discover',
    args: '<name>',
    summary: () => t("update the list of a server's tools", '读取服务器提供的工具'),
    like: 'mcp discover',
    completes: ['id'],
    run: async ({ context, args: [id = ''], flags }) => (await connecting()).discoverTools(context, id, flags),
  },
  {
    name: 'schema',
    args: '<name> <tool>',
    summary: () => t("show a tool's inputs, outputs and permissions", '查看一个工具的输入、返回值和权限'),
    like: 'mcp schema',
    completes: ['id', 'tool'],
    run: async ({ context, args: [id = '', tool = ''], flags }) =>
      (await import('../../commands/mcp/schema.ts')).showToolSchema(context, id, tool, flags),
  },
  toolSwitch('enable', () => t('let the project use tools; * means all', '启用工具；* 表示全部')),
  toolSwitch('disable', () => t('stop the project from using tools', '停用工具')),
];
