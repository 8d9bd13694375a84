import { type FolderKind, nameOf, plural, Refusal, t, UsageError } from '../../server/engine/api/base.ts';
import { abilityOf, type Project, requireFreeId } from '../../server/engine/api/index.ts';
import { itemsOf } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { Cancelled } from '../failure.ts';
import { askSelect, askText, type Choice, type TextQuestion } from '../terminal/questions.ts';
import { oneLine } from '../terminal/sanitize.ts';
import { clipEnd, padEnd, widest } from '../terminal/width.ts';
import type { Step } from './command.ts';
import type { EnteredKind } from './commands/resources.ts';
import { TITLES } from './place.ts';
import { splitWords } from './words.ts';

/** No folder has this name. */
const NEW = '/';
/** The columns that a selector's row needs for its mark, its gaps and the count of Nodes. */
const BESIDE_NAME = 18;
const NARROWEST_NAME = 8;

function requirePerson({ interactive }: Context, missing: string): void {
  if (interactive) return;
  throw new UsageError(
    'usage',
    t(
      `A script cannot be asked for the ${missing}. Write it on the line.`,
      `脚本中无法询问 ${missing}，请直接写在命令后面。`,
    ),
  );
}

/** The name of the chosen Ability or Node, or undefined for a new one. */
export async function askWhich({ context, place }: Step, kind: EnteredKind): Promise<string | undefined> {
  const title = TITLES[kind];
  requirePerson(context, `${title} id`);
  const project = await context.project();
  const hint =
    kind === 'node'
      ? t('create a Node in this Ability', '在当前 Ability 中新建 Node')
      : t('create a new Ability', '新建一个 Ability');
  const chosen = await askSelect({
    title: t(`Select ${title}`, `选择 ${title}`),
    choices: kind === 'node' ? nodeChoices(project, abilityOf(place.id)) : abilityChoices(project, context.err.columns),
    extra: { value: NEW, label: `New ${title}`, hint },
    initial: place.kind === kind ? nameOf(place.id) : undefined,
  });
  if (chosen === undefined) throw new Cancelled();
  return chosen === NEW ? undefined : chosen;
}

function abilityChoices(project: Project, columns: number): Choice<string>[] {
  const abilities = itemsOf(project, 'ability');
  const room = Math.max(NARROWEST_NAME, columns - widest(abilities.map(({ id }) => id)) - BESIDE_NAME);
  const width = Math.min(room, widest(abilities.map(({ name }) => oneLine(name ?? ''))));
  return abilities.map(({ id, name, nodes }) => {
    const count = t(`${plural(nodes, 'Node')}`, `${nodes} 个 Node`);
    const shown = padEnd(clipEnd(oneLine(name ?? ''), width), width);
    return { value: id, label: id, hint: `${shown}  ${count}`, keywords: name ?? '' };
  });
}

function nodeChoices(project: Project, ability: string): Choice<string>[] {
  return itemsOf(project, 'node', { ability }).map(({ id, name }) => ({
    value: nameOf(id),
    label: nameOf(id),
    hint: name ?? '',
  }));
}

async function answer(question: TextQuestion): Promise<string> {
  const validate = (text: string): string | undefined =>
    text.trim() === '' ? t('This cannot be empty.', '不能为空。') : question.validate?.(text.trim());
  const text = await askText({ ...question, validate });
  if (text === undefined) throw new Cancelled();
  return text.trim();
}

/** Asks until the name is valid and not taken. `scope` is a Node's `ability/`. */
export async function askFreeName(context: Context, kind: FolderKind, title: string, scope = ''): Promise<string> {
  const hasId = kind === 'ability' || kind === 'node';
  const label = hasId ? `${TITLES[kind]} id` : t(`${TITLES[kind]} name`, `${TITLES[kind]} 名称`);
  requirePerson(context, label);
  const project = await context.project({ readOnly: true });
  const validate = (name: string): string | undefined => {
    try {
      return void requireFreeId(project, kind, scope + name);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
  return answer({ title, label, validate });
}

export async function askPath(context: Context, title: string): Promise<string> {
  const label = t('Source path', '源路径');
  requirePerson(context, label);
  const typed = await answer({ title, label });
  // A folder that is dropped on the terminal comes quoted or escaped.
  const [word, ...others] = splitWords(typed);
  return word && !word.unclosed && others.length === 0 ? word.text : typed;
}
