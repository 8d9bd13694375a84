import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import type { FileEdit, Plan } from '../../base/change.ts';
import { isValidId } from '../../model/ids.ts';
import { abilityOf, folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { FolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { type Reference, symbolKey } from '../../model/reference.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import { renameOwnId } from '../kinds/kind.ts';
import { requireFreeId, requireResource } from '../../model/require.ts';
import { requireParsed, requireReadableReferrers } from './broken-files.ts';
import type { ForceOption } from './delete.ts';
import { refuseFolderInUse } from './folder-users.ts';
import { leftoverNotices } from './leftovers.ts';
import { addRenaming } from './mend-references.ts';
import { mendManifests } from './mend-manifests.ts';
import { Mending } from './mending.ts';
import { mentionsOfResource, mentionsOfResources } from './referrers.ts';
import { refuseUnknownUses } from './unknown-uses.ts';
import { idFieldOf } from '../../model/declarations.ts';
import { mendIncludes } from './mend-includes.ts';
import { mayHoldFragments } from '../../model/fragments.ts';

export interface RenamedResource {
  readonly kind: FolderKind;
  readonly id: string;
  /** For a Node, its whole address. */
  readonly newId: string;
  /** The folder's new place. */
  readonly path: string;
}

/** These checks do not run while a folder's name is invalid, so what they then find is not the rename's doing. */
const HIDDEN_BY_INVALID_ID = ['id-mismatch', 'tool-function', 'tool-signature'];

/** A Node's `newId` may be written with or without its Ability. The edits are at the paths before the move. */
export function planRename(
  project: Project,
  kind: FolderKind,
  id: string,
  newId: string,
  { force, isStep }: ForceOption = {},
): Plan<RenamedResource> {
  const resource = requireResource(project, kind, id);
  const renamed = requireFreeId(project, kind, kind === 'node' ? siblingOf(id, newId) : newId);
  const [from, to] = [folderOf(resource), folderOf(renamed)];
  const [name, newName] = [nameOf(id), nameOf(renamed.id)];
  MANAGED_KINDS[kind].checkName?.(newName);
  requireReadableReferrers(project, resource);
  requireParsed(project, [mainFileOf(resource)]);
  if (!force) {
    refuseUnknownUses(project, resource);
    refuseFolderInUse(project, from);
  }

  const mending = new Mending(project);
  addRename(mending, resource, newName, mentionsOfResource(project, resource));
  noteNewReferences(mending, renamed);
  if (mayHoldFragments(project, from)) mendIncludes(mending, [{ from, to }]);
  mendManifests(mending, { moves: [{ from, to }] });
  const folder = project.store.entry(from)?.kind;
  const { change, notices } = mending.finish({
    moves: folder === 'folder' || folder === 'broken' ? [{ from, to }] : [],
  });
  return {
    change,
    notices: [...notices, ...leftoverNotices(project, change, isStep ? [] : [resource], notices)],
    details: { kind, id, newId: renamed.id, path: to },
    mayAdd: isValidId(kind, name) ? [] : HIDDEN_BY_INVALID_ID,
  };
}

/** The edits alone, for folders that an editor moves itself. Files that do not parse are passed over. */
export function editsForRenames(
  project: Project,
  renames: readonly { readonly resource: Resource<FolderKind>; readonly newName: string }[],
): readonly FileEdit[] {
  const mending = new Mending(project);
  const mentions = mentionsOfResources(
    project,
    renames.map(({ resource }) => resource),
  );
  for (const { resource, newName } of renames)
    addRename(mending, resource, newName, mentions.get(symbolKey(resource)) ?? []);
  return mending.finish().change.edits;
}

function addRename(
  mending: Mending,
  resource: Resource<FolderKind>,
  newName: string,
  references: readonly Reference[],
): void {
  for (const reference of references) addRenaming(mending, reference, newName);
  renameOwnId(mending, mainFileOf(resource), idFieldOf(resource), nameOf(resource.id), newName);
  MANAGED_KINDS[resource.kind].rename?.(mending, resource.id, newName);
}

function siblingOf(address: string, newId: string): string {
  const ability = abilityOf(address);
  if (!newId.includes('/')) return `${ability}/${newId}`;
  if (abilityOf(newId) === ability) return newId;
  throw new Refusal(
    'id-invalid',
    t(
      `A rename keeps a Node in its Ability "${ability}". Give the new name alone, not ${quoted(newId)}.`,
      `重命名不会把 Node 移出 Ability "${ability}"。请只写新名称，而不是 ${quoted(newId)}。`,
    ),
  );
}

function noteNewReferences(mending: Mending, renamed: Resource<FolderKind>): void {
  const { project } = mending;
  const [{ label }, name] = [project.types[renamed.kind], quoted(nameOf(renamed.id))];
  const message = t(
    `${name} already stands here, and becomes a reference to the renamed ${label}.`,
    `此处已有 ${name}，它将成为对重命名后的 ${label} 的引用。`,
  );
  for (const mention of mentionsOfResource(project, renamed)) mending.notice('becomes-reference', message, mention);
}
