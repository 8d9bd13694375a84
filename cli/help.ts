import type { Argument, Command, Option } from 'commander';
import { t } from '../server/engine/api/base.ts';
import { stderr, stdout } from './terminal/output.ts';
import { bold, cyan } from './terminal/style.ts';
import { widthOf, wrap } from './terminal/width.ts';

const PIPED_WIDTH = 100;

/** Commander's help in the user's language. Commands added afterwards inherit it. */
export function configureHelp(program: Command): void {
  const titles = new Map([
    ['Usage:', t('Usage:', '用法：')],
    ['Arguments:', t('Arguments:', '参数：')],
    ['Options:', t('Options:', '选项：')],
    ['Commands:', t('Commands:', '命令：')],
  ]);
  program
    .helpOption('-h, --help', t('show this help', '显示帮助'))
    .helpCommand('help [command]', t('show the help of a command', '显示某个命令的帮助'))
    .configureOutput({
      writeOut: (text) => stdout.print(text.replace(/\n$/, '').split('\n')),
      writeErr: (text) => stderr.print(text.replace(/\n$/, '').split('\n')),
      getOutHelpWidth: () => Math.min(stdout.columns, PIPED_WIDTH),
      getErrHelpWidth: () => Math.min(stderr.columns, PIPED_WIDTH),
      // `usageErrorOf` rewords them.
      outputError: () => {},
    })
    .configureHelp({
      displayWidth: widthOf,
      styleTitle: (title) => bold(titles.get(title) ?? title),
      styleOptionTerm: cyan,
      styleArgumentTerm: cyan,
      styleSubcommandTerm: cyan,
      subcommandTerm: (command) => [command.name(), ...command.registeredArguments.map(argumentTerm)].join(' '),
      optionDescription: describe,
      argumentDescription: describe,
      boxWrap: (text, width) => wrapParagraphs(text, width).join('\n'),
      formatItem(term, termWidth, description, helper) {
        const width = helper.helpWidth ?? PIPED_WIDTH;
        const beside = width - termWidth - 4 >= 30;
        const indent = ' '.repeat(beside ? termWidth + 4 : 6);
        const lines = description ? wrapParagraphs(description, width - indent.length) : [];
        const gap = beside ? ' '.repeat(termWidth - widthOf(term) + 2) : `\n${indent}`;
        return `  ${term}${gap}${lines.join(`\n${indent}`)}`.trimEnd();
      },
    });
}

function wrapParagraphs(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => wrap(line, width));
}

function argumentTerm(argument: Argument): string {
  const name = `${argument.name()}${argument.variadic ? '...' : ''}`;
  return argument.required ? `<${name}>` : `[${name}]`;
}

function describe({ description, argChoices, defaultValue }: Option | Argument): string {
  const notes: string[] = [];
  if (argChoices) notes.push(argChoices.join(', '));
  if (typeof defaultValue === 'string' || typeof defaultValue === 'number') {
    notes.push(t(`default: ${defaultValue}`, `默认：${defaultValue}`));
  }
  return notes.length > 0 ? `${description} (${notes.join('; ')})` : description;
}
