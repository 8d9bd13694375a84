import { Command, CommanderError, type Option, type OptionValues } from 'commander';
import { didYouMean, nearMisses, quoted, t, UsageError } from '../../server/engine/api/base.ts';
import { usageErrorOf } from '../usage.ts';
import type { ShellCommand } from './command.ts';
import { type Place, type PromptKind, TITLES } from './place.ts';
import { commandAt, commandsAt, PROMPTS } from './prompts.ts';
import type { Word } from './words.ts';

/** Which command a line names, and at which prompt. */
export interface Located {
  readonly place: Place;
  readonly command: ShellCommand | undefined;
  /** The index of the word that names it. */
  readonly at: number;
}

/** What people type from habit, and the command that does it here. */
const HABITS = new Map(
  Object.entries({
    exit: ['quit', 'q', 'back', 'cd', '..', '退出', '返回'],
    help: ['?', '？', 'h', 'man', '--help', '-h', '帮助'],
    list: ['ls', 'dir', 'show', '列出'],
    delete: ['rm', 'del', 'remove', '删除'],
    rename: ['mv', 'move', '重命名'],
    copy: ['cp', 'clone', 'duplicate', '复制'],
    move: ['移动'],
    undo: ['revert', '撤销'],
    new: ['create', 'add', '新建'],
    add: ['create', 'new', '添加'],
    switch: ['use', 'select', '切换'],
    validate: ['check', 'lint', '校验'],
    ide: ['edit', 'open', 'code', 'vim'],
  }),
);

/** `skill list` at the project's prompt is `list` at Skill's, and so is `skill list` at Skill's own. */
export function locate(start: Place, words: readonly string[]): Located {
  let place = start;
  for (let at = 0; ; at++) {
    const command = commandAt(place.kind, words[at]);
    const kind = command?.opens ?? (words[at] === place.kind && !command ? place.kind : undefined);
    if (kind === undefined || !continuesAt(kind, words[at + 1])) return { place, command, at };
    place = { kind, id: place.id };
  }
}

/** After `ability` and `node` comes an id, unless it is one of the commands that need no current one. */
function continuesAt(kind: PromptKind, next: string | undefined): boolean {
  if (kind === 'ability' || kind === 'node') return next === 'new' || next === 'list';
  return next !== undefined && !next.startsWith('-');
}

export function suggestionsFor(kind: PromptKind, word: string): string[] {
  const names = commandsAt(kind).map(({ name }) => name);
  const byHabit = names.filter((name) => HABITS.get(name)?.includes(word));
  const byStart = word.length > 1 ? names.filter((name) => name.startsWith(word)) : [];
  return [byHabit, nearMisses(word, names), byStart].find((found) => found.length > 0) ?? [];
}

export function unknownCommand({ kind }: Place, word: string): UsageError {
  const suggestions = suggestionsFor(kind, word);
  const others = (Object.keys(PROMPTS) as PromptKind[]).filter((other) => commandAt(other, word));
  const [name, prompts] = [quoted(word), others.map((other) => TITLES[other]).join(', ')];
  const seeHelp = t(' "help" lists the commands of this prompt.', '输入 "help" 查看当前可用的命令。');
  // A word that is like no command may be a secret, pasted in the wrong place.
  const what =
    others.length > 0
      ? t(`${name} is a command of another prompt: ${prompts}.`, `${name} 是其他提示符下的命令：${prompts}。`)
      : suggestions.length > 0
        ? t(`Unknown command ${name}.`, `未知的命令 ${name}。`)
        : t('Unknown command.', '未知的命令。');
  return new UsageError('usage', what + (didYouMean(suggestions) || seeHelp));
}

export function requireClosed(words: readonly Word[]): void {
  const mark = words.at(-1)?.unclosed;
  if (mark === undefined) return;
  const message = '"\''.includes(mark)
    ? t(`The quote ${mark} is not closed at the end of a word.`, `引号 ${mark} 没有在词尾闭合。`)
    : t(
        `The bracket ${mark} is not closed. If it is text, put it in quotes.`,
        `括号 ${mark} 没有闭合。如果它是普通文本，请用引号包裹。`,
      );
  throw new UsageError('usage', message);
}

/** Those of the command line, but for `--stdin`: the shell's input is its commands. */
export function optionsOf(program: Command, { like }: ShellCommand): Option[] {
  const twin = like
    ?.split(' ')
    .reduce<Command | undefined>((parent, name) => parent?.commands.find((inner) => inner.name() === name), program);
  return twin?.options.filter(({ long }) => long !== '--stdin') ?? [];
}

export function parseArguments(
  program: Command,
  command: ShellCommand,
  words: readonly string[],
): { args: string[]; flags: OptionValues } {
  const parser = new Command(command.name)
    .helpOption(false)
    .usage(command.args ?? '')
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  if (command.args) parser.arguments(command.args);
  for (const option of optionsOf(program, command)) parser.addOption(option);
  try {
    // With no options to take, `-notes.md` is a name like any other.
    parser.parse(command.like || words[0] === '--' ? words : ['--', ...words], { from: 'user' });
  } catch (error) {
    throw error instanceof CommanderError ? usageErrorOf(error, parser) : error;
  }
  return { args: parser.args, flags: parser.opts() };
}
