import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isAbsolutePath, isWithin } from '../../engine/api/base.ts';
import { STATE_FOLDER } from '../../engine/api/editor.ts';
import { LiveFindings, type Project, type WatchedProject, watchProject } from '../../engine/api/index.ts';
import type { Messages } from '../messages.ts';
import { uriNear, uriOfPath } from '../uris.ts';
import type { Root } from './locate.ts';
import type { OpenDocument } from './open-document.ts';

export interface ServedEvents {
  /** `paths` are those that changed on the disk. */
  changed(paths: readonly string[]): void;
  limitReached(): void;
}

const servedByProject = new WeakMap<Project, ServedProject>();

export function servedOf(project: Project): ServedProject {
  const served = servedByProject.get(project);
  if (!served) throw new Error('Only a live project has URIs and open files.');
  return served;
}

/** A project that follows the disk, with the editor's documents laid over it. */
export class ServedProject {
  readonly project: Project;
  readonly findings: LiveFindings;
  readonly documents = new Map<string, OpenDocument>();
  root: Root;
  /** Set while an interrupted write is being undone. Nothing read meanwhile may be shown. */
  recovery: Promise<void> | undefined;
  /** False once the system has run out of watches, so that changes are found only by rescanning. */
  isPrompt = true;
  readonly #watched: WatchedProject;
  readonly #events: ServedEvents;
  readonly #messages: Messages;
  readonly #overlaid = new Map<string, string>();

  constructor(root: Root, messages: Messages, events: ServedEvents, withHints: boolean) {
    this.root = root;
    this.#events = events;
    this.#messages = messages;
    this.#watched = watchProject(root.real, {
      onChange: (paths) => this.#diskChanged(paths),
      onLimit: () => {
        this.isPrompt = false;
        events.limitReached();
      },
    });
    this.project = this.#watched.project;
    this.findings = new LiveFindings(this.project, messages.failure, { withHints });
    servedByProject.set(this.project, this);
    this.recover();
  }

  uriOf(file: string): string {
    if (isAbsolutePath(file)) return uriOfPath(join(file));
    return this.documents.get(file)?.uri ?? uriNear(this.root, join(this.root.path, file));
  }

  unsavedTexts(): ReadonlyMap<string, string> {
    return this.#overlaid;
  }

  /** Call it when a document is opened, edited or saved. */
  show(file: string, document: OpenDocument): void {
    this.documents.set(file, document);
    const onDisk = this.project.store.disk.read(file);
    document.compareWith(onDisk);
    this.#overlay(file, document);
    // The editor can be quicker than the watch.
    const text = onDisk.status === 'text' ? onDisk.text : undefined;
    if (document.state !== 'unsaved' && this.project.store.text(file) !== text) this.refresh([file]);
    this.#events.changed([]);
  }

  hide(file: string): void {
    this.documents.delete(file);
    this.#overlay(file, undefined);
    this.#events.changed([]);
  }

  /** Reads these paths again now. The empty path means everything. */
  refresh(paths: readonly string[]): void {
    this.#watched.refresh(paths);
  }

  /** Undoes a write whose process died, if there is one. */
  recover(): void {
    if (this.recovery || !existsSync(join(this.project.root, STATE_FOLDER))) return;
    this.recovery = this.#undoInterruptedWrite()
      .catch(this.#messages.failure)
      .finally(() => {
        this.recovery = undefined;
        this.refresh(['']);
      });
  }

  async #undoInterruptedWrite(): Promise<void> {
    const { recoverInterruptedWrite } = await import('../../engine/api/index.ts');
    for (const { message } of await recoverInterruptedWrite(this.project.root)) this.#messages.show('warning', message);
  }

  close(): void {
    this.#watched.close();
  }

  #diskChanged(paths: readonly string[]): void {
    for (const [file, document] of this.documents) {
      if (!paths.some((path) => isWithin(path, file))) continue;
      document.compareWith(this.project.store.disk.read(file));
      this.#overlay(file, document);
    }
    this.#events.changed(paths);
  }

  #overlay(file: string, document: OpenDocument | undefined): void {
    const text = document?.state === 'unsaved' ? document.text : undefined;
    if (text === this.#overlaid.get(file)) return;
    if (text === undefined) this.#overlaid.delete(file);
    else this.#overlaid.set(file, text);
    this.project.store.setUnsaved(file, text);
  }
}
