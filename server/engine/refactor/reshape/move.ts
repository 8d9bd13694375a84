import { forcing } from '../../base/advice.ts';
import { type Change, changeOf, type Notice, type Plan } from '../../base/change.ts';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { isWithin, nameOf } from '../../base/paths.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { relocator } from '../../base/relocation.ts';
import { quoted } from '../../base/text.ts';
import { walk } from '../../db/walk.ts';
import { composeChanges } from '../../edit/compose.ts';
import { entryNodeOf, listedNodesOf } from '../../model/abilities.ts';
import { ABILITY } from '../../model/fields.ts';
import { abilityOf, folderOf, mainFileOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { requireFreeId, requireResource } from '../../model/require.ts';
import { hasResource, nodesOf } from '../../model/resources.ts';
import { viewOf } from '../../model/views.ts';
import { abilityFilesOf, addListings, keepFilesFor, LEFT_EMPTY } from '../kinds/node.ts';
import { listOf, requireParsed, requireReadableReferrers } from '../manage/broken-files.ts';
import type { ForceOption } from '../manage/delete.ts';
import { refuseFolderInUse } from '../manage/folder-users.ts';
import { byPath, entriesOfProject, leftoverNotices } from '../manage/leftovers.ts';
import { addRemovals, addRenaming } from '../manage/mend-references.ts';
import { mendIncludes } from '../manage/mend-includes.ts';
import { mendManifests } from '../manage/mend-manifests.ts';
import { Mending } from '../manage/mending.ts';
import { mentionsOfResource } from '../manage/referrers.ts';
import { isMarkdown, type Relocate, relinkEdits } from '../manage/relink.ts';
import { refuseUnknownUses } from '../manage/unknown-uses.ts';
import { keepGrants } from './grants.ts';
import { cutLinks, linksFrom, linksWouldBeCut } from './links.ts';
import { besideListing, carriedComment, liftEntries, type Relocation, removeEntries } from './node-entries.ts';

export interface MovedNodes {
  readonly kind: 'node';
  readonly to: string;
  /** Each with its folder's new place. */
  readonly nodes: readonly (Relocation & { readonly path: string })[];
}

const nodeFolder = (id: string): string => folderOf({ kind: 'node', id });

/** Moves Nodes, from one Ability or several, into the Ability `to`. */
export function planMove(
  project: Project,
  ids: readonly string[],
  to: string,
  { force, isStep }: ForceOption = {},
): Plan<MovedNodes> {
  const nodes = relocationsOf(project, ids, to);
  const moves = nodes.map(({ id, newId }) => ({ from: nodeFolder(id), to: nodeFolder(newId) }));
  const follow = relocator(changeOf({ moves }));
  const relocate: Relocate = (path) => follow(path) ?? path;
  const groups = groupBy(nodes, ({ id }) => abilityOf(id));
  for (const [first] of groups.values()) if (first) requireReadableReferrers(project, { kind: 'node', id: first.id });
  requireParsed(project, Object.values(abilityFilesOf(to)));

  const mending = new Mending(project);
  for (const [ability, own] of groups) leave(mending, ability, own, relocate, force);
  const entries = [...groups.values()].flatMap((own) => liftEntries(project, own, relocate));
  addListings(
    mending,
    nodes.map(({ id, newId }, index) => ({ id: newId, entry: entries[index], beside: besideListing(project, id) })),
  );
  for (const { id } of nodes) keepGrants(mending, id, to);
  keepEntryNode(mending, nodes, to);
  noteNewLinks(mending, nodes);
  relinkMarkdown(mending, nodes, relocate);
  mendIncludes(mending, moves);
  mendManifests(mending, { moves });
  const creations = [...groups].flatMap(([ability, own]) =>
    keepFilesFor(
      project,
      ability,
      own.map(({ id }) => id),
    ),
  );
  const { change, notices } = mending.finish({ moves, creations });
  const after = project.after(change);
  const whole = withComments(project, change, after, nodes);
  const gone = isStep ? [] : nodes.map(({ id }) => ({ kind: 'node', id }) as const);
  return {
    change: whole,
    notices: [
      ...notices,
      ...[...groups.keys()].flatMap((ability) => newEntryNotices(project, after, ability)),
      ...leftoverNotices(project, whole, gone, notices),
    ],
    details: { kind: 'node', to, nodes: nodes.map((node) => ({ ...node, path: nodeFolder(node.newId) })) },
    mayAdd: LEFT_EMPTY,
  };
}

/** By Ability, and in the order in which it lists them. */
function relocationsOf(project: Project, ids: readonly string[], to: string): Relocation[] {
  if (ids.length === 0) throw new UsageError('invalid-input', t('Name a Node to move.', '请指定要移动的 Node。'));
  const distinct = [...new Set(ids)].map((id) => requireResource(project, 'node', id).id);
  requireResource(project, 'ability', to);
  for (const id of distinct) {
    const [name, twin] = [quoted(nameOf(id)), distinct.find((other) => other !== id && nameOf(other) === nameOf(id))];
    const isThere = abilityOf(id) === to;
    if (isThere)
      throw new Refusal('id-taken', t(`${name} is in ${quoted(to)} already.`, `${name} 已在 ${quoted(to)} 中。`));
    if (twin !== undefined || hasResource(project, { kind: 'node', id: `${to}/${nameOf(id)}` })) {
      const other = quoted(twin ?? `${to}/${nameOf(id)}`);
      const message = t(
        `${quoted(id)} cannot move to ${quoted(to)}, because ${other} already has that name. Rename one of them first.`,
        `无法把 ${quoted(id)} 移到 ${quoted(to)}：${other} 已使用该名称。请先重命名其中一个。`,
      );
      throw new Refusal('id-taken', message);
    }
  }
  return [...groupBy(distinct, abilityOf)].flatMap(([ability, own]) => {
    const listed = listedNodesOf(viewOf(project, 'ability', ability));
    const rankOf = (id: string): number => (listed.includes(nameOf(id)) ? listed.indexOf(nameOf(id)) : listed.length);
    return own
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((id) => ({ id, newId: requireFreeId(project, 'node', `${to}/${nameOf(id)}`).id }));
  });
}

/** All that changes in the Ability that some Nodes leave, and where others name them by their address. */
function leave(
  mending: Mending,
  ability: string,
  nodes: readonly Relocation[],
  relocate: Relocate,
  force = false,
): void {
  const { project } = mending;
  const moving = new Set(nodes.map(({ id }) => id));
  const cut = nodesOf(project, ability).flatMap(({ id }) =>
    linksFrom(project, id).filter(
      ({ target }) => hasResource(project, { kind: 'node', id: target.id }) && moving.has(target.id) !== moving.has(id),
    ),
  );
  if (!force) {
    if (cut.length > 0) throw linksWouldBeCut(project, cut);
    refuseUnseenLinks(project, ability, moving, relocate);
  }
  cutLinks(mending, cut);
  const { list } = abilityFilesOf(ability);
  for (const { id, newId } of nodes) {
    const mentions = mentionsOfResource(project, { kind: 'node', id });
    addRemovals(
      mending,
      mentions.filter(({ file }) => file === list),
      { quietly: true },
    );
    for (const { qualifier } of mentions) if (qualifier) addRenaming(mending, qualifier, abilityOf(newId));
  }
  removeEntries(mending, nodes, relocate);
}

/** Names under unknown keys, and symbolic links, may tie a Node to its place too. */
function refuseUnseenLinks(project: Project, ability: string, moving: ReadonlySet<string>, relocate: Relocate): void {
  const moves = (file: string): boolean => relocate(file) !== file;
  const texts = [...moving].map((id) => project.store.text(mainFileOf({ kind: 'node', id })) ?? '');
  for (const node of nodesOf(project, ability)) {
    if (moving.has(node.id)) {
      refuseUnknownUses(project, node, (file) => !moves(file));
      refuseFolderInUse(project, folderOf(node));
    } else if (texts.some((text) => text.includes(nameOf(node.id)))) refuseUnknownUses(project, node, moves);
  }
  const { store } = project;
  const home = store.realPath(folderOf({ kind: 'ability', id: ability }));
  const leadsBack = [...moving]
    .map(nodeFolder)
    .flatMap((folder) =>
      [{ ...store.entry(folder), path: folder }, ...walk(store, folder)].filter(
        ({ path, link }) =>
          link !== undefined && isWithin(home, link) && (path === folder || !isWithin(store.realPath(folder), link)),
      ),
    );
  if (leadsBack.length === 0) return;
  const list = listOf(leadsBack.map(({ path }) => path));
  const message = t(
    `These symbolic links lead to what stays in ${quoted(ability)}, and could break. Change them by hand, or ${forcing()} to go ahead:${list}`,
    `以下符号链接指向留在 ${quoted(ability)} 中的内容，可能失效。请手动修改，或${forcing()} 继续：${list}`,
  );
  throw new Refusal('folder-in-use', message);
}

/** In an Ability that had no Node, the one that ran first still does. */
function keepEntryNode(mending: Mending, nodes: readonly Relocation[], to: string): void {
  const { project } = mending;
  const target = viewOf(project, 'ability', to);
  const first = nodes.find(({ id }) => entryNodeOf(viewOf(project, 'ability', abilityOf(id))) === nameOf(id));
  if (first && first !== nodes[0] && entryNodeOf(target) === undefined && !target.spelling.lacks(ABILITY.entry))
    mending.editYaml(target.file, ...target.set(ABILITY.entry, nameOf(first.id)));
}

function newEntryNotices(before: Project, after: Project, ability: string): Notice[] {
  const [was, is] = [before, after].map((state) => entryNodeOf(viewOf(state, 'ability', ability)));
  if (was === undefined || is === undefined || was === is) return [];
  const message = t(`"${is}" becomes the entry Node, in place of "${was}".`, `"${is}" 将取代 "${was}" 成为入口 Node。`);
  return [{ code: 'entry-changed', message, file: abilityFilesOf(ability).list }];
}

/** A name that named nothing may name a Node once the two are in one Ability. */
function noteNewLinks(mending: Mending, nodes: readonly Relocation[]): void {
  const { project } = mending;
  const exists = (id: string): boolean => hasResource(project, { kind: 'node', id });
  for (const { id, newId } of nodes) {
    const own = linksFrom(project, id).filter(({ target }) => {
      const namesake = `${abilityOf(newId)}/${nameOf(target.id)}`;
      return !exists(target.id) && (exists(namesake) || nodes.some((other) => other.newId === namesake));
    });
    for (const mention of [...own, ...mentionsOfResource(project, { kind: 'node', id: newId })]) {
      const name = quoted(mention.name);
      const message = t(
        `${name} already stands here, and now names a Node.`,
        `此处已有 ${name}，它现在指向一个 Node。`,
      );
      mending.notice('becomes-reference', message, mention);
    }
  }
}

/** The links out of the moving folders, and those into them. The old `ability.md` is mended with its entries. */
function relinkMarkdown(mending: Mending, nodes: readonly Relocation[], relocate: Relocate): void {
  const { project } = mending;
  const guides = new Set(nodes.map(({ id }) => abilityFilesOf(id).guide));
  const names = nodes.map(({ id }) => nameOf(id));
  for (const { path, kind, link } of byPath(entriesOfProject(project).entries)) {
    if (kind !== 'file' || link !== undefined || !isMarkdown(path) || guides.has(path)) continue;
    if (resourceAt(path)?.kind === 'knowledge') continue;
    const text = project.store.text(path) ?? '';
    if (!/[\]>]/.test(text) || (relocate(path) === path && !names.some((name) => text.includes(name)))) continue;
    for (const edit of relinkEdits(project, path, relocate)) mending.editText(path, edit);
  }
}

function withComments(project: Project, change: Change, after: Project, nodes: readonly Relocation[]): Change {
  const edits = nodes.flatMap((node) => carriedComment(project, after, node));
  if (edits.length === 0) return change;
  const path = abilityFilesOf(nodes[0]?.newId ?? '').list;
  return composeChanges(
    project.store,
    change,
    changeOf({ edits: [{ path, before: after.store.text(path) ?? '', edits }] }),
  );
}
