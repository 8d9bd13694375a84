import { plural, t, UsageError } from '../../../server/engine/api/base.ts';
import { abilityOf } from '../../../server/engine/api/index.ts';
import { write } from '../../../server/engine/api/operations.ts';
import { printWriteResult } from '../../render/write.ts';
import { fields } from '../../terminal/layout.ts';
import { green } from '../../terminal/style.ts';
import type { ShellCommand, Step } from '../command.ts';
import { placeAbove } from '../place.ts';
import { RESHAPING } from './reshape.ts';

export async function runValidate(
  { context, flags }: Step,
  targets: readonly string[],
  options: { namesOnly?: boolean } = {},
): Promise<number> {
  if (flags.watch && !context.interactive) {
    throw new UsageError(
      'usage',
      t('--watch never ends, so a script cannot use it.', '--watch 不会结束，不能用在脚本中。'),
    );
  }
  return (await import('../../commands/validate.ts')).validateCommand(context, targets, { ...flags, ...options });
}

export const validateProject: ShellCommand = {
  name: 'validate',
  args: '[target...]',
  summary: () => t('check the project, or a kind, kind.id or path', '校验整个项目，或某个类型、类型.id、路径'),
  like: 'validate',
  completes: ['target'],
  run: (step) => runValidate(step, step.args),
};

export const adopt: ShellCommand = {
  name: 'adopt',
  summary: () => t("learn this project's names for fields", '学习本项目的字段写法'),
  like: 'adopt',
  run: async ({ context, flags }) => (await import('../../commands/adopt.ts')).adopt(context, flags),
};

export const init: ShellCommand = {
  name: 'init',
  summary: () => t('create a project in this folder', '在当前目录新建项目'),
  like: 'init',
  needsNoProject: true,
  async run({ context, flags }) {
    const options = { ...context.host, dryRun: flags.dryRun === true };
    const result = await write(context.cwd, 'init', { example: flags.example === true }, options);
    const count = result.created.length;
    printWriteResult(context, result, flags, () => [
      green(t(`successfully created project (${plural(count, 'file')})`, `已创建项目（${count} 个文件）`)),
      ...fields([[t('path', '路径'), context.cwd]]),
    ]);
  },
};

export const EVERYWHERE: readonly ShellCommand[] = [
  {
    name: 'ide',
    args: '<path>',
    summary: () => t('open a file in your editor', '在编辑器中打开文件'),
    completes: ['path'],
    run: async ({ context, args: [path = ''] }) => (await import('../editor.ts')).openInEditor(context, path),
  },
  {
    name: 'search',
    args: '<text...>',
    summary: () => t('find resources and MCP tools by what they do', '按用途查找资源和 MCP 工具'),
    like: 'search',
    async run({ context, args, flags }) {
      await (await import('../../commands/agents/search.ts')).printSearch(context, args.join(' '), flags);
    },
  },
  {
    name: 'context',
    args: '[id]',
    summary: () => t('list the files needed to work on an Ability or Node', '列出修改某个 Ability 或 Node 所需的文件'),
    like: 'context',
    completes: ['address'],
    async run({ context, place, args: [id = place.id], flags }) {
      if (id === '') {
        throw new UsageError(
          'usage',
          t('Name an Ability, or a Node as ability/node.', '请指定一个 Ability，或以 ability/node 指定一个 Node。'),
        );
      }
      await (await import('../../commands/agents/context.ts')).printContext(context, id, flags);
    },
  },
  {
    name: 'graph',
    args: '[ability]',
    summary: () => t('draw the order of Nodes, their data and resources', '绘制 Node 的顺序、数据流和资源'),
    like: 'graph',
    completes: ['ability'],
    async run({ context, place, args: [ability = abilityOf(place.id) || undefined], flags }) {
      await (await import('../../commands/agents/graph.ts')).printGraph(context, ability, flags);
    },
  },
  ...RESHAPING,
  {
    name: 'explain',
    args: '[code]',
    summary: () => t('explain a diagnostic code', '解释一个诊断代码'),
    like: 'explain',
    completes: ['code'],
    needsNoProject: true,
    run: async ({ context, args, flags }) =>
      (await import('../../commands/explain.ts')).explain(context, args[0], flags),
  },
  {
    name: 'help',
    args: '[command]',
    summary: () => t('list the commands, or explain one', '列出命令，或说明某个命令'),
    completes: ['command'],
    needsNoProject: true,
    run: async (step) => (await import('../help.ts')).printHelp(step),
  },
  {
    name: 'exit',
    summary: () => t('go up one prompt; from the project, leave', '回到上一级；在 project 下则退出'),
    needsNoProject: true,
    run: ({ place, goTo }) => goTo(placeAbove(place)),
  },
];
