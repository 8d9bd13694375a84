import { connectMcp } from './mcp-connect.ts';
import { discoverMcp } from '../refactor/mcp/discover.ts';
import { disableMcpTools, enableMcpTools } from '../refactor/mcp/enable.ts';
import { importMcpServers } from './mcp-import.ts';
import { mcpToolSchema } from './mcp-schema.ts';

/** Each loads the SDK, undici or the TOML parser only when it runs. */
export const mcpOperations = [
  discoverMcp,
  connectMcp,
  enableMcpTools,
  disableMcpTools,
  mcpToolSchema,
  importMcpServers,
];
