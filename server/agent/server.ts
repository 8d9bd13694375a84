import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { quoted, t } from '../engine/api/base.ts';
import { answerCall, failureOf } from './answer.ts';
import { Pager } from './pages.ts';
import { listingOf, type AgentTool } from './tool.ts';
import { agentTools } from './tools.ts';

export interface AgentServerOptions {
  readonly root: string;
  readonly readOnly: boolean;
  readonly version: string;
  /** Stops the server. */
  readonly signal: AbortSignal;
  /** Never to stdout, which carries the protocol. */
  readonly log: (line: string) => void;
}

/** How long the calls under way may go on once the client has closed its end. */
const GRACE_MS = 15_000;

/** Serves one client on stdio, and returns when it has gone and no write is half done. */
export async function serveAgents(options: AgentServerOptions): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const server = createServer(options, await agentTools(options.readOnly), running);
  const inputEnded = new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  const stopped = new Promise<void>((resolve) => {
    options.signal.addEventListener('abort', () => resolve(), { once: true });
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- the SDK has only this property
    server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport());

  const answered = inputEnded.then(async () => {
    await setImmediate();
    await Promise.race([Promise.all(running), sleep(GRACE_MS, undefined, { ref: false })]);
    await setImmediate();
  });
  await Promise.race([answered, stopped]);
  // Closing cancels the calls that are left, and a cancelled write undoes itself.
  await server.close();
  await Promise.all(running);
  process.stdin.destroy();
}

// The SDK's `McpServer` would answer bad arguments itself, in English and without a code.
function createServer(
  { root, readOnly, version, log }: AgentServerOptions,
  tools: readonly AgentTool[],
  running: Set<Promise<unknown>>,
): Server {
  const pager = new Pager();
  const instructions = t(
    `These tools work on the TrisMind project in ${root}, and paths are relative to it. Find exact ids with search, get the files for a task with context, edit them as usual, and call validate before you finish. The Policy, and which MCP tools are enabled, are the user's to change.`,
    `这些工具作用于 ${root} 中的 TrisMind 项目，路径均相对于该目录。请用 search 查找准确的 id，用 context 获取任务所需的文件，照常编辑，并在结束前调用 validate。Policy 以及启用哪些 MCP 工具只能由用户修改。`,
  );
  const server = new Server({ name: 'trismind-lsp', version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listingOf) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const [name, known] = [quoted(params.name), tools.map((each) => each.name).join(', ')];
      const message = t(
        `There is no tool ${name}. The tools are ${known}.`,
        `没有工具 ${name}。可用的工具有 ${known}。`,
      );
      throw new McpError(ErrorCode.InvalidParams, message);
    }
    const answer = answerCall(tool, params.arguments ?? {}, { root, readOnly, signal }, pager)
      .catch((error: unknown) => failureOf(error, signal.aborted ? () => {} : log))
      .finally(() => running.delete(answer));
    running.add(answer);
    return answer;
  });
  return server;
}
