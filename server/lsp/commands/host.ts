import { type CancellationToken, WorkDoneProgressReporter } from 'vscode-languageserver';
import { type Host, t } from '../../engine/api/base.ts';
import type { Session } from '../session.ts';

/** A command that ends sooner shows no progress, unless the client gave a token for it. */
const QUIET_MS = 400;
const REPORT_EVERY_MS = 100;

/** Runs a command with the editor's progress bar, its cancel button and its browser. */
export async function withHost<Result>(
  session: Session,
  title: string,
  token: CancellationToken,
  given: WorkDoneProgressReporter,
  run: (host: Host & { signal: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const subscription = token.onCancellationRequested(abort);
  session.lifetime.signal.addEventListener('abort', abort);

  let reporter: Promise<WorkDoneProgressReporter | undefined> | undefined;
  const createReporter = async (): Promise<WorkDoneProgressReporter | undefined> => {
    const created = await session.connection.window.createWorkDoneProgress().catch(() => undefined);
    created?.token.onCancellationRequested(abort);
    created?.begin(title, 0, undefined, true);
    return created;
  };
  if (!WorkDoneProgressReporter.isNullInstance(given)) {
    given.begin(title, 0);
    reporter = Promise.resolve(given);
  }
  const timer = setTimeout(() => void (reporter ??= createReporter()), QUIET_MS);
  let nextReport = 0;

  try {
    return await run({
      signal: controller.signal,
      showLink: (url) => void showLink(session, url),
      onProgress(step, done, total) {
        if (!reporter || performance.now() < nextReport) return;
        nextReport = performance.now() + REPORT_EVERY_MS;
        void reporter.then((shown) => shown?.report((100 * done) / (total || 1), step));
      },
    });
  } finally {
    clearTimeout(timer);
    subscription.dispose();
    session.lifetime.signal.removeEventListener('abort', abort);
    void reporter?.then((shown) => shown?.done());
  }
}

async function showLink({ connection, client, messages }: Session, uri: string): Promise<void> {
  const shown = client.capabilities.window?.showDocument?.support
    ? await connection.window.showDocument({ uri, external: true }).catch(() => undefined)
    : undefined;
  if (!shown?.success) messages.show('info', t(`Open this link to go on: ${uri}`, `请打开此链接以继续：${uri}`));
}
