import { type QuickPickItem, Uri, window, workspace } from 'vscode';
import { errorMessage, FOLDER_KINDS, type FolderKind, isFolderKind, t } from '../../../server/engine/api/base.ts';
import {
  abilityOf,
  describeIdRule,
  isValidId,
  parentFolderOf,
  type Resource,
  resourceAt,
} from '../../../server/engine/api/index.ts';
import { KINDS, listOf } from '../kinds.ts';
import { choose, STAYS_OPEN, withoutIcons, withoutLinks } from '../messages.ts';
import type { Place } from '../place.ts';
import type { Project } from '../projects.ts';
import type { Services } from '../services.ts';

/** A row of the tree, a file from a menu, a code action's argument, or nothing from the palette. */
export type Aim = Place | Uri | (Omit<Place, 'project'> & { readonly root?: string }) | undefined;

export type Picked = Resource<FolderKind> & { readonly project: Project };

/** With no aim: the only project, or else the one that the user picks. */
export async function placeOf(services: Services, aim: Aim): Promise<Place | undefined> {
  if (aim && 'project' in aim) return aim;
  await services.projects.refresh();
  if (aim instanceof Uri) {
    const place = placeOfFile(services, aim);
    if (place) return place;
    throw new Error(t(`${aim.fsPath} is not in a TrisMind project.`, `${aim.fsPath} 不在 TrisMind 项目中。`));
  }
  const named = aim?.root === undefined ? undefined : await placeOf(services, Uri.parse(aim.root));
  const project = named?.project ?? (await pickProject(services));
  return project && { project, kind: aim?.kind, id: aim?.id };
}

function placeOfFile({ projects }: Services, uri: Uri): Place | undefined {
  const found = projects.locate(uri);
  if (!found) return undefined;
  const { project, path } = found;
  const { kind, id } = resourceAt(path) ?? { kind: FOLDER_KINDS.find((kind) => parentFolderOf(kind) === path) };
  if (kind === 'retrieval') return { project, kind: 'knowledge' };
  return kind === 'settings' || kind === 'tasks' ? { project } : { project, kind, id };
}

/** Where the user is now. It only decides which choice is offered first. */
export function activePlace(services: Services, project?: Project): Place | undefined {
  const uri = window.activeTextEditor?.document.uri;
  const place = uri && placeOfFile(services, uri);
  return !project || place?.project.root === project.root ? place : undefined;
}

export function abilityAt(place: Place | undefined): string | undefined {
  return place?.id !== undefined && (place.kind === 'ability' || place.kind === 'node')
    ? abilityOf(place.id)
    : undefined;
}

export async function pick<Value>(
  title: string,
  items: (QuickPickItem & { value: Value })[],
  first?: Value,
): Promise<Value | undefined> {
  const sorted = items.toSorted((a, b) => Number(b.value === first) - Number(a.value === first));
  return (await choose(sorted, { title, matchOnDescription: true }))?.value;
}

async function pickProject(services: Services): Promise<Project | undefined> {
  const { all } = services.projects;
  if (all.length === 0) throw new Error(t('No TrisMind project is open.', '没有打开的 TrisMind 项目。'));
  if (all.length === 1) return all[0];
  const items = all.map((value) => ({
    label: withoutIcons(value.name),
    description: withoutIcons(workspace.asRelativePath(value.uri)),
    value,
  }));
  return pick(t('Which project?', '选择项目'), items, activePlace(services)?.project);
}

export function pickKind(
  first?: FolderKind,
  kinds: readonly FolderKind[] = FOLDER_KINDS,
): Promise<FolderKind | undefined> {
  const items = kinds.map((value) => ({ label: `$(${KINDS[value].icon}) ${KINDS[value].label}`, value }));
  return pick(t('Which kind?', '选择资源类型'), items, first);
}

export async function pickId(services: Services, project: Project, kind: FolderKind): Promise<string | undefined> {
  const { label } = KINDS[kind];
  const listed = await listOf(services.server, project, kind);
  if (listed.length === 0) throw new Error(t(`This project has no ${label}.`, `此项目没有 ${label}。`));
  const items = listed.map(({ id, about = '' }) => ({
    label: withoutIcons(id),
    description: withoutIcons(about),
    value: id,
  }));
  const active = activePlace(services, project);
  return pick(t(`Which ${label}?`, `选择 ${label}`), items, kind === 'ability' ? abilityAt(active) : active?.id);
}

export function folderKindAt(place: Place | undefined): FolderKind | undefined {
  return place?.kind && isFolderKind(place.kind) ? place.kind : undefined;
}

/** Asks for whatever the aim leaves open. */
export async function pickResource(
  services: Services,
  aim: Aim,
  kinds: readonly FolderKind[] = FOLDER_KINDS,
): Promise<Picked | undefined> {
  const place = await placeOf(services, aim);
  if (!place) return undefined;
  const { project } = place;
  const aimedKind = kinds.find((kind) => kind === place.kind);
  const kind =
    aimedKind ?? (kinds.length === 1 ? kinds[0] : await pickKind(folderKindAt(activePlace(services, project)), kinds));
  if (!kind) return undefined;
  const id = (aimedKind && place.id) ?? (await pickId(services, project, kind));
  return id === undefined ? undefined : { project, kind, id };
}

interface TextQuestion {
  readonly title: string;
  readonly value?: string;
  readonly prompt?: string;
  readonly placeholder?: string;
  /** Asked at each key. */
  readonly faultOf?: (text: string) => string | undefined;
}

/** Runs `attempt` on the answer. If that is refused, the box says why and keeps what was typed. */
export function askText<Result>(
  { faultOf, ...look }: TextQuestion,
  attempt: (text: string) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const box = Object.assign(window.createInputBox(), look, STAYS_OPEN);
  const complain = (fault: string | undefined): void => void (box.validationMessage = fault && withoutLinks(fault));
  return new Promise<Result | undefined>((resolve) => {
    box.onDidChangeValue((text) => complain(text.trim() === '' ? undefined : faultOf?.(text.trim())));
    box.onDidHide(() => resolve(undefined));
    box.onDidAccept(async () => {
      const text = box.value.trim();
      if (box.busy || text === '' || faultOf?.(text)) return;
      box.busy = true;
      try {
        resolve(await attempt(text));
      } catch (error) {
        complain(errorMessage(error));
        box.busy = false;
      }
    });
    box.show();
  }).finally(() => box.dispose());
}

export function idQuestion(title: string, kind: FolderKind, value?: string): TextQuestion {
  const prompt =
    kind === 'skill'
      ? t(
          'Join words with "-": VS Code marks a Skill whose name has "_".',
          '请用 "-" 连接单词：名称含 "_" 的 Skill 会被 VS Code 标为错误。',
        )
      : undefined;
  return { title, value, prompt, faultOf: (text) => (isValidId(kind, text) ? undefined : describeIdRule(kind)) };
}
