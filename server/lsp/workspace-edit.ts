import type { RenameFile, TextDocumentEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { type Change, LineIndex, relocator } from '../engine/api/base.ts';
import type { Project } from '../engine/api/index.ts';
import { editsOnDisk } from './disk-client.ts';
import type { Client, FeatureContext } from './feature.ts';

export type DocumentChange = RenameFile | TextDocumentEdit;

/**
 * The moves first, and then the edits at the new URIs. `versioned` is for an edit that waits in a menu: the client then
 * refuses it if the text has changed since.
 */
export function* documentChangesOf(
  context: FeatureContext,
  project: Project,
  change: Change,
  { versioned = false } = {},
): Generator<DocumentChange> {
  const { client } = context;
  const takesVersions = versioned && !editsOnDisk(client) && client.capabilities.workspace?.applyEdit !== false;
  const relocate = relocator(change);
  const uriOf = (path: string): string => context.uriOf(project, path);
  for (const { from, to } of change.moves) yield { kind: 'rename', oldUri: uriOf(from), newUri: uriOf(to) };
  for (const { path, before, edits } of change.edits) {
    const lines = new LineIndex(before);
    const version = takesVersions ? (context.openFiles(project).get(path)?.version ?? null) : null;
    yield {
      textDocument: { uri: uriOf(relocate(path) ?? path), version },
      edits: edits.map(({ start, end, text }) => ({
        range: { start: lines.positionAt(start), end: lines.positionAt(end) },
        newText: text,
      })),
    };
  }
}

/** In the form that the client takes. */
export function workspaceEditOf({ capabilities }: Client, documentChanges: DocumentChange[]): WorkspaceEdit {
  const support = capabilities.workspace?.workspaceEdit;
  const edits = documentChanges.filter((change) => 'edits' in change);
  // Neovim leaves `documentChanges` out, but takes file operations, which cannot be sent in any other way.
  const isVersioned = edits.some(({ textDocument }) => textDocument.version !== null);
  if (support?.documentChanges || (support?.resourceOperations?.length && !isVersioned)) return { documentChanges };
  return { changes: Object.fromEntries(edits.map((file) => [file.textDocument.uri, file.edits as TextEdit[]])) };
}
