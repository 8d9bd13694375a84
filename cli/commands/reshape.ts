import { type Command, Option } from 'commander';
import { KINDS, SCAFFOLDED_KINDS, type ScaffoldedKind, t } from '../../server/engine/api/base.ts';
import type { WriteFlags } from '../run-write.ts';
import { act, addExamples, addWriteOptions, kindCommand, yesOption } from './declare.ts';
import type { MoveFlags } from './reshape/move.ts';
import type { UndoFlags } from './reshape/undo.ts';

export function addReshapeCommands(program: Command): void {
  addMove(kindCommand(program, 'node'));
  for (const kind of SCAFFOLDED_KINDS) addCopy(kindCommand(program, kind), kind);
  addUndo(program);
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
