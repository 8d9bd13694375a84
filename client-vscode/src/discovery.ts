import { Disposable, type Uri, workspace } from 'vscode';
import { findRoot } from '../../server/engine/api/index.ts';

/** Calls `found` once: when the workspace holds a project or lies in one, or a project's file is opened. */
export function whenProjectAppears(found: () => void): Disposable {
  let isWaiting = true;
  const consider = (uri: Uri): void => {
    if (!isWaiting || uri.scheme !== 'file' || findRoot(uri.fsPath) === undefined) return;
    waiting.dispose();
    found();
  };
  const search = async (): Promise<void> => {
    for (const { uri } of workspace.workspaceFolders ?? []) consider(uri);
    if (!isWaiting) return;
    const markers = await workspace.findFiles('**/trismind/{config,policy}.yaml', '**/node_modules/**', 1);
    markers.forEach(consider);
  };
  // A folder that is moved or copied in is reported without its files, so no pattern would catch it.
  const watcher = workspace.createFileSystemWatcher('**', false, true, true);
  const waiting = Disposable.from(
    watcher,
    watcher.onDidCreate(consider),
    workspace.onDidOpenTextDocument(({ uri }) => consider(uri)),
    workspace.onDidChangeWorkspaceFolders(() => void search()),
    { dispose: () => (isWaiting = false) },
  );
  for (const { uri } of workspace.textDocuments) consider(uri);
  void search();
  return waiting;
}
