import {
  commands,
  type Disposable,
  type TextDocument,
  TextDocumentChangeReason,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { t } from '../../../server/engine/api/base.ts';
import { tell } from '../messages.ts';

interface Written {
  readonly bytes: Uint8Array;
  readonly text: string;
  /** The document holds `text`, so the next undo reaches into the write. */
  isCurrent: boolean;
}

/** A write reaches an open file as a reload, which Ctrl+Z takes back in that file alone. This says so when it happens. */
export class PartialUndo {
  #listener: Disposable | undefined;

  /** Watches the last write only. */
  async watch(files: readonly Uri[], undoAll: (() => Promise<void>) | undefined): Promise<void> {
    this.dispose();
    const changed = new Set(files.map(String));
    const written = new Map<TextDocument, Written>();
    for (const document of workspace.textDocuments.filter(({ uri, isDirty }) => !isDirty && changed.has(String(uri))))
      written.set(document, {
        bytes: await workspace.fs.readFile(document.uri),
        text: document.getText(),
        isCurrent: true,
      });
    if (written.size === 0) return;
    this.#listener = workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      const state = contentChanges.length > 0 ? written.get(document) : undefined;
      if (!state) return;
      if (state.isCurrent && reason === TextDocumentChangeReason.Undo) warn(document, state, undoAll);
      state.isCurrent = document.getText() === state.text;
    });
  }

  dispose(): void {
    this.#listener?.dispose();
  }
}

function warn(document: TextDocument, { bytes }: Written, undoAll: (() => Promise<void>) | undefined): void {
  const [name, undone] = [workspace.asRelativePath(document.uri), document.getText()];
  const putBack = async (): Promise<void> => {
    // Later typing is not ours to drop.
    if (document.isClosed || document.getText() !== undone) return;
    // Auto save may have written it.
    if (!document.isDirty) await workspace.fs.writeFile(document.uri, bytes);
    if ((await window.showTextDocument(document)) === window.activeTextEditor)
      await commands.executeCommand('workbench.action.files.revert');
  };
  tell(
    t(
      `That undid the last write in ${name} alone. Its other files are still changed.`,
      `刚才只撤销了上一次写入在 ${name} 中的部分，其他文件的改动仍在。`,
    ),
    {
      [t('Undo the Whole Write', '撤销整次写入')]: undoAll !== undefined && (() => putBack().then(undoAll)),
      [t('Keep the Write', '保留这次写入')]: putBack,
    },
    'Warning',
  );
}
