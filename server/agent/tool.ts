import type { Tool, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { type Phrase, t } from '../engine/api/base.ts';
import { described, WRITE_OUTPUT } from '../engine/api/operations.ts';

export type Shape = Readonly<Record<string, z.ZodMiniType>>;
export type Answer = Readonly<Record<string, unknown>>;

export interface Call {
  readonly root: string;
  readonly readOnly: boolean;
  readonly signal: AbortSignal;
}

/** An operation of the engine, as a coding agent sees it. */
export interface AgentTool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly input: Shape;
  readonly output: Shape;
  /** The arguments fit `input`. Throws a `Refusal` for what the agent can act on. */
  run(args: Answer, call: Call): Promise<Answer>;
}

/** Every tool takes a cursor. */
export function inputOf(tool: AgentTool): z.ZodMiniObject {
  const cursor: Phrase = () =>
    t(
      'The nextCursor of an answer, to get its next page. Repeat the other arguments unchanged.',
      '上一页结果中的 nextCursor，用于获取下一页。其他参数保持不变。',
    );
  return z.strictObject({ ...tool.input, cursor: z.optional(described(z.string(), cursor)) });
}

function outputOf(tool: AgentTool): z.ZodMiniObject {
  const more: Phrase = () => t('Present when the answer goes on.', '结果还有下一页时才会出现。');
  return z.object({
    ...tool.output,
    notices: z.optional(WRITE_OUTPUT.notices),
    nextCursor: z.optional(described(z.string(), more)),
  });
}

/** Without `$schema`: what is used here means the same in every dialect, and some clients reject one that they do not know. */
function jsonSchemaOf(schema: z.ZodMiniObject): Tool['inputSchema'] {
  // As input, an object allows further keys, so an answer may gain fields without breaking a client.
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io: 'input' });
  return json as Tool['inputSchema'];
}

export function listingOf(tool: AgentTool): Tool {
  const { name, title, description, annotations } = tool;
  return {
    name,
    title,
    description,
    annotations: { ...annotations, openWorldHint: false },
    inputSchema: jsonSchemaOf(inputOf(tool)),
    outputSchema: jsonSchemaOf(outputOf(tool)),
  };
}
