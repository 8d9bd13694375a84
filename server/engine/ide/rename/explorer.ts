/** A file explorer moves and deletes whatever it is told to. Nothing here refuses: what cannot be mended is a notice. */
import { t } from '../../base/language.ts';
import { nameOf, parentOf, ancestorsOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Change, changeOf, type FileEdit, type Move, type Notice } from '../../base/change.ts';
import { changesOverlap, mergeChanges } from '../../edit/merge.ts';
import { faultOfFile } from '../../refactor/manage/broken-files.ts';
import { editsForDeletions } from '../../refactor/manage/delete.ts';
import { editsForRenames } from '../../refactor/manage/rename.ts';
import { finishRename, renamesAround } from '../../refactor/manage/renamed-folder.ts';
import { isValidId } from '../../model/ids.ts';
import { removeReferences } from '../../refactor/manage/mend-references.ts';
import { referrersOf } from '../../refactor/manage/referrers.ts';
import { requireFreeId } from '../../model/require.ts';
import { abilityOf, folderOf, isManifest, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import { FOLDER_KINDS, type FolderKind, isFolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { referencesTo } from '../../model/reference-index.ts';
import { hasResource, idsOf } from '../../model/resources.ts';
import { MANAGED_KINDS } from '../../refactor/kinds/index.ts';
import { mendManifests } from '../../refactor/manage/mend-manifests.ts';
import { dragsAmong, planDrags, refuseNearMisses } from './dragged-nodes.ts';
import { editsForMovedFiles } from './moved-files.ts';
import { linkOnWayTo } from './plan.ts';
import { mendIncludes } from '../../refactor/manage/mend-includes.ts';
import { Mending } from '../../refactor/manage/mending.ts';

export interface Mended {
  /** At the paths that the files have before the explorer acts. */
  readonly edits: readonly FileEdit[];
  readonly notices: readonly Notice[];
}

function resourceOfFolder(path: string): Resource<FolderKind> | undefined {
  const resource = resourceAt(path);
  return resource && isFolderKind(resource.kind) && folderOf(resource) === path
    ? { kind: resource.kind, id: resource.id }
    : undefined;
}

/** A folder that gets another name in the same place is a resource renamed, and a Node's in another Ability is a Node moved. */
export function mendForMoves(project: Project, allMoves: readonly Move[]): Mended {
  const notices: Notice[] = [];
  const made = allMoves.filter(({ from, to }) => !project.store.entry(from) && project.store.entry(to));
  const moves = allMoves.filter((move) => !made.includes(move));
  // One folder may take the name that another gives up.
  const vacated = project.after(changeOf({ deletions: moves.map(({ from }) => from) }));
  const renames = moves.flatMap(({ from, to }) => {
    const [resource, renamed] = [resourceOfFolder(from), resourceOfFolder(to)];
    if (!resource || !renamed || from === to || parentOf(from) !== parentOf(to) || !hasResource(project, resource))
      return [];
    return orNotice(notices, () => {
      requireFreeId(vacated, renamed.kind, renamed.id);
      MANAGED_KINDS[renamed.kind].checkName?.(nameOf(to));
      return [{ resource, newName: nameOf(to) }];
    });
  });
  const includes = new Mending(project);
  mendIncludes(includes, moves);
  const lists = [
    orNotice(notices, () => editsForRenames(project, renames)),
    ...renames.map(({ resource, newName }) => orNotice(notices, () => editsForFormerId(project, resource, newName))),
    ...made.map((move) => orNotice(notices, () => editsAfterMove(project, move))),
    editsForMovedFiles(project, moves),
    includes.finish().change.edits,
    inManifests(project, { moves }, notices),
  ];
  const change = mergeChanges(lists.map((list) => changeOf({ edits: list })));
  const dragged = orNotice(notices, () => {
    refuseNearMisses(project, moves);
    const plan = planDrags(project, dragsAmong(project, moves));
    const own = plan.change.edits.filter(({ path }) => !isManifest(path));
    if (changesOverlap(change, changeOf({ edits: own })))
      throw new Refusal('not-mended', t('Move the Nodes on their own.', '请单独移动这些 Node。'));
    // An editor shows only the first few.
    notices.unshift(...plan.notices.toSorted((a, b) => Number(b.code === 'link-cut') - Number(a.code === 'link-cut')));
    return own;
  });
  const { edits } = mergeChanges([change, changeOf({ edits: dragged })]);
  const resources = renames.map(({ resource }) => resource);
  return withoutLinked(project, edits, [...notices, ...brokenFileNotices(project, resources, () => true)]);
}

/** No reference can follow a folder to an invalid id, so they wait for its next name. */
function editsForFormerId(project: Project, resource: Resource<FolderKind>, newName: string): readonly FileEdit[] {
  if (isValidId(resource.kind, nameOf(resource.id))) return [];
  const renamed = renamesAround(project, resource).find(({ isSure }) => isSure);
  return renamed ? finishRename(project, renamed, newName).edits : [];
}

/** A client may also ask once a folder has moved, as an undo in the explorer moves it unannounced. */
function editsAfterMove(project: Project, { from, to }: Move): readonly FileEdit[] {
  const [former, resource] = [resourceOfFolder(from), resourceOfFolder(to)];
  if (!former || !resource || parentOf(from) !== parentOf(to) || !isValidId(resource.kind, nameOf(to))) return [];
  if (resource.kind === 'knowledge' && !hasResource(project, former)) return [];
  return finishRename(project, { resource, formerId: former.id }).edits;
}

/** A path may also hold many resources, as `skills` does. */
export function mendForDeletions(project: Project, paths: readonly string[]): Mended {
  const deleted = new Set(paths);
  const stays = (path: string): boolean =>
    !deleted.has('') && ![...ancestorsOf(path), path].some((step) => deleted.has(step));
  const resources = FOLDER_KINDS.flatMap((kind) => idsOf(project, kind).map((id) => ({ kind, id })))
    .filter((resource) => !stays(folderOf(resource)))
    .filter(({ kind, id }) => kind !== 'node' || stays(folderOf({ kind: 'ability', id: abilityOf(id) })));
  if (deleted.has('')) return { edits: [], notices: [] };
  const notices: Notice[] = [];
  const lines = inManifests(project, { deletions: paths }, notices);
  if (resources.length === 0) return withoutLinked(project, lines, notices);
  const edits = orNotice(notices, () => editsForDeletions(project, resources)).filter(({ path }) => stays(path));
  const references = resources.flatMap((resource) => referencesTo(project, resource)).filter(({ file }) => stays(file));
  const meanings = edits.length > 0 ? removeReferences(project, references).notices : [];
  return withoutLinked(
    project,
    [...edits, ...lines],
    [...notices, ...brokenFileNotices(project, resources, stays), ...meanings],
  );
}

function inManifests(project: Project, paths: Partial<Change>, notices: Notice[]): readonly FileEdit[] {
  const mending = new Mending(project);
  mendManifests(mending, paths);
  const mended = mending.finish();
  notices.push(...mended.notices);
  return mended.change.edits;
}

function notMended(reason: string): Notice {
  return {
    code: 'not-mended',
    message: t(`Not every reference was updated. ${reason}`, `部分引用未能更新。${reason}`),
  };
}

function orNotice<Item>(notices: Notice[], find: () => readonly Item[]): readonly Item[] {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notices.push(notMended(error.message));
    return [];
  }
}

function brokenFileNotices(
  project: Project,
  resources: readonly Resource<FolderKind>[],
  counts: (file: string) => boolean,
): Notice[] {
  const scopes = new Map(resources.map((one) => [one.kind === 'node' ? `node:${abilityOf(one.id)}` : one.kind, one]));
  const referrers = [...scopes.values()].flatMap(({ kind, id }) =>
    referrersOf(project, kind, id).map(({ file }) => file),
  );
  return [...new Set([...resources.map(mainFileOf), ...referrers])]
    .filter(counts)
    .flatMap((file) => faultOfFile(project, file) ?? [])
    .map(notMended);
}

/** Nothing is written through a link, not even by the editor. */
function withoutLinked(project: Project, edits: readonly FileEdit[], notices: readonly Notice[]): Mended {
  const isLinked = ({ path }: FileEdit): boolean => linkOnWayTo(project, path) !== undefined;
  const skipped = edits
    .filter(isLinked)
    .map(({ path }) =>
      notMended(t(`${path} lies behind a link: change it by hand.`, `${path} 位于链接之后，请手动修改。`)),
    );
  return { edits: edits.filter((edit) => !isLinked(edit)), notices: [...skipped, ...notices] };
}
