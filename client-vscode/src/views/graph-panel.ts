import { commands, type Disposable, Range, Uri, ViewColumn, type Webview, type WebviewPanel, window } from 'vscode';
import { currentLanguage, errorMessage, t } from '../../../server/engine/api/base.ts';
import type { ProjectGraph } from '../../../server/engine/api/editor.ts';
import { type Project, type Projects, uriIn } from '../projects.ts';
import type { Server } from '../server.ts';
import type { FromWebview, ToWebview } from '../webview/drawing.ts';
import { drawingOf } from './drawing.ts';

interface Subject {
  readonly project: Project;
  readonly ability: string;
}

/** The picture of one Ability, which follows the project as it is edited. */
export class GraphPanel {
  readonly #extension: Uri;
  readonly #server: Server;
  readonly #listener: Disposable;
  #panel: WebviewPanel | undefined;
  #subject: Subject | undefined;
  #shown: ToWebview | undefined;

  constructor(extension: Uri, server: Server, projects: Projects) {
    this.#extension = extension;
    this.#server = server;
    this.#listener = projects.onDidChange(() => void this.#draw());
  }

  async show(project: Project, ability: string): Promise<void> {
    this.#subject = { project, ability };
    this.#panel ??= this.#createPanel();
    this.#panel.title = t(`Graph: ${ability}`, `关系图：${ability}`);
    this.#panel.reveal();
    await this.#draw();
  }

  dispose(): void {
    this.#listener.dispose();
    this.#panel?.dispose();
  }

  #createPanel(): WebviewPanel {
    const panel = window.createWebviewPanel('trismind.graph', '', ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [this.#extension],
    });
    panel.webview.onDidReceiveMessage((message: FromWebview) => {
      if ('open' in message) return this.#open(message.open);
      // The page is loaded anew whenever it comes back into view.
      this.#shown = undefined;
      return this.#draw();
    });
    panel.onDidDispose(() => (this.#panel = undefined));
    panel.webview.html = pageOf(panel.webview, this.#extension);
    return panel;
  }

  async #draw(): Promise<void> {
    const subject = this.#subject;
    if (!subject || !this.#panel?.visible) return;
    const message = await this.#server
      .ask<ProjectGraph>('trismind.graph', { root: subject.project.root, ability: subject.ability })
      .then(
        (graph): ToWebview => ({ caption: legend(), drawing: drawingOf(graph) }),
        (error: unknown): ToWebview => ({ caption: errorMessage(error) }),
      );
    // Redrawing takes away the keyboard focus, so it is done only for a change.
    if (subject !== this.#subject || JSON.stringify(message) === JSON.stringify(this.#shown)) return;
    this.#shown = message;
    await this.#panel?.webview.postMessage(message);
  }

  /** The page names a box, never a file. */
  async #open(key: string): Promise<void> {
    const place = this.#shown?.drawing?.boxes.find((box) => box.key === key)?.place;
    if (!place || !this.#subject) return;
    await commands.executeCommand('vscode.open', uriIn(this.#subject.project, place.file), {
      selection: new Range(place.line - 1, 0, place.line - 1, 0),
      viewColumn: this.#panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One,
    });
  }
}

function legend(): string {
  return t(
    'Thin: order.  Thick: data.  Dotted: uses.  Click a box to open its file.',
    '细线：顺序。粗线：数据。虚线：使用。点击方框可打开文件。',
  );
}

function pageOf(webview: Webview, extension: Uri): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(extension, path)).toString();
  const nonce = crypto.randomUUID();
  return `<!doctype html>
<html lang="${currentLanguage()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<link rel="stylesheet" href="${address('media/graph.css')}">
<script nonce="${nonce}" src="${address('dist/graph.js')}" defer></script>
</head>
<body></body>
</html>`;
}
