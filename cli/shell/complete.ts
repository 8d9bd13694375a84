import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Option } from 'commander';
import { compareText } from '../../server/engine/api/base.ts';
import { abilityOf, nodeNamesOf, openProject } from '../../server/engine/api/index.ts';
import { valuesFor } from '../completion/values.ts';
import { sanitize } from '../terminal/sanitize.ts';
import type { ShellCommand, Source } from './command.ts';
import type { Completion } from './line-editor.ts';
import { locate, optionsOf } from './parse.ts';
import { typedPath } from './paths.ts';
import type { Place } from './place.ts';
import { commandsAt } from './prompts.ts';
import type { Session } from './session.ts';
import { asWord, splitWords } from './words.ts';

type Where = Pick<Session, 'program' | 'folder' | 'place'>;

/** After a folder more is to come, so no space follows. */
const isUnfinished = (value: string): boolean => /[/\\]$/.test(value);

const folderPart = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

/** What Tab makes of the text before the cursor. */
export function complete(where: Where, typed: string): Completion {
  const words = splitWords(typed);
  const last = words.at(-1)?.end === typed.length ? words.pop() : undefined;
  const current = last?.text ?? '';
  const before = words.map(({ text }) => text);
  const values = [...new Set(candidates(where, before, current))].filter(
    (value) => value.startsWith(current) && sanitize(value) === value,
  );
  if (values.length === 0) return { typed, choices: [] };

  const common = values.reduce(commonStart);
  if (values.length > 1 && common === current) {
    const folderLength = folderPart(current).length;
    return { typed, choices: values.map((value) => value.slice(folderLength)) };
  }
  const word = asWord(common);
  if (word === undefined) return { typed, choices: [] };
  const isWhole = values.length === 1 && !isUnfinished(common);
  // An open quote lets the typing go on inside it.
  const text = isWhole ? `${word} ` : word === common ? word : word.slice(0, -1);
  return { typed: typed.slice(0, last?.start) + text, choices: [] };
}

function commonStart(a: string, b: string): string {
  let common = '';
  for (const character of a) {
    if (!b.startsWith(character, common.length)) break;
    common += character;
  }
  return common;
}

const namesAt = ({ kind }: Place): string[] => commandsAt(kind).map(({ name }) => name);

function candidates(where: Where, before: readonly string[], current: string): readonly string[] {
  // Any word stands for the one being typed, so that `skill ` leads on to Skill's commands.
  const { place, command, at } = locate(where.place, [...before, '?']);
  if (at === before.length) return namesAt(place);
  if (!command) return [];
  const options = optionsOf(where.program, command);
  const { operands, option } = sortWords(before.slice(at + 1), options);
  if (option?.long === '--to') return valuesOf('ability', { ...where, place }, command, operands, current);
  if (option) return option.argChoices ?? (/<(?:path|folder)>/.test(option.flags) ? paths(where.folder, current) : []);
  if (current.startsWith('-') && options.length > 0) return options.flatMap(({ long }) => long ?? []);

  const repeats = command.args?.includes('...') ?? false;
  const source = command.completes?.[operands.length] ?? (repeats ? command.completes?.at(-1) : undefined);
  const values = valuesOf(source ?? 'nothing', { ...where, place }, command, operands, current);
  return repeats ? values.filter((value) => !operands.includes(value)) : values;
}

/** The arguments so far, and the option that awaits its value. */
function sortWords(words: readonly string[], options: readonly Option[]): { operands: string[]; option?: Option } {
  const operands: string[] = [];
  let option: Option | undefined;
  for (const word of words) {
    if (option) option = undefined;
    else if (word.startsWith('-')) option = options.find(({ required, long }) => required && long === word);
    else operands.push(word);
  }
  return { operands, option };
}

function valuesOf(
  source: Source,
  { folder, place }: Where,
  { name }: ShellCommand,
  operands: readonly string[],
  current: string,
): readonly string[] {
  const slot = { cwd: folder, group: place.kind, command: name, argument: source, operands, current };
  switch (source) {
    case 'nothing':
      return [];
    case 'command':
      return namesAt(place);
    case 'path':
      return paths(folder, current);
    case 'node':
      return nodeNamesOf(openProject(folder), abilityOf(place.id));
    case 'key':
    case 'value':
      return valuesFor(place.id === '' ? slot : { ...slot, operands: [place.id, ...operands] });
    case 'address':
      return valuesFor({ ...slot, group: '', argument: 'id' });
    case 'target': {
      const named = valuesFor(slot).filter((value) => value.startsWith(current));
      return named.length > 0 ? named : paths(folder, current);
    }
    default:
      return valuesFor(slot);
  }
}

/** In the user's own spelling, with a separator after each folder. */
function paths(root: string, current: string): string[] {
  const start = folderPart(current);
  const folder = typedPath(root, start);
  const showsHidden = current.startsWith('.', start.length);
  try {
    return readdirSync(folder)
      .filter((name) => (start + name).startsWith(current) && (showsHidden || !name.startsWith('.')))
      .sort(compareText)
      .map((name) => start + name + (isFolder(join(folder, name)) ? (start.at(-1) ?? '/') : ''));
  } catch {
    return [];
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
