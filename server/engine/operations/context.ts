import * as z from 'zod/mini';
import { type Phrase, t } from '../base/language.ts';
import { DEFAULT_BUDGET, workContextOf } from '../ide/context/context.ts';
import { LEFT_OUT_CAUSES } from '../ide/context/text.ts';
import { defineQuery, described } from './operation.ts';
import { CONTROLS } from '../model/controls.ts';
import { FEW_NODES, nodesAround } from './scope.ts';

const budget: Phrase = () =>
  t(
    `The most characters of text; implies inline. Default: ${DEFAULT_BUDGET}.`,
    `文件内容的最大字符数，隐含 inline。默认：${DEFAULT_BUDGET}。`,
  );
const controls: Phrase = () =>
  t(
    "The control of each tool. The order in which the Policy's entries apply is assumed.",
    '每个工具的控制方式。Policy 各条目的生效顺序是假定的。',
  );
const content = { text: z.optional(z.string()), leftOut: z.optional(z.enum(LEFT_OUT_CAUSES)) };

export const contextQuery = defineQuery({
  description: () =>
    t(
      "Gives exactly the files needed to work on one Ability or Node, each with its reason and size in bytes: its own, what it names or is granted, the Nodes that it depends on, and the Policy. Call it before editing one. Inlined text has its secrets masked as ******, so never write it back whole. The order of the Policy's entries, and so each tool's control, is assumed.",
      '给出修改某个 Ability 或 Node 所需的文件及其原因和字节数：自身的文件、它引用或被授予的资源、它依赖的 Node，以及 Policy。请在编辑之前调用。文件内容中的敏感值会显示为 ******，因此不要原样写回。Policy 各条目的生效顺序（即各工具的控制方式）是假定的。',
    ),
  input: z.object({
    id: described(z.string(), () =>
      t('An Ability ("general") or a Node ("general/respond").', 'Ability（"general"）或 Node（"general/respond"）。'),
    ),
    inline: z.optional(described(z.boolean(), () => t('Give the text of the files too.', '同时给出文件内容。'))),
    budget: z.optional(described(z.int().check(z.gte(0)), budget)),
  }),
  output: z.object({
    kind: z.enum(['ability', 'node']),
    id: z.string(),
    files: z.array(z.object({ file: z.string(), reason: z.string(), size: z.number(), ...content })),
    controls: described(
      z.array(
        z.object({
          tool: z.string(),
          control: z.enum(CONTROLS),
          line: z.optional(z.number()),
          caveat: z.optional(z.string()),
        }),
      ),
      controls,
    ),
    missing: z.array(
      z.object({ kind: z.string(), id: z.string(), file: z.optional(z.string()), line: z.optional(z.number()) }),
    ),
  }),
  isLong: (project, { id }) => nodesAround(project, id) > FEW_NODES,
  run: (project, { id, budget, inline = budget !== undefined }) =>
    workContextOf(project, id, inline ? (budget ?? DEFAULT_BUDGET) : undefined),
});
