import { Argument, type Command } from 'commander';
import { t } from '../../server/engine/api/base.ts';
import { act, addExamples } from '../commands/declare.ts';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

export function addCompletionCommands(program: Command): void {
  const completion = program
    .command('completion')
    .description(t("print a shell's script for Tab completion", '输出 shell 的 Tab 补全脚本'))
    .addArgument(new Argument('<shell>', t('the shell', 'shell 的种类')).choices(SHELLS))
    .action(act(async ({ out }, shell: Shell) => out.write((await import('./scripts.ts')).SCRIPTS[shell])));
  addExamples(completion, [
    'completion bash >> ~/.bashrc',
    'completion zsh >> ~/.zshrc',
    'completion fish > ~/.config/fish/completions/trismind-lsp.fish',
  ]);

  // Scripts that users have saved call this, so its arguments and output must stay as they are.
  program
    .command('__complete', { hidden: true })
    .argument('<shell>')
    .argument('[word...]')
    .action(
      act(async ({ out, cwd }, shell: string, words: string[]) =>
        out.write(await (await import('./reply.ts')).completionReply(program, cwd, shell, words)),
      ),
    );
}
