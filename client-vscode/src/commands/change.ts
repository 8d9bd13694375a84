import { abridged, nameOf, plural, SCAFFOLDED_KINDS, t } from '../../../server/engine/api/base.ts';
import { abilityOf, mainFileOf } from '../../../server/engine/api/index.ts';
import { PLATFORM_NAMES, type ResultOf } from '../../../server/engine/api/operations.ts';
import { KINDS, listOf } from '../kinds.ts';
import { chooseSeveral, withoutIcons } from '../messages.ts';
import { openPlace } from '../open.ts';
import type { Services } from '../services.ts';
import { previewThenCommit, runCommand } from '../writes/commit.ts';
import {
  abilityAt,
  activePlace,
  type Aim,
  askText,
  idQuestion,
  pick,
  type Picked,
  pickId,
  pickResource,
  placeOf,
} from './ask.ts';

export async function deleteResource(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim);
  if (!resource) return;
  const { project, kind, id } = resource;
  const { label } = KINDS[kind];
  await previewThenCommit(
    services,
    'trismind.delete',
    { root: project.root, kind, id },
    { title: t(`Delete the ${label} ${id}?`, `删除 ${label} ${id}？`), action: t('Delete', '删除') },
  );
}

export async function renameResource(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim);
  if (!resource) return;
  const { project, kind, id } = resource;
  const { label } = KINDS[kind];
  const title = t(`New id of the ${label} ${id}`, `${label} ${id} 的新 id`);
  const newId = await askText(idQuestion(title, kind, nameOf(id)), (text) => text);
  if (newId === undefined || newId === nameOf(id)) return;
  await previewThenCommit(
    services,
    'trismind.rename',
    { root: project.root, kind, id, newId },
    {
      title: t(`Rename the ${label} ${id} to ${newId}?`, `把 ${label} ${id} 重命名为 ${newId}？`),
      action: t('Rename', '重命名'),
    },
  );
}

export async function copyResource(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim, SCAFFOLDED_KINDS);
  if (!resource) return;
  const { project, kind, id } = resource;
  const hasChoice = kind === 'node' && project.resources.ability !== 1;
  const home = hasChoice ? await pickAbility(services, resource, t('Copy into', '复制到'), true) : abilityOf(id);
  if (home === undefined) return;
  const title = t(`Id of the copy of ${id}`, `${id} 副本的 id`);
  const copy = await askText(idQuestion(title, kind, `${nameOf(id)}_copy`), (name) => {
    const newId = kind === 'node' ? `${home}/${name}` : name;
    return runCommand<ResultOf<'copy'>>(services, 'trismind.copy', { root: project.root, kind, id, newId });
  });
  if (copy) await openPlace(project, { file: mainFileOf({ kind, id: copy.newId }) }, { preview: false });
}

export async function moveNodes(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  const from = place && (abilityAt(place) ?? (await pickId(services, place.project, 'ability')));
  if (!place || from === undefined) return;
  const { project } = place;
  const aimed = place.id ?? activePlace(services, project)?.id;
  const items = (await listOf(services.server, project, 'node', from)).map(({ id, about = '' }) => ({
    label: withoutIcons(nameOf(id)),
    description: withoutIcons(about),
    picked: id === aimed,
    id,
  }));
  const title = t(`Nodes to move out of ${from}`, `要移出 ${from} 的 Node`);
  const ids = (await chooseSeveral(items, { title }))?.map(({ id }) => id) ?? [];
  const to = ids.length > 0 && (await pickAbility(services, { project, id: from }, t('Move into', '移动到'), false));
  if (!to) return;
  const names = abridged(ids.map(nameOf), 3);
  await previewThenCommit(
    services,
    'trismind.move',
    { root: project.root, ids, to },
    { title: t(`Move ${names} to ${to}?`, `把 ${names} 移到 ${to}？`), action: t('Move', '移动') },
  );
}

async function pickAbility(
  { server }: Services,
  { project, id }: Pick<Picked, 'project' | 'id'>,
  title: string,
  withOwn: boolean,
): Promise<string | undefined> {
  const items = (await listOf(server, project, 'ability'))
    .filter((ability) => withOwn || ability.id !== abilityOf(id))
    .map(({ id: value, about = '' }) => ({ label: withoutIcons(value), description: withoutIcons(about), value }));
  if (items.length === 0) throw new Error(t('This project has no other Ability.', '此项目没有其他 Ability。'));
  return pick(title, items, abilityOf(id));
}

export async function fixAll(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (!place) return;
  const argument = { root: place.project.root };
  await previewThenCommit<ResultOf<'fixAll'>>(services, 'trismind.fixAll', argument, ({ fixes }) => ({
    title: t(`Fix ${plural(fixes.length, 'fault')}?`, `修复 ${fixes.length} 个问题？`),
    action: t('Fix', '修复'),
    remarks: fixes.map(({ file, line, title }) => `${file}:${line} ${title}`),
  }));
}

export async function setUpAgents(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (!place) return;
  const hooks = { label: t('Validate after each edit that they make', '在它们每次编辑后校验') };
  const chosen = await chooseSeveral([...PLATFORM_NAMES.map((label) => ({ label })), hooks], {
    title: t('Coding agents to set up', '要配置的编程 Agent'),
    placeHolder: t('With none, AGENTS.md and earlier set-ups are updated', '都不选则只更新 AGENTS.md 和已有的配置'),
  });
  if (!chosen) return;
  const platforms = chosen.filter((item) => item !== hooks).map(({ label }) => label);
  await previewThenCommit(
    services,
    'trismind.sync',
    { root: place.project.root, platforms, hooks: chosen.includes(hooks) },
    { title: t('Write the files for coding agents?', '写入供编程 Agent 使用的文件？'), action: t('Write', '写入') },
  );
}
