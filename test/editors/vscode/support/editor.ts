import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, vi } from 'vitest';
import { launch, type Locator, type Page } from './launch.ts';

interface State {
  trusted: boolean;
  extension: 'disabled' | 'idle' | 'active';
  active?: { path: string; line: number };
  tabs: string[];
  documents: { path: string; text: string; language: string; dirty: boolean }[];
  faults: string[];
}

/** One VS Code window, driven by keys and clicks. Paths are relative to its workspace folder. */
export class Editor {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'trismind-vscode-')));
  readonly workspace = join(this.home, '我的 work');
  page!: Page;
  #socket = '';
  readonly #stops: (() => unknown)[] = [];

  constructor() {
    mkdirSync(this.workspace);
  }

  async start() {
    const { page, socket } = await launch(this.home, this.workspace, (stop) => this.#stops.unshift(stop));
    [this.page, this.#socket] = [page, socket];
    await this.until(() => true);
  }

  async stop() {
    for (const stop of this.#stops) await stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  async trust() {
    if ((await this.state()).trusted) return;
    await this.palette('Workspaces: Manage Workspace Trust');
    await this.page.getByRole('button', { name: 'Trust', exact: true }).click();
    await this.until(({ extension }) => extension !== 'disabled');
    await this.reset();
  }

  /** Closes every question and tab, and drops unsaved text. */
  async reset() {
    await vi.waitFor(
      async () => {
        await this.page.keyboard.press('Escape');
        await this.probe('reset');
        expect((await this.state()).tabs).toEqual([]);
      },
      { timeout: 60_000 },
    );
  }

  async probe(method: string, ...args: unknown[]) {
    const socket = connect(this.#socket);
    socket.write(`${JSON.stringify([method, ...args])}\n`);
    const { result, error } = JSON.parse(await text(socket));
    if (error) throw new Error(error);
    return result;
  }

  state(): Promise<State> {
    return this.probe('state');
  }

  poll<Key extends keyof State>(key: Key) {
    return expect.poll(async () => (await this.state())[key]);
  }

  /** For hooks, where `expect.poll` does not work. */
  async until(holds: (state: State) => boolean) {
    await vi.waitFor(async () => expect(await this.state()).toSatisfy(holds), { timeout: 90_000, interval: 100 });
  }

  async textOf(path: string) {
    return (await this.state()).documents.findLast((document) => document.path === path)?.text;
  }

  /** Opens a file with the cursor just after `words`. */
  async open(path: string, words = '') {
    const file = join(this.workspace, path);
    const content = (await this.textOf(path)) ?? readFileSync(file, 'utf8');
    expect(content).toContain(words);
    const lines = content.slice(0, content.indexOf(words) + words.length).split('\n');
    await this.probe('open', file, lines.length - 1, lines.at(-1)!.length);
    await this.until(({ active }) => active?.path === path && active.line === lines.length);
    await this.page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
  }

  /**
   * Does a harmless step until it has its effect. VS Code drops some input without a word: a request for quick fixes
   * when diagnostics arrive, or a click on a code lens that is being replaced.
   */
  async insist(step: () => Promise<unknown>, effect: Locator) {
    await vi.waitFor(
      async () => {
        if (!(await effect.isVisible())) await step();
        await effect.waitFor({ timeout: 8000 });
      },
      { timeout: 120_000 },
    );
  }

  async palette(title: string) {
    // An open palette does not learn of commands that become available, and closes when a webview takes the focus.
    await vi.waitFor(
      async () => {
        await this.probe('command', 'workbench.action.closeQuickOpen');
        await this.probe('command', 'workbench.action.showCommands');
        await this.page.locator('.quick-input-box input').fill(`>${title}`, { timeout: 8000 });
        await this.#choice(title).click({ timeout: 8000, noWaitAfter: true });
      },
      { timeout: 120_000 },
    );
  }

  /** Answers the list that has this title. */
  async pick(title: string, label: string) {
    await this.asked(title);
    await this.#choice(label).click();
  }

  /** Ticks or unticks these in a list that takes several, and accepts it. */
  async tick(title: string, ...labels: string[]) {
    for (const label of labels) await this.pick(title, label);
    await this.page.locator('.quick-input-widget').getByRole('button', { name: 'OK', exact: true }).click();
  }

  async answer(title: string, answer: string) {
    await this.asked(title);
    await this.page.locator('.quick-input-box input').fill(answer);
    await this.page.locator('.quick-input-box input').press('Enter');
  }

  asked(title: string) {
    return this.page.locator('.quick-input-title').getByText(title, { exact: true }).waitFor();
  }

  #choice(label: string) {
    return this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first();
  }

  dialogButton(name: string) {
    return this.page.locator('.monaco-dialog-box').getByRole('button', { name, exact: true });
  }

  notification(words: string) {
    return this.page.locator('.notification-list-item-message', { hasText: words }).first();
  }

  /** Clicks a button of the notification that holds these words. In the list of all, since a toast goes by itself. */
  async act(words: string, name: string) {
    const item = this.page.locator('.notifications-center .notification-list-item', { hasText: words });
    const button = item.getByRole('button', { name, exact: true });
    await this.insist(() => this.probe('command', 'notifications.showList'), button);
    await button.click();
    await this.probe('command', 'notifications.hideList');
  }

  /** The page of the one webview that is in sight. */
  get webview() {
    return this.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.palette('Developer: Reload Window')]);
    await this.statusItem.waitFor();
  }

  get statusItem() {
    return this.page.locator('[id="trismind-lsp.trismind.status"]');
  }

  /** A row of the TrisMind tree or of the explorer, by its label. */
  row(view: string, label: string) {
    const rows = this.page.getByRole('tree', { name: view }).getByRole('treeitem');
    return rows.filter({ has: this.page.locator('.label-name').getByText(label, { exact: true }) });
  }

  /** Chooses from an open menu. It ignores the mouse for a moment after it opens, but never the keys. */
  async menu(label: string, key = 'Enter') {
    const item = this.page
      .getByRole('menuitem')
      .filter({ has: this.page.getByText(label, { exact: true }) })
      .last();
    await item.hover();
    await item.press(key);
  }

  /** Open files that are unsaved, or that differ from the disk, or that are no longer on it. */
  async staleTabs() {
    const { tabs, documents } = await this.state();
    const onDisk = (path: string) => {
      try {
        return readFileSync(join(this.workspace, path), 'utf8').replace(/^\uFEFF/, '');
      } catch {
        return undefined;
      }
    };
    return tabs.filter((path) => {
      const document = documents.find((one) => one.path === path);
      return document ? document.dirty || document.text !== onDisk(path) : onDisk(path) === undefined;
    });
  }
}
