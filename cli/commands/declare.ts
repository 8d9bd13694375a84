// For modules that declare commands. They load with every run, so each loads its work by `await import()`:
//
//   const list = kindCommand(program, 'skill').command('list').description(t(…)).addOption(jsonOption());
//   list.action(act(async (context, options: JsonOptions) => (await import('./list.ts')).list(context, options)));
import { type Command, Option } from 'commander';
import { KINDS, type PublicKind, t } from '../../server/engine/api/base.ts';
import { type Context, runInContext } from '../context.ts';
import { bold } from '../terminal/style.ts';

/** The command that groups a kind's subcommands. Several modules add to one. */
export function kindCommand(program: Command, kind: PublicKind): Command {
  return (
    program.commands.find((command) => command.name() === kind) ??
    program
      .command(kind)
      .description(KINDS[kind].summary())
      .helpGroup(t('Resources:', '资源：'))
      .helpCommand('help [command]', t('show the help of a command', '显示某个命令的帮助'))
  );
}

/** Makes a commander action of a command's work, which gets the context and then commander's usual arguments. */
export function act<Args extends unknown[]>(
  work: (context: Context, ...args: Args) => Promise<number | void>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const { json, format } = this.opts<{ json?: boolean; format?: string }>();
    process.exitCode = await runInContext((context) => work(context, ...args), { json: json || format === 'json' });
  };
}

/** Each example is a command line without the program's name. */
export function addExamples(command: Command, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  trismind-lsp ${example}`);
  return command.addHelpText('after', ['', bold(t('Examples:', '示例：')), ...lines].join('\n'));
}

export function jsonOption(): Option {
  return new Option('--json', t('print the result as JSON', '以 JSON 输出结果'));
}

export function dryRunOption(): Option {
  return new Option('--dry-run', t('show the change as a diff, and write nothing', '以 diff 显示改动，不写入文件'));
}

export function noCacheOption(): Option {
  return new Option('--no-cache', t('neither use nor keep what earlier runs found', '不使用也不保存以往运行的结果'));
}

export function yesOption(): Option {
  return new Option('-y, --yes', t('do not ask for confirmation', '不再询问确认'));
}

/** `--dry-run` and `--json`, which every command that writes takes. */
export function addWriteOptions(command: Command): Command {
  return command.addOption(dryRunOption()).addOption(jsonOption());
}
