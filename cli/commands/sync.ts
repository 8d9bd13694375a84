import type { Command } from 'commander';
import { t } from '../../server/engine/api/base.ts';
import { PLATFORM_NAMES } from '../../server/engine/api/operations.ts';
import { act, addExamples, addWriteOptions } from './declare.ts';
import type { SyncOptions } from './sync/sync.ts';

export function addSyncCommands(program: Command): void {
  const names = PLATFORM_NAMES.join(', ');
  const sync = program
    .command('sync')
    .description(t('write AGENTS.md and the settings of coding agents', '生成 AGENTS.md 和编程 Agent 的设置'))
    .option('--for <platforms>', t(`also set up any of: ${names}`, `同时配置这些平台：${names}`), addNames)
    .option('--hooks', t('make them validate after each edit', '让它们在每次编辑后校验'))
    .option('--check', t('write nothing, and fail if a file is out of date', '不写入文件；有文件过期时失败'))
    .action(
      act(async (context, options: SyncOptions) => (await import('./sync/sync.ts')).syncProject(context, options)),
    );
  addExamples(addWriteOptions(sync), ['sync', 'sync --for claude,cursor --hooks', 'sync --check']);

  program
    .command('agent-hook', { hidden: true })
    .description(t('validate for a hook that "sync --hooks" has set up', '供 "sync --hooks" 配置的钩子执行校验'))
    .argument('<platform>', t('whose form the answer takes', '按哪个平台的格式作答'))
    .action(act(async (context, platform: string) => (await import('./sync/hook.ts')).answerHook(context, platform)));
}

/** PowerShell may pass `a,b` on as `a b`. A list with no name in it counts as one unknown name. */
function addNames(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...(list.toLowerCase().match(/[^\s,，]+/g) ?? [list])];
}
