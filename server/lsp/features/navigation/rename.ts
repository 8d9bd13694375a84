import type {
  CancellationToken,
  PrepareRenameParams,
  PrepareRenameResult,
  RenameParams,
  WorkspaceEdit,
} from 'vscode-languageserver';
import { Refusal } from '../../../engine/api/base.ts';
import {
  type EditorChange,
  fileChanged,
  planSymbolRename,
  rehearse,
  renameableAt,
} from '../../../engine/api/editor.ts';
import { abilityOf, nodeNamesOf, type Project, type SymbolId } from '../../../engine/api/index.ts';
import { isLarge, renameAside } from '../../aside/aside.ts';
import { editsOnDisk } from '../../disk-client.ts';
import { throwIfCancelled } from '../../errors.ts';
import type { FeatureContext } from '../../feature.ts';
import { withFileUris } from '../../files-in-the-way.ts';
import { collectInSlices } from '../../slices.ts';
import { servedOf } from '../../workspace/served-project.ts';
import { cursorAt, indexedCursorAt } from './cursor.ts';
import { documentChangesOf, workspaceEditOf } from '../../workspace-edit.ts';
import { isOutdated, movesFolders, outdatedMessage, showNotices } from './edits.ts';
import { rememberMove } from './returned-move.ts';

export async function prepareRename(
  context: FeatureContext,
  params: PrepareRenameParams,
): Promise<PrepareRenameResult | null> {
  const cursor = await cursorAt(context, params);
  const found = cursor && renameableAt(cursor.project, cursor.file, cursor.offset);
  return cursor && found ? { range: cursor.rangeOf(found.span), placeholder: found.name } : null;
}

export async function rename(
  context: FeatureContext,
  params: RenameParams,
  token: CancellationToken,
): Promise<WorkspaceEdit | null> {
  const cursor = await indexedCursorAt(context, params, token);
  const found = cursor && renameableAt(cursor.project, cursor.file, cursor.offset);
  const newName = params.newName.trim();
  if (!cursor || !found || newName === found.name) return null;
  const { project, file } = cursor;
  const applier = { movesFolders: movesFolders(context.client), unsavedFiles: project.store.unsavedFiles };
  const served = servedOf(project);
  let planned: EditorChange;
  try {
    // An agent has no other request waiting.
    planned =
      isLarge(served) && !staysInFewNodes(project, found.symbol) && !editsOnDisk(context.client)
        ? await renameAside(served, found.symbol, newName, applier)
        : planSymbolRename(project, found.symbol, newName, applier);
  } catch (error) {
    throw withFileUris(error, (path) => context.uriOf(project, path));
  }
  const { change, notices } = planned;
  const documentChanges = await collectInSlices(documentChangesOf(context, project, change));
  await rehearse(project, change);
  throwIfCancelled(token);
  const changed = change.edits.find(({ path, before }) => project.store.text(path) !== before);
  if (changed) throw fileChanged(changed.path);
  const outdated = [file, ...change.edits.map(({ path }) => path)].find((path) => isOutdated(context, project, path));
  if (outdated) throw new Refusal('file-changed', outdatedMessage(outdated));
  rememberMove(project, change.moves[0]);
  showNotices(context, notices);
  return workspaceEditOf(context.client, documentChanges);
}

const FEW_NODES = 200;

function staysInFewNodes(project: Project, { kind, id }: SymbolId): boolean {
  return (kind === 'input' || kind === 'output') && nodeNamesOf(project, abilityOf(id)).length <= FEW_NODES;
}
