import type { Command } from 'commander';
import { t } from '../../server/engine/api/base.ts';
import { addExamples } from './declare.ts';

export function addShellCommands(program: Command): void {
  const shell = program
    .command('shell')
    .description(t('manage the project interactively, or run piped commands', '交互式管理项目，或执行管道输入的命令'))
    .action(async () => {
      process.exitCode = await (await import('../shell/main.ts')).runShell(program);
    });
  addExamples(shell, ['shell', 'shell < commands.txt']);
}
