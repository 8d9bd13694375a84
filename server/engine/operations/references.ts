import { SOUGHT_KINDS } from '../base/kinds.ts';
import { findReferences } from '../ide/references.ts';
import * as z from 'zod/mini';
import { type Phrase, t } from '../base/language.ts';
import { defineQuery, described, RANGE } from './operation.ts';

const id: Phrase = () =>
  t(
    'A Node is "ability/node", an MCP tool "server/tool", an input or output "ability/node.name", a variable "variables.name".',
    'Node 写作 "ability/node"，MCP 工具写作 "server/tool"，输入或输出写作 "ability/node.name"，变量写作 "variables.name"。',
  );

export const referencesQuery = defineQuery({
  description: () =>
    t(
      'Gives every place that names a resource, MCP tool, input, output or Config variable, even one that does not exist. Use it to see what a change would affect. A file that does not parse is not searched: validate shows those.',
      '给出引用某个资源、MCP 工具、输入、输出或 Config 变量的所有位置，即使它并不存在。可用于了解改动的影响范围。无法解析的文件不在搜索范围内，validate 会指出这些文件。',
    ),
  input: z.object({
    kind: described(z.enum(SOUGHT_KINDS), () => t('What the id names.', 'id 所指对象的类型。')),
    id: described(z.string(), id),
  }),
  output: z.array(z.object({ ...RANGE, written: z.string(), usedBy: z.string() })),
  run: (project, { kind, id }) => findReferences(project, kind, id),
});
