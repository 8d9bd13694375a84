import { Argument, type Command, Option } from 'commander';
import {
  KINDS,
  MEMBER_KINDS,
  type MemberKind,
  SOUGHT_KINDS,
  SCAFFOLDED_KINDS,
  type ScaffoldedKind,
  t,
} from '../../server/engine/api/base.ts';
import type { JsonOptions } from '../run-query.ts';
import type { WriteFlags } from '../run-write.ts';
import { act, addExamples, addWriteOptions, jsonOption, kindCommand, yesOption } from './declare.ts';
import type { MoveFlags } from './reshape/move.ts';
import type { UndoFlags } from './reshape/undo.ts';

export function addReshapeCommands(program: Command): void {
  addMove(kindCommand(program, 'node'));
  for (const kind of SCAFFOLDED_KINDS) addCopy(kindCommand(program, kind), kind);
  for (const kind of MEMBER_KINDS) addMember(program, kind);
  addReferences(program);
  addApply(program);
  addUndo(program);
}

function addMember(program: Command, kind: MemberKind): void {
  const [summary, address] = {
    input: [t("a Node's inputs", 'Node 的输入'), 'ability/node.name'] as const,
    output: [t("a Node's outputs", 'Node 的输出'), 'ability/node.name'] as const,
    variable: [t("the Config's variables", 'Config 中的变量'), 'variables.name'] as const,
  }[kind];
  const group = program
    .command(kind)
    .description(summary)
    .helpGroup(t('Resources:', '资源：'))
    .helpCommand('help [command]', t('show the help of a command', '显示某个命令的帮助'));
  addWriteOptions(group.command('rename').addOption(yesOption()))
    .description(t('rename one, and every reference to it', '重命名，并同步修改所有引用'))
    .argument('<id>', address)
    .argument('<new>', t('its new name', '新的名称'))
    .action(
      act(async (context, id: string, newId: string, flags: WriteFlags) =>
        (await import('./reshape/members.ts')).printMemberRename(context, kind, id, newId, flags),
      ),
    );
}

function addReferences(program: Command): void {
  const command = program
    .command('references')
    .description(t('list every place that names something', '列出引用某个对象的所有位置'))
    .addArgument(new Argument('<kind>', t('what the id names', 'id 所指对象的类型')).choices(SOUGHT_KINDS))
    .argument(
      '<id>',
      t(
        'an id, ability/node, server/tool, ability/node.name or variables.name',
        'id、ability/node、server/tool、ability/node.name 或 variables.name',
      ),
    )
    .addOption(jsonOption())
    .action(
      act(async (context, kind: string, id: string, options: JsonOptions) =>
        (await import('./reshape/members.ts')).printReferences(context, kind, id, options),
      ),
    );
  addExamples(command, ['references skill parse_intent', 'references output general/plan.steps --json']);
}

function addApply(program: Command): void {
  const command = addWriteOptions(program.command('apply').addOption(yesOption()))
    .description(t('make the steps in a file as one write', '把文件中的多个步骤作为一次写入执行'))
    .argument(
      '<file>',
      t('a JSON or YAML list of {op, …}, or - for standard input', '{op, …} 的 JSON 或 YAML 列表；- 表示标准输入'),
    )
    .action(
      act(async (context, file: string, flags: WriteFlags) =>
        (await import('./reshape/apply.ts')).printApply(context, file, flags),
      ),
    );
  addExamples(command, ['apply steps.yaml --dry-run', 'apply - --yes < steps.json']);
}

function addMove(group: Command): void {
  const command = group
    .command('move')
    .description(t('move Nodes into another Ability', '把 Node 移到另一个 Ability'))
    .argument('<id...>', t('the Nodes, each as ability/node', '各个 Node，写作 ability/node'))
    .requiredOption('--to <ability>', t('the Ability that takes them', '目标 Ability'))
    .option('--force', t('cut their links to the Nodes that stay', '断开它们与留下的 Node 之间的连接'))
    .addOption(yesOption())
    .action(
      act(async (context, ids: string[], flags: MoveFlags) => {
        await (await import('./reshape/move.ts')).printMove(context, ids, flags);
      }),
    );
  addExamples(addWriteOptions(command), ['node move general/plan general/respond --to drafting']);
}

function addCopy(group: Command, kind: ScaffoldedKind): void {
  const isNode = kind === 'node';
  const command = addWriteOptions(group.command('copy'))
    .description(t('copy one under a new id', '以新的 id 复制'))
    .argument('<id>', isNode ? t('the Node, as ability/node', 'Node，写作 ability/node') : t('its id', '资源的 id'))
    .argument(
      '<new>',
      isNode
        ? t('a name in the same Ability, or ability/node', '同一 Ability 中的名称，或 ability/node')
        : t("the copy's id", '副本的 id'),
    )
    // It asks nothing, but a script may pass the flag to every write.
    .addOption(yesOption().hideHelp())
    .action(
      act(async (context, id: string, newId: string, flags: WriteFlags) => {
        await (await import('./reshape/move.ts')).printCopy(context, kind, id, newId, flags);
      }),
    );
  addExamples(command, [`${kind} copy ${KINDS[kind].example} ${KINDS[kind].example}2`]);
}

function addUndo(program: Command): void {
  const others = {
    list: t('show the history, newest first', '显示历史记录，最新的在前'),
    skip: t('forget the last write, without undoing it', '从历史中移除上一次写入，但不撤销它'),
    clear: t("forget this project's history", '清空本项目的历史记录'),
    clearAll: t('forget the history of all projects', '清空所有项目的历史记录'),
    off: t('clear it all, and keep no history from now on', '全部清空，且以后不再保留历史记录'),
    on: t('keep a history again', '重新开始保留历史记录'),
  };
  const command = addWriteOptions(program.command('undo').addOption(yesOption()))
    .description(t('take back the last write', '撤销上一次写入'))
    .argument('[undo-id]', t('refuse unless this write is the last', '仅当该写入是最后一次时才撤销'))
    .action(
      act(async (context, undoId: string | undefined, flags: UndoFlags) =>
        (await import('./reshape/undo.ts')).printUndo(context, undoId, flags),
      ),
    );
  for (const [name, description] of Object.entries(others)) {
    const rivals = [...Object.keys(others).filter((other) => other !== name), 'dryRun'];
    command.addOption(new Option(`--${name.replace('All', '-all')}`, description).conflicts(rivals));
  }
  const secrets = t(
    'The history is in your own state folder. It holds what each write removed, so it can hold secrets.',
    '历史记录保存在你自己的状态目录中，包含每次写入所移除的内容，因此可能含有敏感信息。',
  );
  addExamples(command.addHelpText('after', `\n${secrets}`), ['undo', 'undo --list']);
}
