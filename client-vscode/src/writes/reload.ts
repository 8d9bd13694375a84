import { setTimeout as sleep } from 'node:timers/promises';
import { commands, type TextDocument, type Uri, window, workspace } from 'vscode';
import { withoutBom } from '../../../server/engine/api/base.ts';
import { textTabs } from './tabs.ts';

const WATCHER_PATIENCE_MS = 800;
const POLL_MS = 50;

/**
 * VS Code reloads a changed file when its watcher reports it. That watcher misses excluded folders, files outside the
 * workspace and, on Linux, all that lies deep in a folder that was moved. Whatever it misses is reloaded here.
 */
export async function reloadTabs(files: readonly Uri[]): Promise<void> {
  const changed = new Set(files.map(String));
  let stale = await staleAmong(workspace.textDocuments.filter(({ uri }) => changed.has(String(uri))));
  for (let waited = 0; stale.length > 0 && waited < WATCHER_PATIENCE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    stale = await staleAmong(stale);
  }
  const tabs = textTabs().filter(({ uri }) => stale.some((document) => String(document.uri) === String(uri)));
  if (tabs.length === 0) return;

  const { visibleTextEditors, activeTextEditor } = window;
  for (const { tab, uri } of tabs) {
    const editor = await window.showTextDocument(uri, { viewColumn: tab.group.viewColumn, preview: tab.isPreview });
    // There is no call that reloads a given document, only this command for the active one.
    if (window.activeTextEditor === editor && !editor.document.isDirty) {
      await commands.executeCommand('workbench.action.files.revert');
    }
  }
  for (const { document, viewColumn } of [...visibleTextEditors, ...(activeTextEditor ? [activeTextEditor] : [])]) {
    if (viewColumn !== undefined) await window.showTextDocument(document, { viewColumn });
  }
}

async function staleAmong(documents: readonly TextDocument[]): Promise<TextDocument[]> {
  const stale = await Promise.all(documents.map(isStale));
  return documents.filter((_document, at) => stale[at]);
}

async function isStale(document: TextDocument): Promise<boolean> {
  const bytes = await workspace.fs.readFile(document.uri).then(undefined, () => undefined);
  if (!bytes || document.isClosed || document.isDirty) return false;
  // VS Code evens out mixed line ends.
  const plain = (text: string): string => withoutBom(text).replaceAll('\r\n', '\n');
  return plain(Buffer.from(bytes).toString()) !== plain(document.getText());
}
