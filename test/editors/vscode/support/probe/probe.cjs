// An extension for tests. The page shows only the lines in view, so tests ask this what the editor holds.
const { rmSync } = require('node:fs');
const { createServer } = require('node:net');
const { createInterface } = require('node:readline');
const vscode = require('vscode');

const pathOf = (uri) => (uri.scheme === 'file' ? vscode.workspace.asRelativePath(uri, false) : `${uri.scheme}:`);

const methods = {
  state() {
    const editor = vscode.window.activeTextEditor;
    const extension = vscode.extensions.getExtension('trismind-lsp.trismind');
    return {
      trusted: vscode.workspace.isTrusted,
      extension: extension ? (extension.isActive ? 'active' : 'idle') : 'disabled',
      active: editor && { path: pathOf(editor.document.uri), line: editor.selection.active.line + 1 },
      tabs: vscode.window.tabGroups.all.flatMap(({ tabs }) =>
        tabs.map(({ input, label }) => (input?.uri ? pathOf(input.uri) : label)),
      ),
      documents: vscode.workspace.textDocuments.map((document) => ({
        path: pathOf(document.uri),
        text: document.getText(),
        language: document.languageId,
        dirty: document.isDirty,
      })),
      // VS Code has its own opinion of a SKILL.md.
      faults: vscode.languages
        .getDiagnostics()
        .flatMap(([uri, faults]) =>
          faults
            .filter(
              ({ source, severity }) => source?.startsWith('trismind') && severity !== vscode.DiagnosticSeverity.Hint,
            )
            .map(({ range, message }) => `${pathOf(uri)}:${range.start.line + 1} ${message}`),
        ),
    };
  },

  /** Opens a file as the explorer does, with the cursor at a place. */
  async open(file, line, column) {
    const selection = new vscode.Range(line, column, line, column);
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file), {
      selection,
      preview: false,
      viewColumn: 1,
    });
  },

  async command(id, file) {
    await vscode.commands.executeCommand(id, ...(file ? [vscode.Uri.file(file)] : []));
  },

  async run(id, argument) {
    await vscode.commands.executeCommand(id, argument);
  },

  async reset() {
    const run = vscode.commands.executeCommand;
    await run('workbench.action.closeQuickOpen');
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await run('workbench.action.revertAndCloseActiveEditor');
    }
    await run('workbench.action.closeAllEditors');
    await run('workbench.action.closePanel');
    await run('notifications.clearAll');
  },

  async configure(key, value) {
    await vscode.workspace.getConfiguration().update(key, value ?? undefined, vscode.ConfigurationTarget.Global);
  },
};

async function answer(socket, line) {
  const [method, ...args] = JSON.parse(line);
  try {
    socket.end(JSON.stringify({ result: await methods[method](...args) }));
  } catch (error) {
    socket.end(JSON.stringify({ error: String(error) }));
  }
}

exports.activate = () => {
  rmSync(process.env.PROBE_SOCKET, { force: true });
  createServer((socket) => {
    createInterface(socket)
      .on('error', () => {})
      .once('line', (line) => void answer(socket, line));
  }).listen(process.env.PROBE_SOCKET);
};
