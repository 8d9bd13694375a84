import * as z from 'zod/mini';
import { t } from '../engine/base/language.ts';
import { recoverInterruptedWrite } from '../engine/host/transaction/transaction.ts';
import { openProject } from '../engine/host/open.ts';
import { LEFT_OUT_CAUSES } from '../engine/ide/context/text.ts';
import { contextQuery, DEFAULT_BUDGET } from '../engine/ide/context/context.ts';
import { explainQuery } from '../engine/operations/explain.ts';
import { REFERENCE_KINDS, referencesQuery } from '../engine/ide/references.ts';
import { SEARCH_KINDS, searchQuery } from '../engine/ide/search/search.ts';
import { parseInput } from '../engine/operations/input.ts';
import { listResources } from '../engine/operations/manage.ts';
import type { Query } from '../engine/operations/operation.ts';
import { validateQuery } from '../engine/operations/validate.ts';
import { CONTROLS } from '../engine/model/controls.ts';
import { PUBLIC_KINDS } from '../engine/base/kinds.ts';
import { type AgentTool, described } from './tool.ts';

const [text, number] = [z.string(), z.number()];
const range = { file: text, line: number, column: number, endLine: number, endColumn: number };
const severity = z.enum(['error', 'warning']);

export function readingTools(): AgentTool[] {
  return [validateTool(), listTool(), searchTool(), contextTool(), referencesTool(), explainTool()];
}

/** Each call opens the project anew, so it sees the disk as it is. A list is answered as `items`. */
function reading<Input>(query: Query<Input, object>): Pick<AgentTool, 'name' | 'annotations' | 'run'> {
  return {
    name: query.name,
    annotations: { readOnlyHint: true },
    async run(args, { root, readOnly, signal }) {
      const notices = await recoverInterruptedWrite(root, { reportOnly: readOnly });
      const result = await query.run(openProject(root), parseInput(query.input, args), { signal });
      return { ...(notices.length > 0 ? { notices } : {}), ...(Array.isArray(result) ? { items: result } : result) };
    },
  };
}

function validateTool(): AgentTool {
  const targets = t(
    'Each a kind ("skill"), a kind.id ("node.general/respond") or a path from the project root. Default: everything.',
    '每项为资源类型（"skill"）、类型.id（"node.general/respond"）或相对项目根目录的路径。默认：整个项目。',
  );
  return {
    ...reading(validateQuery),
    title: t('Validate the project', '校验项目'),
    description: t(
      "Checks the TrisMind project as it is on disk, and gives each fault with its file, line, code and likely fix. Call it after editing files and before finishing. It runs none of the project's code.",
      '校验磁盘上的 TrisMind 项目，给出每个问题的文件、行号、代码和可能的修复方法。请在编辑文件之后、结束任务之前调用。它不会运行项目的代码。',
    ),
    input: {
      targets: z.optional(described(z.array(text), targets)),
      strict: z.optional(described(z.boolean(), t('Fail on warnings too.', '有警告时也算失败。'))),
    },
    output: {
      status: z.enum(['successful', 'error']),
      summary: z.object({ checks: number, successful: number, errors: number, warnings: number, not_run: number }),
      diagnostics: z.array(z.object({ ...range, severity, code: text, message: text })),
    },
  };
}

function listTool(): AgentTool {
  const item = t(
    'A resource, with the further fields of its kind; for the Policy and the Config, a key with its value.',
    '一个资源及其类型特有的字段；对于 Policy 和 Config，则是一个键及其值。',
  );
  const [id, key] = [z.optional(text), z.optional(text)];
  return {
    ...reading(listResources),
    title: t('List resources', '列出资源'),
    description: t(
      'Lists every resource of one kind, with its exact id and folder. "tool" gives local Tools and MCP servers; "policy" and "config" give keys and values, with secrets masked. To find something by what it does, use search.',
      '列出某一类的全部资源及其准确的 id 和目录。"tool" 包含本地 Tool 和 MCP 服务器；"policy" 和 "config" 给出键和值，敏感值会被隐藏。按用途查找请使用 search。',
    ),
    input: {
      kind: described(z.enum(PUBLIC_KINDS), t('What to list.', '要列出的资源类型。')),
      ability: z.optional(
        described(text, t("For Nodes: only this Ability's.", '用于 Node：只列出该 Ability 的 Node。')),
      ),
    },
    output: { items: z.array(described(z.object({ kind: z.optional(text), id, path: z.optional(text), key }), item)) },
  };
}

function searchTool(): AgentTool {
  const hit = { kind: z.enum(SEARCH_KINDS), id: text, name: text, description: text, file: text, line: number };
  return {
    ...reading(searchQuery),
    title: t('Search resources', '搜索资源'),
    description: t(
      'Finds Abilities, Nodes, Skills, Tools, MCP tools and Knowledge by id, name, description and parameter names, best first. Use it to learn an exact id before writing it in a file. It matches words and does not translate, so try both English and Chinese.',
      '按 id、名称、描述和参数名查找 Ability、Node、Skill、Tool、MCP 工具和 Knowledge，最相关的在前。在文件中写入 id 之前，可用它确认准确的写法。它按词匹配而不做翻译，因此中英文都可以试试。',
    ),
    input: {
      text: described(text, t('Words in English or Chinese, or an id.', '中文或英文关键词，或 id。')),
      kind: z.optional(
        described(
          z.enum(SEARCH_KINDS),
          t('Only this kind. "tool" covers MCP too.', '只搜索这类资源。"tool" 也包含 MCP。'),
        ),
      ),
      limit: z.optional(
        described(z.int().check(z.gte(1)), t('The most results. Default: 10.', '最多返回的条数。默认：10。')),
      ),
    },
    output: { items: z.array(z.object({ ...hit, enabled: z.optional(z.boolean()), score: number })) },
  };
}

function contextTool(): AgentTool {
  const budget = t(
    `The most characters of text; implies inline. Default: ${DEFAULT_BUDGET}.`,
    `文件内容的最大字符数，隐含 inline。默认：${DEFAULT_BUDGET}。`,
  );
  const controls = t(
    "The control of each tool. The order in which the Policy's entries apply is assumed.",
    '每个工具的控制方式。Policy 各条目的生效顺序是假定的。',
  );
  const content = { text: z.optional(text), leftOut: z.optional(z.enum(LEFT_OUT_CAUSES)) };
  return {
    ...reading(contextQuery),
    title: t('Get the files for a task', '获取任务所需的文件'),
    description: t(
      "Gives exactly the files needed to work on one Ability or Node, each with its reason and size in bytes: its own, what it names or is granted, the Nodes that it depends on, and the Policy. Call it before editing one. Inlined text has its secrets masked as ******, so never write it back whole. The order of the Policy's entries, and so each tool's control, is assumed.",
      '给出修改某个 Ability 或 Node 所需的文件及其原因和字节数：自身的文件、它引用或被授予的资源、它依赖的 Node，以及 Policy。请在编辑之前调用。文件内容中的敏感值会显示为 ******，因此不要原样写回。Policy 各条目的生效顺序（即各工具的控制方式）是假定的。',
    ),
    input: {
      id: described(
        text,
        t(
          'An Ability ("general") or a Node ("general/respond").',
          'Ability（"general"）或 Node（"general/respond"）。',
        ),
      ),
      inline: z.optional(described(z.boolean(), t('Give the text of the files too.', '同时给出文件内容。'))),
      budget: z.optional(described(z.int().check(z.gte(0)), budget)),
    },
    output: {
      kind: z.enum(['ability', 'node']),
      id: text,
      files: z.array(z.object({ file: text, reason: text, size: number, ...content })),
      controls: described(
        z.array(z.object({ tool: text, control: z.enum(CONTROLS), line: z.optional(number) })),
        controls,
      ),
      missing: z.array(z.object({ kind: text, id: text, file: z.optional(text), line: z.optional(number) })),
    },
  };
}

function referencesTool(): AgentTool {
  const id = t(
    'A Node is "ability/node", an MCP tool "server/tool", an input or output "ability/node.name", a variable "variables.name".',
    'Node 写作 "ability/node"，MCP 工具写作 "server/tool"，输入或输出写作 "ability/node.name"，变量写作 "variables.name"。',
  );
  return {
    ...reading(referencesQuery),
    title: t('Find references', '查找引用'),
    description: t(
      'Gives every place that names a resource, MCP tool, input, output or Config variable, even one that does not exist. Use it to see what a change would affect. A file that does not parse is not searched: validate shows those.',
      '给出引用某个资源、MCP 工具、输入、输出或 Config 变量的所有位置，即使它并不存在。可用于了解改动的影响范围。无法解析的文件不在搜索范围内，validate 会指出这些文件。',
    ),
    input: {
      kind: described(z.enum(REFERENCE_KINDS), t('What the id names.', 'id 所指对象的类型。')),
      id: described(text, id),
    },
    output: { items: z.array(z.object({ ...range, written: text, usedBy: text })) },
  };
}

function explainTool(): AgentTool {
  const example = z.object({ files: z.optional(z.record(text, text)), description: z.optional(text) });
  return {
    ...reading(explainQuery),
    title: t('Explain a diagnostic', '解释诊断代码'),
    description: t(
      'Explains a code that validate reported: what it means, why it matters, and a failing and a fixed example.',
      '解释 validate 报告的诊断代码：含义、为什么重要，以及错误示例和修正后的示例。',
    ),
    input: { code: described(text, t('Such as "ref-unresolved".', '例如 "ref-unresolved"。')) },
    output: { code: text, severity, origin: text, summary: text, why: text, failing: example, fixed: example },
  };
}
