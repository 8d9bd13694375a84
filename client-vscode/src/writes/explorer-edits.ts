import { existsSync } from 'node:fs';
import {
  CancellationTokenSource,
  Disposable,
  type FileWillRenameEvent,
  type TextDocument,
  type TextDocumentChangeEvent,
  type Uri,
  type WorkspaceEdit,
  workspace,
} from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { abridged, plural, t } from '../../../server/engine/api/base.ts';
import { showingFailure, tell } from '../messages.ts';
import { keepFiles } from './kept-files.ts';
import { type Move, movedTo } from './tabs.ts';

type Answer = WorkspaceEdit | null | undefined;

/** VS Code moves a folder and edits the text in separate steps, and does not say when the last is done. */
const SETTLING_MS = 1000;
const MOST_NAMED = 3;

const pause = (): Promise<void> => new Promise((end) => setTimeout(end, SETTLING_MS));
const dirtyDocuments = (): TextDocument[] => workspace.textDocuments.filter(({ isDirty }) => isDirty);
const namesOf = (uris: readonly Uri[]): string =>
  abridged(
    uris.map(({ path }) => path.slice(path.lastIndexOf('/') + 1)),
    MOST_NAMED,
  );

/** What undo and redo have moved, until they pause. */
interface Unsettled {
  moves: readonly Move[];
  /** Undone files that went along. Their text arrives at the new place as if it were typed. */
  carried: readonly Uri[];
}

/** A folder that moves twice has moved once, or not at all. */
function chained(earlier: readonly Move[], later: readonly Move[]): Move[] {
  const isNext = (first: Move, next: Move): boolean => String(first.newUri) === String(next.oldUri);
  return [
    ...earlier.map(({ oldUri, newUri }) => ({ oldUri, newUri: movedTo(newUri, later) ?? newUri })),
    ...later.filter((next) => !earlier.some((first) => isNext(first, next))),
  ].filter(({ oldUri, newUri }) => String(oldUri) !== String(newUri));
}

/**
 * VS Code renames and deletes on the disk at once, but leaves the edits that go with it unsaved, and its undo passes
 * over closed files. This keeps the disk whole. It never saves a file that holds unsaved typing.
 */
export class ExplorerEdits {
  #edited: readonly Uri[] = [];
  /** An undo or a redo moves a folder without asking the server first. */
  #isAnnounced = false;
  #askServer: ((event: FileWillRenameEvent) => Thenable<Answer>) | undefined;
  #restore: (() => Promise<void>) | undefined;
  /** The files that were saved, and have since been changed by undo and redo alone. */
  readonly #undone = new Map<string, Uri>();
  readonly #dirty = new Set<string>();
  #unsettled: Unsettled | undefined;
  /** Counts each undo, redo and move, so that work on an earlier state can tell that it is stale. */
  #steps = 0;
  readonly #listeners = Disposable.from(
    workspace.onDidChangeTextDocument((event) => this.#track(event)),
    workspace.onDidRenameFiles(showingFailure(({ files }) => this.#renamed(files))),
    workspace.onDidDeleteFiles(showingFailure(({ files }) => this.#deleted(files))),
  );

  readonly middleware: Middleware['workspace'] = {
    willRenameFiles: async (event, next) => {
      [this.#isAnnounced, this.#askServer] = [true, next];
      return this.#remember(await next(event));
    },
    willDeleteFiles: async (event, next) => {
      const edit = this.#remember(await next(event));
      const isWhole = edit && edit.size > 0 && edit.size === this.#edited.length;
      this.#restore = isWhole ? await keepFiles(event.files, this.#edited) : undefined;
      return edit;
    },
  };

  dispose(): void {
    this.#listeners.dispose();
  }

  #track({ document: { uri, isDirty }, contentChanges, reason }: TextDocumentChangeEvent): void {
    const key = String(uri);
    if (reason !== undefined) this.#steps++;
    if (contentChanges.length > 0 && reason === undefined) this.#undone.delete(key);
    else if (contentChanges.length > 0 && !this.#dirty.has(key)) this.#undone.set(key, uri);
    if (isDirty) this.#dirty.add(key);
    else this.#dirty.delete(key);
  }

  #remember(edit: Answer): Answer {
    const unsaved = new Set(dirtyDocuments().map(({ uri }) => String(uri)));
    this.#edited = (edit?.entries() ?? []).map(([uri]) => uri).filter((uri) => !unsaved.has(String(uri)));
    return edit;
  }

  async #save(uris: readonly Uri[], moves: readonly Move[] = []): Promise<number> {
    const wanted = new Set(uris.map((uri) => String(movedTo(uri, moves) ?? uri)));
    this.#edited = [];
    const documents = dirtyDocuments().filter(({ uri }) => wanted.has(String(uri)));
    await Promise.all(documents.map((document) => document.save()));
    return documents.length;
  }

  async #renamed(moves: readonly Move[]): Promise<void> {
    const isAnnounced = this.#isAnnounced;
    this.#isAnnounced = false;
    this.#steps++;
    if (!isAnnounced) return this.#settle(moves);
    await this.#save(this.#edited, moves);
    await pause();
    // The user skipped the edits, or the server took the move for that of a rename whose preview was discarded.
    if (!(await this.#editsLeftBy(moves))?.size) return;
    const [from, to] = [namesOf(moves.map(({ oldUri }) => oldUri)), namesOf(moves.map(({ newUri }) => newUri))];
    tell(
      t(`${from} is now ${to}, but its references have not followed.`, `${from} 已改为 ${to}，但其引用尚未更新。`),
      { [t('Update References', '更新引用')]: async () => this.#apply(await this.#editsLeftBy(moves)) },
      'Warning',
    );
  }

  /** After an undo or a redo of a move. One that comes meanwhile joins the same wait. */
  async #settle(moves: readonly Move[]): Promise<void> {
    const isWaiting = this.#unsettled !== undefined;
    const unsettled = (this.#unsettled ??= { moves: [], carried: [] });
    unsettled.moves = chained(unsettled.moves, moves);
    unsettled.carried = [
      ...unsettled.carried.map((uri) => movedTo(uri, moves) ?? uri),
      ...[...this.#undone.values()].flatMap((uri) => movedTo(uri, moves) ?? []),
    ];
    const saveUndone = async (): Promise<void> => {
      await this.#save([...unsettled.carried, ...this.#undone.values()]);
    };
    if (isWaiting) return saveUndone();
    try {
      await saveUndone();
      for (let seen: number | undefined; seen !== this.#steps; ) {
        seen = this.#steps;
        await pause();
        if (seen !== this.#steps) continue;
        await saveUndone();
        const made = unsettled.moves;
        const edit = await this.#editsLeftBy(made);
        if (seen !== this.#steps) continue;
        unsettled.moves = [];
        // VS Code refuses an edit of a text that a late step has just changed.
        if (!(await this.#apply(edit))) unsettled.moves = chained(made, unsettled.moves);
      }
    } finally {
      this.#unsettled = undefined;
      this.#undone.clear();
    }
  }

  /** The server would take a move that was since reversed for one that is about to happen. */
  async #editsLeftBy(files: readonly Move[]): Promise<Answer> {
    const edit = await this.#askServer?.({ files, token: new CancellationTokenSource().token, waitUntil() {} });
    return files.every(({ newUri }) => existsSync(newUri.fsPath)) ? edit : undefined;
  }

  async #apply(edit: Answer): Promise<boolean> {
    this.#remember(edit);
    const edited = this.#edited;
    if (!edit || !(await workspace.applyEdit(edit))) return false;
    await this.#save(edited);
    return true;
  }

  async #deleted(files: readonly Uri[]): Promise<void> {
    const restore = this.#restore;
    this.#restore = undefined;
    const count = await this.#save(this.#edited);
    if (count === 0) return;
    const names = namesOf(files);
    tell(
      t(
        `Deleted ${names}, and its references in ${plural(count, 'file')}. The explorer's own undo does not bring them back.`,
        `已删除 ${names}，以及 ${count} 个文件中对它的引用。资源管理器自带的撤销无法恢复它们。`,
      ),
      { [t('Undo', '撤销')]: restore ?? false },
      'Warning',
    );
  }
}
