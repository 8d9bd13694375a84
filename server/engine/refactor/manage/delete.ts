import { t } from '../../base/language.ts';
import { isWithin, ancestorsOf } from '../../base/paths.ts';
import type { FileEdit, Plan } from '../../base/change.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { abilityOf, folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import { requireResource } from '../../model/require.ts';
import { isOptional } from '../../model/resolve.ts';
import { hasResource } from '../../model/resources.ts';
import { filesListingNode } from '../kinds/node.ts';
import { requireParsed, requireReadableReferrers } from './broken-files.ts';
import { refuseFolderInUse } from './folder-users.ts';
import { leftoverNotices } from './leftovers.ts';
import { addRemovals } from './mend-references.ts';
import { mendManifests } from './mend-manifests.ts';
import { Mending } from './mending.ts';
import { mentionsOfResource, mentionsOfResources } from './referrers.ts';
import { refuseUnknownUses } from './unknown-uses.ts';

export interface DeletedResource {
  readonly kind: FolderKind;
  readonly id: string;
  readonly path: string;
  /** For an Ability, how many Nodes go with it. */
  readonly nodes?: number;
}

export interface ForceOption {
  /** Goes ahead although something that cannot be mended may name the resource. */
  readonly force?: boolean;
  /** More steps may follow, so the search for the old name is left to the end. */
  readonly isStep?: boolean;
}

export function planDelete(
  project: Project,
  kind: FolderKind,
  id: string,
  { force, isStep }: ForceOption = {},
): Plan<DeletedResource> {
  const resource = kind === 'node' && isStillListed(project, id) ? { kind, id } : requireResource(project, kind, id);
  const path = folderOf(resource);
  requireReadableReferrers(project, resource, path);
  // Knowledge is declared outside its folder.
  requireParsed(
    project,
    [mainFileOf(resource)].filter((file) => !isWithin(path, file)),
  );
  if (!force) {
    refuseUnknownUses(project, resource, (file) => !isWithin(path, file));
    refuseFolderInUse(project, path);
  }

  const mending = new Mending(project);
  const references = mentionsOfResource(project, resource, path);
  addRemovals(mending, references);
  const { creations = [], details, ...extras } = MANAGED_KINDS[kind].delete?.(mending, id, references) ?? {};
  // Knowledge may be known by its entry alone, and a loose file of its name is not ours to delete.
  const entry = project.store.entry(path);
  const deletions = entry?.kind === 'folder' || entry?.kind === 'broken' ? [path] : [];
  if (entry?.kind === 'folder' && entry.link !== undefined) {
    const message = t(
      `${path} is a link. Only the link goes; what it leads to stays.`,
      `${path} 是链接，只删除链接本身，它指向的内容会保留。`,
    );
    mending.notice('link-removed', message);
  }
  mendManifests(mending, { deletions: [path] });
  const { change, notices } = mending.finish({ deletions, creations });
  return {
    change,
    notices: [...notices, ...leftoverNotices(project, change, isStep ? [] : [resource], notices)],
    details: { kind, id, path, ...details },
    ...extras,
  };
}

/** A Node whose folder was removed by hand still has entries to clear. */
function isStillListed(project: Project, id: string): boolean {
  if (!id.includes('/') || !hasResource(project, { kind: 'ability', id: abilityOf(id) })) return false;
  return (
    mentionsOfResource(project, { kind: 'node', id }).some((mention) => !isOptional(mention)) ||
    filesListingNode(project, id).length > 0
  );
}

/** The edits alone, for folders that an editor deletes itself. Files that do not parse are passed over. */
export function editsForDeletions(project: Project, resources: readonly Resource<FolderKind>[]): readonly FileEdit[] {
  const folders = new Set(resources.map(folderOf));
  const stays = ({ file }: { file: string }): boolean => !ancestorsOf(file).some((folder) => folders.has(folder));
  const mending = new Mending(project);
  addRemovals(mending, [...mentionsOfResources(project, resources).values()].flat().filter(stays));
  for (const { kind, id } of resources) MANAGED_KINDS[kind].delete?.(mending, id, []);
  return mending.finish().change.edits;
}
