import { Command, CommanderError, Option } from 'commander';
import {
  chooseLanguage,
  claimProcess,
  errorCode,
  languageOfTag,
  setLanguage,
  t,
  UsageError,
} from '../server/engine/api/base.ts';
import { addAgentsCommands } from './commands/agents.ts';
import { addExamples, noCacheOption } from './commands/declare.ts';
import { addKnowledgeCommands } from './commands/knowledge.ts';
import { addManageCommands } from './commands/manage.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addProjectCommands } from './commands/project.ts';
import { addReshapeCommands } from './commands/reshape.ts';
import { addReviewCommands } from './commands/review.ts';
import { addShellCommands } from './commands/shell.ts';
import { EXIT_USAGE, reportFailure } from './failure.ts';
import { configureHelp } from './help.ts';
import { scanArguments } from './scan-arguments.ts';
import { stderr, stdout } from './terminal/output.ts';
import { usageErrorOf } from './usage.ts';

export { resetEngineFlags } from './engine-flags.ts';

/** Runs one command line. It sets the exit code and never calls `process.exit`, which would cut piped output short. */
export async function runProgram(args: readonly string[], version: string): Promise<void> {
  claimProcess();
  const { language, json } = scanArguments(args);
  setLanguage(chooseLanguage(language, process.env.TRISMIND_LANG));
  const program = createProgram(version);
  let reached = program;
  for (const command of withSubcommands(program)) {
    command.hook('preSubcommand', (_parent, subcommand) => {
      reached = subcommand;
    });
  }
  try {
    const startsShell = isBare(args) && process.stdin.isTTY && process.stdout.isTTY;
    await program.parseAsync(startsShell ? [...args, 'shell'] : args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    // Commander has printed the help, which says more than an error line would.
    if (error instanceof CommanderError && error.code === 'commander.help' && !json) process.exitCode = EXIT_USAGE;
    else {
      const failure = error instanceof CommanderError ? usageErrorOf(error, reached) : error;
      process.exitCode = reportFailure({ out: stdout, err: stderr }, failure, json);
    }
  }
}

export function createProgram(version: string): Command {
  const program = new Command('trismind-lsp').exitOverride();
  configureHelp(program);
  program
    .description(t('Validate and manage a TrisMind agent project.', '校验和管理 TrisMind Agent 项目。'))
    .option('-C <dir>', t('run as if started in this folder', '如同在该目录下启动'), changeFolder)
    .option('--lang <en|zh>', t('the language of messages', '消息的语言'), checkLanguage)
    .addOption(noCacheOption())
    .option('--stdio', t('start the language server', '启动语言服务器'))
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .version(version, '-V, --version', t('show the version', '显示版本'));
  addProjectCommands(program);
  addReviewCommands(program);
  addManageCommands(program);
  addReshapeCommands(program);
  addMcpCommands(program);
  addKnowledgeCommands(program);
  addAgentsCommands(program);
  addShellCommands(program);
  return addExamples(program, ['init my-agent --example', '-C my-agent validate', 'help validate']);
}

function withSubcommands(command: Command): Command[] {
  return [command, ...command.commands.flatMap(withSubcommands)];
}

/** Nothing but `--no-cache`, and `-C` and `--lang` with their values. */
function isBare(args: readonly string[]): boolean {
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (word === '-C' || word === '--lang') {
      if (++at === args.length) return false;
    } else if (!word.startsWith('-C') && !word.startsWith('--lang=') && word !== '--no-cache') return false;
  }
  return true;
}

/** As in git, each `-C` is relative to the one before, and an empty one does nothing. */
function changeFolder(folder: string): string {
  try {
    if (folder !== '') process.chdir(folder);
    return folder;
  } catch (error) {
    const message =
      errorCode(error) === 'EACCES'
        ? t(`-C: no permission to enter "${folder}".`, `-C：没有进入 "${folder}" 的权限。`)
        : t(`-C: "${folder}" is not a folder.`, `-C："${folder}" 不是目录。`);
    throw new UsageError('folder-missing', message);
  }
}

function checkLanguage(tag: string): string {
  if (languageOfTag(tag)) return tag;
  throw new UsageError('usage', t(`--lang takes en or zh, not "${tag}".`, `--lang 只接受 en 或 zh，不接受 "${tag}"。`));
}
