import {
  type FolderKind,
  KINDS,
  nameOf,
  type Phrase,
  type PublicKind,
  type ScaffoldedKind,
  t,
} from '../../../server/engine/api/base.ts';
import { abilityOf } from '../../../server/engine/api/index.ts';
import type { ShellCommand, Step } from '../command.ts';
import { placeAbove, TITLES } from '../place.ts';
import { runValidate } from './general.ts';

/** The kinds whose prompt stands in one resource. */
export type EnteredKind = 'ability' | 'node';

const questions = (): Promise<typeof import('../questions.ts')> => import('../questions.ts');
const changes = (): Promise<typeof import('../../commands/manage/change.ts')> =>
  import('../../commands/manage/change.ts');

/** What comes before a name to make it an id: for a Node, its Ability. */
const scopeOf = (kind: FolderKind, { place }: Step): string => (kind === 'node' ? `${abilityOf(place.id)}/` : '');

export function enter(kind: PublicKind, summary: Phrase = KINDS[kind].summary): ShellCommand {
  return { name: kind, summary, opens: kind, run: ({ goTo }) => goTo({ kind, id: '' }) };
}

export function choose(kind: EnteredKind, summary: Phrase): ShellCommand {
  return { name: kind, args: '[id]', summary, completes: [kind], opens: kind, run: (step) => moveTo(kind, step) };
}

export function switchTo(kind: EnteredKind): ShellCommand {
  const summary = (): string => t(`go to another ${TITLES[kind]}`, `切换当前 ${TITLES[kind]}`);
  return { name: 'switch', args: '[id]', summary, completes: [kind], run: (step) => moveTo(kind, step) };
}

async function moveTo(kind: EnteredKind, step: Step): Promise<void> {
  const scope = scopeOf(kind, step);
  const name = step.args[0] ?? (await (await questions()).askWhich(step, kind));
  if (name === undefined) return createResource(kind, step);
  const { requireResource } = await import('../../../server/engine/api/index.ts');
  step.goTo(requireResource(await step.context.project(), kind, scope + name));
}

export function create(kind: ScaffoldedKind): ShellCommand {
  return {
    name: 'new',
    args: kind === 'ability' || kind === 'node' ? '[id]' : '[name]',
    summary: () => t(`create a new ${TITLES[kind]}`, `新建 ${TITLES[kind]}`),
    like: `${kind} new`,
    run: (step) => createResource(kind, step),
  };
}

async function createResource(kind: ScaffoldedKind, step: Step): Promise<void> {
  const { context, args, flags } = step;
  const scope = scopeOf(kind, step);
  const title = t(`New ${TITLES[kind]}`, `新建 ${TITLES[kind]}`);
  const id = scope + (args[0] ?? (await (await questions()).askFreeName(context, kind, title, scope)));
  await (await import('../../commands/manage/create.ts')).printCreate(context, kind, id, flags);
  if ((kind === 'ability' || kind === 'node') && !flags.dryRun) step.goTo({ kind, id });
}

export function list(kind: PublicKind): ShellCommand {
  return {
    name: 'list',
    summary: () => t('list them all', '列出全部'),
    like: `${kind} list`,
    async run({ context, place, flags }) {
      const ability = kind === 'node' ? abilityOf(place.id) : undefined;
      await (await import('../../commands/manage/list.ts')).printList(context, kind, { ...flags, ability });
    },
  };
}

export function validate(kind: PublicKind): ShellCommand {
  const isSole = kind === 'policy' || kind === 'config';
  return {
    name: 'validate',
    args: isSole ? undefined : '[name]',
    summary: () => (isSole ? t('check the file', '校验该文件') : t('check all, or one', '校验全部或指定的一个')),
    like: `${kind} validate`,
    completes: ['id'],
    run: (step) => runValidate(step, [[kind, ...step.args].join('.')], { namesOnly: true }),
  };
}

export function changeNamed(kind: FolderKind): ShellCommand[] {
  return [
    {
      name: 'rename',
      args: '<name> [new]',
      summary: () => t('rename one, and every reference to it', '重命名，并同步修改所有引用'),
      like: `${kind} rename`,
      completes: ['id'],
      async run(step) {
        const [id = '', newName] = step.args;
        await rename(kind, id, newName, step);
      },
    },
    {
      name: 'delete',
      args: '<name>',
      summary: () => t('delete one, and every reference to it', '删除，并同步移除所有引用'),
      like: `${kind} delete`,
      completes: ['id'],
      async run({ context, args: [id = ''], flags }) {
        await (await changes()).printDelete(context, kind, id, flags);
      },
    },
  ];
}

export function changeCurrent(kind: EnteredKind): ShellCommand[] {
  return [
    {
      name: 'validate',
      summary: () => t(`check this ${TITLES[kind]}`, `校验当前 ${TITLES[kind]}`),
      like: `${kind} validate`,
      run: (step) => runValidate(step, [`${kind}.${step.place.id}`], { namesOnly: true }),
    },
    {
      name: 'rename',
      args: '[new]',
      summary: () => t(`rename this ${TITLES[kind]}, and every reference to it`, `重命名当前 ${TITLES[kind]} 及其引用`),
      like: `${kind} rename`,
      async run(step) {
        const id = await rename(kind, step.place.id, step.args[0], step);
        if (!step.flags.dryRun) step.goTo({ kind, id });
      },
    },
    {
      name: 'delete',
      summary: () => t(`delete this ${TITLES[kind]}, and every reference to it`, `删除当前 ${TITLES[kind]} 及其引用`),
      like: `${kind} delete`,
      async run({ context, place, flags, goTo }) {
        await (await changes()).printDelete(context, kind, place.id, flags);
        if (!flags.dryRun) goTo(placeAbove(place));
      },
    },
  ];
}

/** Returns the new id. */
async function rename(kind: FolderKind, id: string, given: string | undefined, step: Step): Promise<string> {
  const { context, flags } = step;
  const scope = scopeOf(kind, step);
  const { requireResource } = await import('../../../server/engine/api/index.ts');
  const name = nameOf(requireResource(await context.project({ readOnly: true }), kind, id).id);
  const title = t(`Rename ${name}`, `重命名 ${name}`);
  const newName = given ?? (await (await questions()).askFreeName(context, kind, title, scope));
  await (await changes()).printRename(context, kind, id, newName, flags);
  return scope + nameOf(newName);
}
