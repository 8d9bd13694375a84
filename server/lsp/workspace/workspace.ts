import type { TextDocumentItem } from 'vscode-languageserver';
import { groupBy, isWithin, t } from '../../engine/api/base.ts';
import { CONFIG_FILE, isRoot, POLICY_FILE, spellAsOnDisk } from '../../engine/api/index.ts';
import type { Messages } from '../messages.ts';
import { pathOfUri } from '../uris.ts';
import { Folders } from './folders.ts';
import { locate, type Root } from './locate.ts';
import { OpenDocument } from './open-document.ts';
import { ServedProject, type ServedEvents } from './served-project.ts';

export interface ServedFile {
  readonly served: ServedProject;
  readonly file: string;
}

export interface WorkspaceEvents {
  /** The project is new, or something in it may have changed. */
  changed(served: ServedProject): void;
  removed(served: ServedProject): void;
  /** A document was opened or edited. */
  edited(home: ServedFile): void;
  closed(served: ServedProject, file: string): void;
}

/** No watch covers the folders above a lone file or a workspace folder, where a project may also appear. */
const RECONCILE_MS = 2000;

/** Which projects are served, and which of them each open document belongs to. */
export class Workspace {
  readonly #messages: Messages;
  readonly #events: WorkspaceEvents;
  readonly #folders: Folders;
  readonly #withHints: boolean;
  /** By real root. */
  readonly #projects = new Map<string, ServedProject>();
  readonly #documents = new Map<string, OpenDocument>();
  readonly #homes = new Map<OpenDocument, ServedFile>();
  readonly #timer = setInterval(() => this.#reconcile(), RECONCILE_MS).unref();
  #disposed = false;

  constructor(messages: Messages, events: WorkspaceEvents, { withHints = false } = {}) {
    this.#withHints = withHints;
    this.#messages = messages;
    this.#events = events;
    this.#folders = new Folders({ changed: () => this.#reconcile(), limitReached: () => this.#sayLimit() });
  }

  get projects(): ServedProject[] {
    return [...this.#projects.values()];
  }

  async recovered(): Promise<void> {
    for (const { recovery } of this.#projects.values()) if (recovery) await recovery;
  }

  async discovered(): Promise<ServedProject[]> {
    await this.#folders.searched();
    await this.recovered();
    return this.projects;
  }

  /** Where a URI lies in a project that is served. */
  find(uri: string): ServedFile | undefined {
    const document = this.#documents.get(uri);
    if (document) return this.#homes.get(document);
    const path = pathOfUri(uri);
    const found = path === undefined ? undefined : locate({ path, uri });
    // The search may not have come that far yet. One that it passes over is served only for a moment.
    const isWanted = found && (this.#projects.has(found.root.real) || this.#folders.hold(found.root.path));
    return isWanted ? this.#fileIn(found.root, found.file) : undefined;
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    for (const uri of removed) this.#folders.remove(uri);
    for (const uri of added) this.#folders.add(uri);
    this.#reconcile();
  }

  open(item: TextDocumentItem): void {
    const path = pathOfUri(item.uri);
    if (path === undefined || this.#disposed) return;
    const previous = this.#documents.get(item.uri);
    if (previous) this.#leaveHome(previous);
    const document = new OpenDocument(item, path);
    this.#documents.set(item.uri, document);
    this.#settle(document);
  }

  edit(uri: string, change: (document: OpenDocument) => void): void {
    const document = this.#documents.get(uri);
    if (!document) return;
    change(document);
    const home = this.#homes.get(document);
    if (!home) return this.#settle(document);
    home.served.show(home.file, document);
    this.#events.edited(home);
  }

  save(uri: string): void {
    const document = this.#documents.get(uri);
    if (!document) return;
    document.markSaved();
    const home = this.#homes.get(document);
    if (home) home.served.show(home.file, document);
    else this.#reconcile();
  }

  close(uri: string): void {
    const document = this.#documents.get(uri);
    if (!document) return;
    this.#documents.delete(uri);
    this.#leaveHome(document);
    this.#reconcile();
  }

  refresh(uris: readonly string[]): void {
    const files = uris.flatMap((uri) => this.find(uri) ?? []);
    for (const [served, found] of groupBy(files, ({ served }) => served)) served.refresh(found.map(({ file }) => file));
  }

  /** Forgets all that was read from the disk. */
  async reload(): Promise<void> {
    this.#folders.searchAgain();
    for (const served of this.projects) {
      served.recover();
      served.refresh(['']);
    }
    await this.discovered();
    this.#reconcile();
  }

  dispose(): void {
    this.#disposed = true;
    clearInterval(this.#timer);
    this.#folders.close();
    for (const served of this.#projects.values()) served.close();
    this.#documents.clear();
  }

  /** Serves exactly the projects that the folders and the open documents now call for. */
  #reconcile(): void {
    if (this.#disposed) return;
    const wanted = new Set<ServedProject>();
    for (const root of this.#folders.roots()) {
      const served = this.#serve(root);
      if (!wanted.has(served)) served.root = root;
      wanted.add(served);
    }
    for (const document of this.#documents.values()) this.#settle(document);
    for (const { served } of this.#homes.values()) wanted.add(served);
    for (const [real, served] of this.#projects) {
      if (wanted.has(served)) continue;
      this.#projects.delete(real);
      served.close();
      this.#events.removed(served);
    }
  }

  #serve(root: Root): ServedProject {
    const known = this.#projects.get(root.real);
    if (known) return known;
    const events: ServedEvents = {
      changed: (paths) => {
        this.#events.changed(served);
        const touchesMarker = paths.some((path) => isWithin(path, CONFIG_FILE) || isWithin(path, POLICY_FILE));
        if (touchesMarker && !isRoot(root.real)) queueMicrotask(() => this.#reconcile());
      },
      limitReached: () => this.#sayLimit(),
    };
    const served: ServedProject = new ServedProject(root, this.#messages, events, this.#withHints);
    this.#projects.set(root.real, served);
    this.#events.changed(served);
    return served;
  }

  #fileIn(root: Root, file: string): ServedFile {
    const served = this.#serve(root);
    return { served, file: spellAsOnDisk(served.project.store, file) };
  }

  /** Gives a document to the nearest project above it, if that is not where it already is. */
  #settle(document: OpenDocument): void {
    const found = locate(document);
    const home = found?.file ? this.#fileIn(found.root, found.file) : undefined;
    const before = this.#homes.get(document);
    const isInPlace = home?.served === before?.served && home?.file === before?.file;
    // The same file may be open under two URIs, and the other one was closed.
    if (isInPlace && (!home || home.served.documents.has(home.file))) return;
    this.#leaveHome(document);
    if (!home) return;
    this.#homes.set(document, home);
    home.served.show(home.file, document);
    this.#events.edited(home);
  }

  #leaveHome(document: OpenDocument): void {
    const home = this.#homes.get(document);
    this.#homes.delete(document);
    if (home?.served.documents.get(home.file) !== document) return;
    home.served.hide(home.file);
    this.#events.closed(home.served, home.file);
  }

  #sayLimit(): void {
    this.#messages.warnOnce(
      t(
        'The system allows no more file watches, so trismind-lsp now rescans some folders and notices their changes later. On Linux, raise fs.inotify.max_user_watches.',
        '系统的文件监视数量已达上限，trismind-lsp 改为定期扫描部分目录，其中的变化会稍晚发现。在 Linux 上可以调高 fs.inotify.max_user_watches。',
      ),
    );
  }
}
