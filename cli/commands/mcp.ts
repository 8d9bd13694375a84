import { type Command, InvalidArgumentError, Option } from 'commander';
import { listAt, t } from '../../server/engine/api/base.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from '../../server/engine/api/operations.ts';
import type { WriteFlags } from '../render/write.ts';
import { act, addExamples, addWriteOptions, jsonOption, kindCommand } from './declare.ts';
import type { AddFlags } from './mcp/add.ts';
import type { ConnectFlags, DiscoverFlags } from './mcp/connect.ts';

export function addMcpCommands(program: Command): void {
  const mcp = kindCommand(program, 'mcp');
  declareAdding(mcp, program);
  declareConnecting(mcp);
  declareTools(mcp);
}

const serverName = (): string => t("the server's name", '服务器名称');

function declareAdding(mcp: Command, program: Command): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  const add = addWriteOptions(mcp.command('add'))
    .description(t('add a server, by questions or by options', '通过问答或选项添加服务器'))
    .usage('[options] [id] [-- command args...]')
    .argument('[id]', serverName())
    .argument(
      '[command...]',
      t('after --, the command that starts a local server', '写在 -- 之后，启动本地服务器的命令'),
    )
    .option('--command <line>', t('that command in quotes, for any shell', '写在引号中的启动命令，适用于任何 shell'))
    .option('--url <url>', t('the HTTPS address of a remote server', '远程服务器的 HTTPS 地址'))
    .addOption(
      new Option(
        '--transport <kind>',
        t('its transport, if it is not to be detected', '传输方式，默认自动检测'),
      ).choices(['http', 'sse']),
    )
    .option(
      '--header <header>',
      t("'Name: value' to send; a name alone asks for the value", "要发送的 'Name: value'；只写名称则询问其值"),
      collect,
    )
    .option('--token-env <name>', t('the variable that holds a bearer token', '保存 Bearer 令牌的环境变量'))
    .option('--oauth', t('log in with OAuth', '使用 OAuth 登录'))
    .option('--client-id <id>', t('an OAuth client that is already registered', '已注册的 OAuth 客户端'))
    .option('--scope <scope>', t('an OAuth scope to ask for', '要申请的 OAuth 范围'), collect)
    .option(
      '--env <variable>',
      t(
        'NAME=value for a local server; a name alone asks for the value',
        '传给本地服务器的 NAME=value；只写名称则询问其值',
      ),
      collect,
    )
    .option(
      '--cwd <folder>',
      t('where a local server starts, from the project root', '本地服务器的工作目录，相对于项目根目录'),
    )
    .option('--description <text>', t('what the server is for', '服务器的用途'))
    .action(
      act(async (context, id: string | undefined, command: string[], flags: AddFlags) => {
        const { addServer } = await import('./mcp/add.ts');
        // In `mcp add -- npx server` the parser takes `npx` for the id.
        const hasId = id === undefined || wordsAfterDashes(program) <= command.length;
        await addServer(context, hasId ? id : undefined, { ...flags, words: hasId ? command : [id, ...command] });
      }),
    );
  addExamples(add, [
    'mcp add',
    'mcp add github --url https://mcp.github.example/mcp --token-env GITHUB_TOKEN',
    'mcp add files --command "npx -y @modelcontextprotocol/server-filesystem ./docs"',
  ]);

  const addJson = addWriteOptions(mcp.command('add-json'))
    .description(t('add a server from its config as JSON', '从完整的 JSON 配置添加服务器'))
    .argument('<id>', serverName())
    .argument('<json>', t('an object with the fields of config.yaml', '包含 config.yaml 各字段的对象'))
    .action(
      act(async (context, id: string, json: string, flags: WriteFlags) =>
        (await import('./mcp/add.ts')).addServerFromJson(context, id, json, flags),
      ),
    );
  addExamples(addJson, [`mcp add-json docs '{"type":"remote","url":"https://docs.example/mcp"}'`]);

  const importing = addWriteOptions(mcp.command('import'))
    .description(t("add the servers in another program's config", '从其他程序的配置导入服务器'))
    .argument(
      '<file>',
      t(
        'a file of Claude Code, Claude Desktop, Cursor, VS Code, Windsurf, Gemini CLI or Codex',
        'Claude Code、Claude Desktop、Cursor、VS Code、Windsurf、Gemini CLI 或 Codex 的配置文件',
      ),
    )
    .action(
      act(async (context, file: string, flags: WriteFlags) =>
        (await import('./mcp/import.ts')).importServers(context, file, flags),
      ),
    );
  addExamples(importing, ['mcp import .vscode/mcp.json', 'mcp import ~/.codex/config.toml --dry-run']);
}

function wordsAfterDashes(program: Command): number {
  const words = listAt(program, 'rawArgs');
  return words.includes('--') ? words.length - words.indexOf('--') - 1 : 0;
}

function declareConnecting(mcp: Command): void {
  addWriteOptions(mcp.command('discover'))
    .description(t("update the list of a server's tools", '读取服务器提供的工具，更新工具清单'))
    .argument('<id>', serverName())
    .option('--check', t('write nothing, and fail if the list is stale', '不写入文件，清单过期时失败'))
    .addOption(timeoutOption())
    .action(
      act(async (context, id: string, flags: DiscoverFlags) =>
        (await import('./mcp/connect.ts')).discoverTools(context, id, flags),
      ),
    );
  mcp
    .command('connect')
    .description(t('log in, and check that a server answers', '完成认证并连接服务器'))
    .argument('<id>', serverName())
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(
      act(async (context, id: string, flags: ConnectFlags) =>
        (await import('./mcp/connect.ts')).connectServer(context, id, flags),
      ),
    );
}

function declareTools(mcp: Command): void {
  mcp
    .command('schema')
    .description(t("show a tool's inputs, outputs and permissions", '查看一个工具的输入、返回值和权限'))
    .argument('<id>', serverName())
    .argument('<tool>', t("the tool's name", '工具名称'))
    .addOption(jsonOption())
    .action(
      act(async (context, id: string, tool: string, flags: { json?: boolean }) =>
        (await import('./mcp/schema.ts')).showToolSchema(context, id, tool, flags),
      ),
    );
  const switches = [
    ['enable', t('let the project use tools', '启用工具')],
    ['disable', t('stop the project from using tools', '停用工具')],
  ] as const;
  for (const [verb, description] of switches) {
    addWriteOptions(mcp.command(verb))
      .description(description)
      .argument('<id>', serverName())
      .argument('<tool...>', t("the tools' names, or '*' for all", "工具名称，'*' 表示全部"))
      .action(
        act(async (context, id: string, tools: string[], flags: WriteFlags) =>
          (await import('./mcp/enable.ts')).switchTools(context, verb, id, tools, flags),
        ),
      );
  }
}

function timeoutOption(): Option {
  const description = t(
    `how long to wait for the server (default: ${DEFAULT_TIMEOUT_SECONDS})`,
    `等待服务器的秒数（默认：${DEFAULT_TIMEOUT_SECONDS}）`,
  );
  return new Option('--timeout <seconds>', description).argParser((text) => {
    const seconds = Number(text);
    if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
    throw new InvalidArgumentError(
      t(
        `Give a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}.`,
        `请给出大于 0、不超过 ${MAX_TIMEOUT_SECONDS} 的秒数。`,
      ),
    );
  });
}
