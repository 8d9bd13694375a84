import type { Connection, WorkDoneProgressReporter } from 'vscode-languageserver';
import { t } from '../../engine/api/base.ts';

const REPORT_EVERY_MS = 100;
/** Checks that follow an edit are not worth a progress bar unless they turn out to be long. */
const LONG_MS = 500;

export class IndexingProgress {
  readonly #connection: Connection;
  #reporter: Promise<WorkDoneProgressReporter | undefined> | undefined;
  #nextReport: number | undefined = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  working(count: () => { done: number; total: number }): void {
    const now = performance.now();
    this.#nextReport ??= now + LONG_MS;
    if (now < this.#nextReport) return;
    this.#nextReport = now + REPORT_EVERY_MS;
    const { done, total } = count();
    this.#reporter ??= this.#begin();
    void this.#reporter.then((reporter) =>
      reporter?.report((100 * done) / (total || 1), total ? `${done}/${total}` : ''),
    );
  }

  finished(): void {
    void this.#reporter?.then((reporter) => reporter?.done());
    if (this.#nextReport !== 0) this.#nextReport = undefined;
    this.#reporter = undefined;
  }

  async #begin(): Promise<WorkDoneProgressReporter | undefined> {
    const reporter = await this.#connection.window.createWorkDoneProgress().catch(() => undefined);
    reporter?.begin(t('Indexing the TrisMind project', '正在索引 TrisMind 项目'), 0);
    return reporter;
  }
}
