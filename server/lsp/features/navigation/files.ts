import type { CancellationToken, DeleteFilesParams, RenameFilesParams, WorkspaceEdit } from 'vscode-languageserver';
import { changeOf, groupBy } from '../../../engine/api/base.ts';
import { cannotMoveFolder, type Mended, mendForDeletions, mendForMoves } from '../../../engine/api/editor.ts';
import { folderOf, hasResource, type Project, resourceAt } from '../../../engine/api/index.ts';
import { editsOnDisk } from '../../disk-client.ts';
import type { FeatureContext } from '../../feature.ts';
import { documentChangesOf, workspaceEditOf } from '../../workspace-edit.ts';
import { isOutdated, movesFolders, outdatedMessage, showNotices } from './edits.ts';
import { withoutReturnedMove } from './returned-move.ts';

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
  return mendEach(context, moves, token, (project, own) => mendForMoves(project, withoutReturnedMove(project, own)));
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
  return mendEach(context, places, token, (project, own) =>
    mendForDeletions(
      project,
      own.map(({ file }) => file),
    ),
  );
}

/** One selection in an explorer may span several projects. */
async function mendEach<Item extends { readonly project: Project }>(
  context: FeatureContext,
  items: readonly Item[],
  token: CancellationToken,
  mend: (project: Project, own: readonly Item[]) => Mended,
): Promise<WorkspaceEdit | null> {
  const byProject = groupBy(items, ({ project }) => project);
  for (const project of byProject.keys()) await context.indexed(project, token);
  const changes = [...byProject].flatMap(([project, own]) => {
    const { edits, notices } = mend(project, own);
    const outdated = edits.filter(({ path }) => isOutdated(context, project, path));
    showNotices(context, [
      ...outdated.map(({ path }) => ({ code: 'not-mended', message: outdatedMessage(path) })),
      ...notices,
    ]);
    return documentChangesOf(context, project, changeOf({ edits: edits.filter((edit) => !outdated.includes(edit)) }));
  });
  return changes.length > 0 ? workspaceEditOf(context.client, changes) : null;
}
