import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { ZodMiniOptional } from 'zod/mini';
import { errorMessage, Refusal, refusalOf, t } from '../engine/api/base.ts';
import { parseExactInput } from '../engine/api/operations.ts';
import type { Pager } from './pages.ts';
import { type AgentTool, type Answer, type Call, inputOf } from './tool.ts';

export async function answerCall(tool: AgentTool, given: Answer, call: Call, pager: Pager): Promise<CallToolResult> {
  const { cursor, ...args } = argumentsOf(tool, given);
  const request = [tool.name, args];
  const page =
    typeof cursor === 'string' ? pager.at(request, cursor) : pager.first(request, await tool.run(args, call));
  return { content: [{ type: 'text', text: JSON.stringify(page) }], structuredContent: page };
}

function argumentsOf(tool: AgentTool, given: Answer): Answer {
  const schema = inputOf(tool);
  // Models often fill in an optional argument that they do not mean to give.
  const meant = Object.entries(given).filter(
    ([name, value]) => value !== null && !(value === '' && schema.shape[name] instanceof ZodMiniOptional),
  );
  if (meant.some(([name]) => name === 'force')) {
    throw new Refusal(
      'needs-person',
      t(
        'Only a person may force a write, with the trismind-lsp command line. Ask the user.',
        '只有人可以通过 trismind-lsp 命令行强制写入，请交给用户处理。',
      ),
    );
  }
  return parseExactInput(tool.name, schema, Object.fromEntries(meant));
}

/** The command line's error object, as text only: a client checks structured content against the tool's output schema. */
export function failureOf(error: unknown, log: (line: string) => void): CallToolResult {
  const code = refusalOf(error)?.code ?? 'internal-error';
  if (code === 'internal-error' && error instanceof Error)
    for (const line of (error.stack ?? '').split('\n')) log(line);
  const text = JSON.stringify({ error: { code, message: errorMessage(error) } });
  return { isError: true, content: [{ type: 'text', text }] };
}
