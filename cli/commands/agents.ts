import { type Command, Option } from 'commander';
import { PUBLIC_KINDS, t, UsageError } from '../../server/engine/api/base.ts';
import type { ContextOptions } from './agents/context.ts';
import type { GraphOptions } from './agents/graph.ts';
import type { RenderOptions } from './agents/render.ts';
import type { SearchOptions } from './agents/search.ts';
import type { ServeOptions } from './agents/serve.ts';
import { act, addExamples, jsonOption } from './declare.ts';
import { addSyncCommands } from './sync.ts';

export function addAgentsCommands(program: Command): void {
  addSearch(program);
  addContext(program);
  addRender(program);
  addGraph(program);
  addAgentServer(program);
  addSyncCommands(program);
}

function addSearch(program: Command): void {
  const kind = new Option('--kind <kind>', t('only resources of this kind', '只搜索这类资源'));
  const search = program
    .command('search')
    .description(t('find resources and MCP tools by what they do', '按用途查找资源和 MCP 工具'))
    .argument('<text...>', t('words in English or Chinese, or an id', '中文或英文关键词，或 id'))
    .addOption(kind.choices([...PUBLIC_KINDS, 'mcp-tool']))
    .option('--limit <n>', t('the most results (default: 10)', '最多显示的条数（默认：10）'), wholeNumber('--limit', 1))
    .addOption(jsonOption())
    .action(
      act(async (context, words: string[], options: SearchOptions) =>
        (await import('./agents/search.ts')).printSearch(context, words.join(' '), options),
      ),
    );
  addExamples(search, ['search weather', 'search 行程 --kind node', 'search "create issue" --limit 3 --json']);
}

function addContext(program: Command): void {
  const jsonl = new Option('--jsonl', t('a line of JSON for each file', '每个文件输出一行 JSON'));
  const command = program
    .command('context')
    .description(t('list the files needed to work on an Ability or Node', '列出修改某个 Ability 或 Node 所需的文件'))
    .argument('<id>', t('an Ability, or ability/node', 'Ability，或 ability/node'))
    .option('--inline', t('give their text, with secrets masked', '输出文件内容，敏感值会被隐藏'))
    .option(
      '--budget <characters>',
      t('the most text to give; implies --inline (default: 40000)', '最多输出的字符数，隐含 --inline（默认：40000）'),
      wholeNumber('--budget', 0),
    )
    .addOption(jsonl.conflicts('json'))
    .addOption(jsonOption())
    .action(
      act(async (context, id: string, options: ContextOptions) =>
        (await import('./agents/context.ts')).printContext(context, id, options),
      ),
    );
  addExamples(command, [
    'context general',
    'context general/respond --jsonl',
    'context general --inline --budget 8000',
  ]);
}

function addRender(program: Command): void {
  const collect = (pair: string, earlier: string[] = []): string[] => [...earlier, pair];
  const command = program
    .command('render')
    .description(t('show the text of a prompt, and estimate its tokens', '显示 Prompt 渲染后的文本，并估算 token 数'))
    .argument(
      '[prompt]',
      t(
        'ability/node, or system (default: rank all Nodes by size)',
        'ability/node 或 system（默认：按大小排列所有 Node）',
      ),
    )
    .option(
      '--input <name=value>',
      t("an input's value, read by its declared type", '输入的值，按声明的类型读取'),
      collect,
    )
    .option(
      '--var <key=value>',
      t("a value in place of one of the Config's variables", '用来替换 Config 中某个变量的值'),
      collect,
    )
    .option(
      '--inputs <file>',
      t('a JSON or YAML map of inputs; - for stdin', '包含各输入的 JSON 或 YAML 文件；- 表示标准输入'),
    )
    .addOption(jsonOption())
    .action(
      act(async (context, id: string | undefined, options: RenderOptions) =>
        (await import('./agents/render.ts')).printRendered(context, id, options),
      ),
    );
  addExamples(command, [
    'render',
    'render system --var region=jp',
    'render general/respond --input request=Hello --json',
  ]);
}

function addGraph(program: Command): void {
  const format = new Option('--format <format>', t('how to draw it', '输出格式'));
  const graph = program
    .command('graph')
    .description(t('draw the order of Nodes, their data flow and resources', '绘制 Node 的顺序、数据流和资源'))
    .argument('[ability]', t('one Ability (default: the whole project)', '某个 Ability（默认：整个项目）'))
    .addOption(format.choices(['text', 'mermaid', 'dot', 'svg', 'html', 'json']).default('text'))
    .addOption(jsonOption())
    .action(
      act(async (context, ability: string | undefined, options: GraphOptions) =>
        (await import('./agents/graph.ts')).printGraph(context, ability, options),
      ),
    );
  addExamples(graph, ['graph', 'graph general --format mermaid', 'graph --format html > graph.html']);
}

function addAgentServer(program: Command): void {
  const server = program
    .command('agent-server')
    .description(t('serve coding agents over MCP, on stdio', '通过 stdio 为编程 Agent 提供 MCP 服务'))
    .option('--read-only', t('leave out the tools that write', '不提供会写入文件的工具'))
    .action(
      act(async (context, options: ServeOptions) =>
        (await import('./agents/serve.ts')).serve(context, program.version() ?? '', options),
      ),
    );
  addExamples(server, ['agent-server', '-C my-agent agent-server --read-only']);
}

function wholeNumber(flag: string, least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new UsageError(
      'usage',
      t(
        `${flag} takes a whole number from ${least} up, not "${text}".`,
        `${flag} 只接受不小于 ${least} 的整数，不接受 "${text}"。`,
      ),
    );
  };
}
