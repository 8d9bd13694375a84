import { letMessagesThrough } from '../../engine/api/base.ts';
import type { Link } from '../session.ts';
import { startSlice } from '../slices.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import type { ServedFile } from '../workspace/workspace.ts';
import { IndexingProgress } from './indexing-progress.ts';
import { ProjectChecks } from './project-checks.ts';
import type { Publisher } from './publisher.ts';

/** Keeps the diagnostics up to date, in short slices between messages, the most wanted first. */
export class Scheduler {
  readonly #link: Link;
  readonly #publisher: Publisher;
  readonly #progress: IndexingProgress;
  readonly #checks = new Map<ServedProject, ProjectChecks>();
  readonly #edited = new Set<ServedFile>();
  readonly #changed = new Set<ServedProject>();
  readonly #listeners: ((served: ServedProject) => void)[] = [];
  readonly #waiters: (() => void)[] = [];
  #isRunning = false;
  #isAwake = false;
  #isStopped = false;

  constructor(link: Link, publisher: Publisher) {
    this.#link = link;
    this.#publisher = publisher;
    this.#progress = new IndexingProgress(link.connection);
  }

  get isBusy(): boolean {
    return [...this.#checks.values()].some(({ isChecked }) => !isChecked);
  }

  projectChanged(served: ServedProject): void {
    const checks = this.#checks.get(served) ?? new ProjectChecks(served, this.#wake);
    this.#checks.set(served, checks);
    checks.changed();
    this.#changed.add(served);
    this.#wake();
  }

  projectRemoved(served: ServedProject): void {
    this.#checks.delete(served);
    this.#changed.add(served);
    this.#publisher.touch(served, [...served.findings.files(), ...served.findings.takeTouchedFiles()]);
    this.#wake();
  }

  documentEdited(home: ServedFile): void {
    this.#edited.add(home);
    this.#wake();
  }

  onChecked(listener: (served: ServedProject) => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves when every project is checked and the client has been sent the result. */
  settled(): Promise<void> {
    if (this.#isStopped) return Promise.resolve();
    this.#wake();
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  stop(): void {
    this.#isStopped = true;
    this.#release();
  }

  readonly #wake = (): void => {
    this.#isAwake = true;
    if (!this.#isRunning) void this.#run();
  };

  async #run(): Promise<void> {
    this.#isRunning = true;
    // The message that woke it is handled to its end first.
    await Promise.resolve();
    while (this.#isAwake && !this.#isStopped) {
      this.#isAwake = false;
      try {
        if (this.#slice()) this.#isAwake = true;
      } catch (error) {
        // A failing check is dealt with further in. This may fail the same way again, so it waits for the next change.
        this.#link.messages.failure(error);
        this.#release();
      }
      // Answers queue behind diagnostics, so no more are made until these are on their way.
      await this.#publisher.sent();
      if (this.#isAwake) await letMessagesThrough();
    }
    this.#isRunning = false;
  }

  /** Whether there is more to do at once. */
  #slice(): boolean {
    const hasAnswered = this.#answerEdits();
    const shouldPause = startSlice();
    const all = [...this.#checks.values()];
    const hasMore =
      hasAnswered ||
      all.some((checks) => checks.checkOpenFiles(shouldPause)) ||
      all.some((checks) => checks.checkRest(shouldPause));
    for (const served of this.#checks.keys()) this.#publisher.touch(served, served.findings.takeTouchedFiles());
    if (this.isBusy) this.#progress.working(() => this.#count());
    if (this.#publisher.publishSome() || hasMore) return true;
    if (this.isBusy) return false;
    this.#progress.finished();
    this.#publisher.finishRound();
    this.#release();
    for (const served of this.#changed) {
      this.#changed.delete(served);
      for (const listener of this.#listeners) listener(served);
    }
    return all.some((checks) => checks.index(shouldPause));
  }

  #answerEdits(): boolean {
    let hasAnswered = false;
    for (const home of this.#edited) {
      const { served, file } = home;
      const checks = served.documents.has(file) ? this.#checks.get(served) : undefined;
      if (checks?.mustWait(file)) continue;
      this.#edited.delete(home);
      if (!checks) continue;
      served.findings.in(file);
      this.#publisher.answer(served, file);
      hasAnswered = true;
    }
    return hasAnswered;
  }

  #count(): { done: number; total: number } {
    const counts = [...this.#checks.values()].map(({ progress }) => progress);
    return {
      done: counts.reduce((sum, { done }) => sum + done, 0),
      total: counts.reduce((sum, { total }) => sum + total, 0),
    };
  }

  #release(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
