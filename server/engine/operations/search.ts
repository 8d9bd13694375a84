import * as z from 'zod/mini';
import { SEARCH_KINDS, searchResources } from '../ide/search/search.ts';
import { defineQuery, described } from './operation.ts';
import { t } from '../base/language.ts';
const hit = {
  kind: z.enum(SEARCH_KINDS),
  id: z.string(),
  name: z.string(),
  description: z.string(),
  file: z.string(),
  line: z.number(),
};

export const searchQuery = defineQuery({
  description: () =>
    t(
      'Finds Abilities, Nodes, Skills, Tools, MCP tools and Knowledge by id, name, description and parameter names, best first. Use it to learn an exact id before writing it in a file. It matches words and does not translate, so try both English and Chinese.',
      '按 id、名称、描述和参数名查找 Ability、Node、Skill、Tool、MCP 工具和 Knowledge，最相关的在前。在文件中写入 id 之前，可用它确认准确的写法。它按词匹配而不做翻译，因此中英文都可以试试。',
    ),
  input: z.object({
    text: described(z.string(), () => t('Words in English or Chinese, or an id.', '中文或英文关键词，或 id。')),
    kind: z.optional(
      described(z.enum(SEARCH_KINDS), () =>
        t('Only this kind. "tool" covers MCP too.', '只搜索这类资源。"tool" 也包含 MCP。'),
      ),
    ),
    limit: z.optional(
      described(z.int().check(z.gte(1)), () => t('The most results. Default: 10.', '最多返回的条数。默认：10。')),
    ),
  }),
  output: z.array(z.object({ ...hit, enabled: z.optional(z.boolean()), score: z.number() })),
  run: (project, { text, kind, limit }) => searchResources(project, text, kind, limit),
});
