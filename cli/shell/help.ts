import type { Option } from 'commander';
import { t } from '../../server/engine/api/base.ts';
import { type Field, fields, hanging } from '../terminal/layout.ts';
import { bold, cyan, dim } from '../terminal/style.ts';
import type { ShellCommand, Step } from './command.ts';
import { optionsOf, unknownCommand } from './parse.ts';
import { commandAt, PROMPTS, sharedCommandsAt } from './prompts.ts';

const usageOf = ({ name, args }: ShellCommand): string => (args ? `${name} ${args}` : name);

export function printHelp({ context: { out }, program, place, args: [name] }: Step): void {
  const listed = (items: readonly Field[]): string[] => fields(items, out.columns, '  ');
  const described = (commands: readonly ShellCommand[]): string[] =>
    listed(commands.map((command) => [usageOf(command), command.summary()]));
  if (name === undefined) {
    const more = t('"help COMMAND" shows its options.', '输入 "help 命令" 查看它的选项。');
    return out.print([
      bold(t('Commands:', '命令：')),
      ...described(PROMPTS[place.kind]),
      bold(t('At every prompt:', '所有提示符下可用：')),
      ...described(sharedCommandsAt(place.kind)),
      ...hanging('', dim(more), out.columns),
    ]);
  }
  const command = commandAt(place.kind, name);
  if (!command) throw unknownCommand(place, name);
  const options = optionsOf(program, command).map((option): Field => [option.flags, describe(option)]);
  const inside = command.opens ? PROMPTS[command.opens] : [];
  out.print([
    bold(cyan(usageOf(command))),
    ...hanging('  ', command.summary(), out.columns),
    ...(options.length > 0 ? [bold(t('Options:', '选项：')), ...listed(options)] : []),
    ...(inside.length > 0 ? [bold(t('Its commands:', '其中的命令：')), ...described(inside)] : []),
  ]);
}

function describe({ description, argChoices }: Option): string {
  return argChoices ? `${description} (${argChoices.join(', ')})` : description;
}
