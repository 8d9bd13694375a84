import type { Command, CommanderError } from 'commander';
import { didYouMean, t, UsageError } from '../server/engine/api/base.ts';

/** Says in the user's language what commander found wrong. Commander gives the details only inside its English text. */
export function usageErrorOf(error: CommanderError, command: Command): UsageError {
  const suggested = /\n\(Did you mean (?:one of )?(.+)\?\)$/.exec(error.message)?.[1]?.split(', ') ?? [];
  const help = `${commandPath(command)} --help`;
  const seeHelp = t(`See "${help}".`, `请查看 "${help}"。`);
  return new UsageError('usage', `${describe(error, command)}${didYouMean(suggested)}\n${seeHelp}`);
}

export function commandPath(command: Command): string {
  return command.parent ? `${commandPath(command.parent)} ${command.name()}` : command.name();
}

function describe({ code, message }: CommanderError, command: Command): string {
  const [first = '', second = ''] = Array.from(message.matchAll(/'([^']*)'/g), (match) => match[1]);
  switch (code) {
    case 'commander.help':
      return t('A command is needed.', '缺少命令。');
    case 'commander.unknownCommand':
      return t(`Unknown command "${first}".`, `未知的命令 "${first}"。`);
    case 'commander.unknownOption': {
      // An unknown option of `set` is most likely its value, which may be a secret.
      if (command.name() === 'set') {
        return t(
          `Unknown option. A value that starts with "-" goes after "--". PowerShell needs those quotes.`,
          '未知的选项。以 "-" 开头的值请写在 "--" 之后（PowerShell 中须保留引号）。',
        );
      }
      // What follows "=" may be a secret.
      const [flag] = first.split('=');
      const unknown = t(`Unknown option "${flag}".`, `未知的选项 "${flag}"。`);
      const followsCommand = command.args.indexOf(first) >= 2;
      if (!followsCommand || !command.options.some(({ long }) => long === '--command')) return unknown;
      return t(
        `${unknown} If it is the server's, write --command "COMMAND ARGS…". PowerShell drops a bare --.`,
        `${unknown}如果它是服务器的选项，请写成 --command "命令 参数…"。PowerShell 会丢弃不带引号的 --。`,
      );
    }
    case 'commander.missingArgument':
      return t(`The argument <${first}> is missing.`, `缺少参数 <${first}>。`);
    case 'commander.optionMissingArgument':
      return t(`The option "${first}" needs a value.`, `选项 "${first}" 需要一个值。`);
    case 'commander.missingMandatoryOptionValue':
      return t(`The option "${first}" is required.`, `必须提供选项 "${first}"。`);
    case 'commander.conflictingOption':
      return t(`"${first}" cannot be used with "${second}".`, `"${first}" 不能与 "${second}" 同时使用。`);
    case 'commander.excessArguments': {
      const usage = `${commandPath(command)} ${command.usage()}`;
      return t(
        `Too many arguments for "${usage}". Quote a value that holds spaces.`,
        `"${usage}" 的参数过多。含空格的值请用引号包裹。`,
      );
    }
    case 'commander.invalidArgument':
      return describeInvalidValue(message, message.startsWith('error: option') ? [first, second] : [second, first]);
    default:
      return message.replace(/^error: /, '');
  }
}

function describeInvalidValue(message: string, [name, value]: [string, string]): string {
  const reason = /is invalid(?: for argument '[^']*')?\. (.*)$/s.exec(message)?.[1] ?? '';
  const choices = /^Allowed choices are (.*)\.$/.exec(reason)?.[1];
  const advice = choices ? t(`Choose from: ${choices}.`, `可选值：${choices}。`) : reason;
  return t(`"${value}" is not valid for "${name}". ${advice}`, `"${value}" 不是 "${name}" 的有效值。${advice}`);
}
