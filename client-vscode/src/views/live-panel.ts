import { type Disposable, Uri, ViewColumn, type Webview, type WebviewPanel, window } from 'vscode';
import { stringAt, valueAt } from '../../../server/engine/api/base.ts';
import { type FilePlace, openPlace } from '../open.ts';
import type { Projects } from '../projects.ts';

/** A large page keeps the server from completions, so it waits for a pause in the typing as long as it took itself. */
const MOST_PAUSE_MS = 3000;

/**
 * A page beside the text, which follows the project as it is edited. The page says `{ ready }` whenever it is loaded,
 * and keeps its `subject` in its state for a reload of the window.
 */
export abstract class LivePanel<Subject extends { readonly root: string }, FromPage extends object> {
  protected subject: Subject | undefined;
  protected panel: WebviewPanel | undefined;
  readonly #type: string;
  readonly #resources: readonly Uri[];
  readonly #listener: Disposable;
  #sent = '';
  #isDrawing = false;
  #isStale = false;
  #lastCost = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(type: string, projects: Projects, resources: readonly Uri[]) {
    this.#type = type;
    this.#resources = resources;
    this.#listener = projects.onDidChange(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.redraw(), Math.min(MOST_PAUSE_MS, this.#lastCost));
    });
  }

  protected abstract pageOf(webview: Webview): string;
  /** What to send to the page. It does not reject. */
  protected abstract messageFor(subject: Subject): Promise<object>;
  protected abstract receive(message: FromPage, subject: Subject): unknown;

  show(subject: Subject, preserveFocus = false): void {
    this.subject = subject;
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else this.#attach(window.createWebviewPanel(this.#type, '', { viewColumn: ViewColumn.Beside, preserveFocus }));
    void this.redraw();
  }

  restore(panel: WebviewPanel, state: unknown): void {
    const subject = valueAt(state, ['subject']);
    if (this.panel || stringAt(subject, 'root') === undefined) return void panel.dispose();
    this.subject = subject as Subject;
    this.#attach(panel);
  }

  dispose(): void {
    this.#listener.dispose();
    clearTimeout(this.#timer);
  }

  /** One request at a time, however fast the changes come. */
  protected async redraw(): Promise<void> {
    this.#isStale = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#isStale && this.subject && this.panel?.visible) {
      this.#isStale = false;
      const start = performance.now();
      const message = await this.messageFor(this.subject);
      this.#lastCost = performance.now() - start;
      const text = JSON.stringify(message);
      if (text === this.#sent) continue;
      this.#sent = text;
      void this.panel?.webview.postMessage(message);
    }
    this.#isDrawing = false;
  }

  protected open({ root }: Subject, place: FilePlace): Promise<void> {
    const viewColumn = this.panel?.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    return openPlace({ uri: Uri.parse(root) }, place, { viewColumn });
  }

  /** The page has lost what it showed. */
  protected onLoad(): void {}

  #attach(panel: WebviewPanel): void {
    this.panel = panel;
    panel.webview.options = { enableScripts: true, localResourceRoots: this.#resources };
    panel.webview.onDidReceiveMessage((message: FromPage) => {
      if (!('ready' in message)) return this.subject && this.receive(message, this.subject);
      this.#sent = '';
      this.onLoad();
      return this.redraw();
    });
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.html = this.pageOf(panel.webview);
  }
}
