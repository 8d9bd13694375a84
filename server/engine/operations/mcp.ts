import * as z from 'zod/mini';
import { MAX_TIMEOUT_SECONDS } from '../refactor/mcp/limits.ts';
import { defineWrite, defineQuery } from './operation.ts';
import { t } from '../base/language.ts';
import { planMcpServer } from '../refactor/mcp/add.ts';
import { askForTools, planDiscovery, connectServer } from '../host/mcp/connect.ts';
import { planSwitch } from '../refactor/mcp/enable.ts';
import { toolSchemaOf } from '../refactor/mcp/tool-schema.ts';
import { mcpOverviewOf } from '../ide/mcp-overview.ts';
import { absolutePath } from '../host/user-path.ts';
import { planImport } from '../refactor/mcp/plan-import.ts';
// Each loads the SDK, undici or the TOML parser only when it runs.

/** The timeout is in seconds. */
const reaching = z.object({
  id: z.string(),
  timeout: z.optional(z.number().check(z.gt(0), z.lte(MAX_TIMEOUT_SECONDS))),
});
const switching = z.object({ id: z.string(), tools: z.array(z.string()).check(z.minLength(1)) });

export const addMcpServer = defineWrite({
  description: () => t('Adds an MCP server, without connecting to it.', '添加 MCP 服务器，但不连接它。'),
  input: z.object({ id: z.string(), config: z.unknown() }),
  idKind: 'mcp',
  plan: (project, { id, config }) => planMcpServer(project, id, config),
});

export const discoverMcp = defineWrite({
  description: () =>
    t(
      'Asks an MCP server for its tools, and updates their list. New ones are disabled.',
      '向 MCP 服务器查询工具并更新清单，新工具默认不启用。',
    ),
  input: reaching,
  idKind: 'mcp',
  prepare: (project, { id, timeout }, host) => askForTools(project, id, timeout, host),
  plan: (project, { id }, offer) => planDiscovery(project, id, offer),
});

export const connectMcp = defineQuery({
  description: () => t('Connects to an MCP server, and logs in if it asks.', '连接 MCP 服务器，并在需要时登录。'),
  input: reaching,
  idKind: 'mcp',
  run: (project, { id, timeout }, host) => connectServer(project, id, timeout, host),
});

export const enableMcpTools = defineWrite({
  description: () => t('Enables tools of an MCP server.', '启用 MCP 服务器的工具。'),
  input: switching,
  idKind: 'mcp',
  plan: (project, { id, tools }) => planSwitch(project, id, tools, true),
});

export const disableMcpTools = defineWrite({
  description: () => t('Disables tools of an MCP server.', '停用 MCP 服务器的工具。'),
  input: switching,
  idKind: 'mcp',
  plan: (project, { id, tools }) => planSwitch(project, id, tools, false),
});

export const mcpTools = defineQuery({
  description: () =>
    t(
      "Gives an MCP server's command or URL, and its listed tools with their controls, without connecting.",
      '给出 MCP 服务器的命令或 URL，以及清单中的工具及其控制方式，不连接服务器。',
    ),
  input: z.object({ id: z.string() }),
  idKind: 'mcp',
  run: (project, { id }) => mcpOverviewOf(project, id),
});

export const mcpToolSchema = defineQuery({
  description: () =>
    t(
      "Gives an MCP tool's schemas from the project's list, without connecting.",
      '从项目的清单中给出 MCP 工具的 schema，不连接服务器。',
    ),
  input: z.object({ id: z.string(), tool: z.string() }),
  idKind: 'mcp',
  run: (project, { id, tool }) => toolSchemaOf(project, id, tool),
});

export const importMcpServers = defineWrite({
  description: () =>
    t("Adds the MCP servers of another program's settings file.", '从其他程序的设置文件中添加 MCP 服务器。'),
  input: z.object({ path: z.string() }),
  prepare: async ({ root }, { path }) =>
    (await import('../host/mcp/host-file.ts')).readHostFile(absolutePath(path, root), root),
  plan: (project, _input, file) => planImport(project, file),
});
