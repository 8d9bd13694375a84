import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { UsageError } from '../base/refusal.ts';
import { type PromptPreview, type PromptRanking, previewPrompt, rankPrompts } from '../ide/prompt-preview.ts';
import { SOURCE_KINDS } from '../model/render/size.ts';
import { defineQuery, described } from './operation.ts';

const values = z.record(z.string(), z.unknown());
const [text, count] = [z.optional(z.string()), z.optional(z.number())];
const listOf = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniType =>
  z.optional(z.array(z.object(shape)));

export const renderQuery = defineQuery({
  description: () =>
    t(
      "Renders a Node's prompt or the system prompt as Jinja2 would, and estimates its tokens by source: the prompt, its fragments, and the Node's Skills and tools. Call it after editing a prompt. An input with no value or default shows as ‹inputs.name›, and `assumptions` lists the conditions that rested on one. Secrets are masked. With no id, it ranks all Nodes by size in `nodes`.",
      '按 Jinja2 的方式渲染某个 Node 的 Prompt 或系统 Prompt，并按来源估算 token 数：Prompt、片段，以及该 Node 的 Skill 和工具。请在编辑 Prompt 之后调用。既没有值也没有默认值的输入显示为 ‹inputs.name›，`assumptions` 列出依赖它们的条件。敏感值会被隐藏。不给 id 时，在 `nodes` 中按大小排列所有 Node。',
    ),
  input: z.object({
    id: z.optional(
      described(z.string(), () =>
        t('A Node ("general/respond"), or "system".', 'Node（"general/respond"）或 "system"。'),
      ),
    ),
    inputs: z.optional(
      described(values, () =>
        t(
          "Values by input name. Text is read by the input's declared type.",
          '各输入的值。文本会按输入声明的类型读取。',
        ),
      ),
    ),
    inputsText: z.optional(
      described(z.string(), () =>
        t('More inputs, as the text of a JSON or YAML map.', '更多输入，写成 JSON 或 YAML 映射的文本。'),
      ),
    ),
    variables: z.optional(
      described(values, () =>
        t(
          'Values in place of the Config\'s, by path ("budget.currency"), and those of template.globals.',
          '用来替换 Config 中变量的值（按路径，如 "budget.currency"），以及 template.globals 的值。',
        ),
      ),
    ),
  }),
  output: z.object({
    id: text,
    text,
    tokens: count,
    promptTokens: count,
    tokenizer: z.string(),
    sources: listOf({ file: z.string(), kind: z.enum(SOURCE_KINDS), tokens: z.number() }),
    inputs: listOf({
      name: z.string(),
      type: text,
      description: text,
      default: z.optional(z.unknown()),
      from: z.enum(['given', 'default', 'placeholder']),
    }),
    placeholders: z.optional(z.array(z.string())),
    assumptions: listOf({ file: z.string(), line: z.number(), tag: z.string(), taken: z.optional(z.boolean()) }),
    blanks: listOf({ file: z.string(), line: z.number(), tag: z.string() }),
    nodes: listOf({
      id: z.string(),
      file: z.string(),
      tokens: count,
      promptTokens: count,
      error: z.optional(z.object({ code: z.string(), message: z.string() })),
    }),
  }),
  async run(project, { id, ...given }, host): Promise<PromptPreview | PromptRanking> {
    if (id !== undefined) return previewPrompt(project, id, given);
    if (Object.keys({ ...given.inputs, ...given.variables }).length === 0 && given.inputsText === undefined)
      return rankPrompts(project, host);
    throw new UsageError(
      'invalid-input',
      t(
        'Values are for one prompt. Name a Node, or "system".',
        '给定的值只能用于一个 Prompt。请指定 Node 或 "system"。',
      ),
    );
  },
});
