import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { argumentAt, optionsOf, type Position, positionAfter } from './position.ts';

export interface Candidate {
  readonly value: string;
  readonly description?: string;
}

export interface Completion {
  readonly candidates: readonly Candidate[];
  /** What the shell should add by itself. */
  readonly paths?: 'files' | 'folders';
}

/** By the name that an argument, or an option's value, has in the help. */
const PATH_NAMES = new Map<string | undefined, Completion['paths']>([
  ['dir', 'folders'],
  ['folder', 'folders'],
  ['path', 'files'],
  ['file', 'files'],
  ['target', 'files'],
]);

const CONTROL_CHARACTER = /\p{Cc}/u;

/** The text that the scripts read. The last word is the one being typed, and may be empty. */
export async function completionReply(
  program: Command,
  cwd: string,
  shell: string,
  typed: readonly string[],
): Promise<string> {
  const { candidates, paths } = await complete(program, cwd, plainWords(shell, typed));
  const lines = candidates
    .filter(({ value }) => !CONTROL_CHARACTER.test(value))
    .map(({ value, description }) => (description ? `${value}\t${description}` : value));
  return `${[paths ?? 'none', ...lines].join('\n')}\n`;
}

/** Shells pass words with their quotes, and differ in how they pass `--option=value`. */
function plainWords(shell: string, typed: readonly string[]): string[] {
  return typed.flatMap((word, at) => {
    const isLast = at === typed.length - 1;
    if (shell === 'bash' && word === '=') return isLast ? [''] : [];
    const plain = shell === 'fish' && !isLast ? word : word.replace(/\\([ "'*$&()])|["']/g, '$1');
    return /^(--[^=]+)=(.*)$/s.exec(plain)?.slice(1) ?? [plain];
  });
}

export async function complete(program: Command, cwd: string, words: readonly string[]): Promise<Completion> {
  const current = words.at(-1) ?? '';
  const position = positionAfter(program, words.slice(0, -1));
  const folder = position.folders.reduce((from, next) => resolve(from, next.replace(/^~(?=\/|$)/, homedir)), cwd);
  const { candidates, paths } = await completionAt(position, folder, current);
  return { candidates: candidates.filter(({ value }) => value.startsWith(current)), paths };
}

async function completionAt(position: Position, cwd: string, current: string): Promise<Completion> {
  const { command, option, operands } = position;
  const of = (values: readonly string[]): Candidate[] => values.map((value) => ({ value }));
  if (option) {
    const name = /<(.*)>/.exec(option.flags)?.[1];
    if (name === 'ability') {
      const { valuesFor } = await import('./values.ts');
      return {
        candidates: of(valuesFor({ cwd, group: '', command: command.name(), argument: name, operands, current })),
      };
    }
    return {
      candidates: of(option.argChoices ?? (name?.includes('|') ? name.split('|') : [])),
      paths: PATH_NAMES.get(name),
    };
  }
  if (current.startsWith('-') && !position.afterDashes) {
    return {
      candidates: optionsOf(command).map(({ long, short = '', description }) => ({
        value: long ?? short,
        description,
      })),
    };
  }
  if (command.commands.length > 0 && operands.length === 0) {
    const commands = command.createHelp().visibleCommands(command);
    return { candidates: commands.map((inner) => ({ value: inner.name(), description: inner.description() })) };
  }
  const argument = position.inHelp ? undefined : argumentAt(position);
  if (!argument) return { candidates: [] };
  if (argument.argChoices) return { candidates: of(argument.argChoices) };
  const { valuesFor } = await import('./values.ts');
  const group = command.parent?.parent ? command.parent.name() : '';
  const values = valuesFor({ cwd, group, command: command.name(), argument: argument.name(), operands, current });
  const fresh = argument.variadic ? values.filter((value) => !operands.includes(value)) : values;
  return { candidates: of(fresh), paths: PATH_NAMES.get(argument.name()) };
}
