import type { CancellationToken, DeleteFilesParams, RenameFilesParams, WorkspaceEdit } from 'vscode-languageserver';
import { changeOf, groupBy, isFolderKind } from '../../../engine/api/base.ts';
import { cannotMoveFolder, type Mended, mendForDeletions, mendForMoves } from '../../../engine/api/editor.ts';
import { folderOf, hasResource, type Project, referenceIndexOf, resourceAt } from '../../../engine/api/index.ts';
import { isLarge, runAside } from '../../aside/aside.ts';
import { editsOnDisk } from '../../disk-client.ts';
import type { FeatureContext } from '../../feature.ts';
import { collectInSlices } from '../../slices.ts';
import { servedOf } from '../../workspace/served-project.ts';
import { type DocumentChange, documentChangesOf, workspaceEditOf } from '../../workspace-edit.ts';
import { isOutdated, movesFolders, outdatedMessage, showNotices } from './edits.ts';
import { withoutReturnedMove } from './returned-move.ts';

const FEW_USERS = 200;

export function willRename(
  context: FeatureContext,
  { files }: RenameFilesParams,
  token: CancellationToken,
): Promise<WorkspaceEdit | null> {
  const moves = files.flatMap(({ oldUri, newUri }) => {
    const [from, to] = [context.documentAt(oldUri), context.documentAt(newUri)];
    return from && from.project === to?.project ? [{ project: from.project, from: from.file, to: to.file }] : [];
  });
  // An explorer is never refused. But this client is about to fail, and only we can tell it what to do instead.
  const resourceMove = moves.find(({ project, from }) => isResourceFolder(project, from));
  if (resourceMove && editsOnDisk(context.client) && !movesFolders(context.client))
    throw cannotMoveFolder(resourceMove);
  return mendEach(context, moves, token, async (project, all) => {
    const own = withoutReturnedMove(project, all);
    if (
      !concernsMany(
        project,
        own.map(({ from }) => from),
      )
    )
      return mendForMoves(project, own);
    return (await runAside(servedOf(project), 'mendForMoves', [own.map(({ from, to }) => ({ from, to }))])).parse();
  });
}

function isResourceFolder(project: Project, path: string): boolean {
  const resource = resourceAt(path);
  return resource !== undefined && folderOf(resource) === path && hasResource(project, resource);
}

export function willDelete(
  context: FeatureContext,
  { files }: DeleteFilesParams,
  token: CancellationToken,
): Promise<WorkspaceEdit | null> {
  const places = files.flatMap(({ uri }) => context.documentAt(uri) ?? []);
  return mendEach(context, places, token, async (project, own) => {
    const paths = own.map(({ file }) => file);
    if (!concernsMany(project, paths)) return mendForDeletions(project, paths);
    return (await runAside(servedOf(project), 'mendForDeletions', [paths])).parse();
  });
}

/** The explorer waits for this answer, and the live project gives it sooner than a worker unless it has many edits. */
function concernsMany(project: Project, paths: readonly string[]): boolean {
  const usersOf = (path: string): number => {
    const resource = resourceAt(path);
    // It may be a folder of resources.
    if (!resource) return Infinity;
    const { kind, id } = resource;
    return isFolderKind(kind) && folderOf(resource) === path
      ? referenceIndexOf(project).mentionsOf({ kind, id }).size
      : 1;
  };
  return isLarge(servedOf(project)) && paths.reduce((sum, path) => sum + usersOf(path), 0) > FEW_USERS;
}

/** One selection in an explorer may span several projects. */
async function mendEach<Item extends { readonly project: Project }>(
  context: FeatureContext,
  items: readonly Item[],
  token: CancellationToken,
  mend: (project: Project, own: readonly Item[]) => Promise<Mended>,
): Promise<WorkspaceEdit | null> {
  const byProject = groupBy(items, ({ project }) => project);
  let changes: DocumentChange[] = [];
  for (const [project, own] of byProject) {
    await context.indexed(project, token);
    const { edits, notices } = await mend(project, own);
    // The user may have typed while a worker planned.
    const outdated = edits.filter(
      ({ path, before }) => isOutdated(context, project, path) || project.store.text(path) !== before,
    );
    showNotices(context, [
      ...outdated.map(({ path }) => ({ code: 'not-mended', message: outdatedMessage(path) })),
      ...notices,
    ]);
    const change = changeOf({ edits: edits.filter((edit) => !outdated.includes(edit)) });
    changes = changes.concat(await collectInSlices(documentChangesOf(context, project, change)));
  }
  return changes.length > 0 ? workspaceEditOf(context.client, changes) : null;
}
