// Runs tasks beside the language server's thread, on projects that it opens afresh.
import { parentPort } from 'node:worker_threads';
import {
  claimProcess,
  errorMessage,
  type Host,
  pathsOf,
  Refusal,
  setFront,
  setLanguage,
  UsageError,
} from '../../engine/api/base.ts';
import { openProject, type Resource } from '../../engine/api/index.ts';
import { FilesInTheWay } from '../../engine/api/operations.ts';
import type { FromWorker, Job, ToWorker } from './messages.ts';
import { type TaskContext, TASKS } from './tasks.ts';

const REPORT_EVERY_MS = 50;
/** To follow a larger change through its memo graph would hold up the server's thread. */
const MOST_TRACED_PATHS = 200;

async function run({ port, root, unsaved, bystanders, task, args }: Job): Promise<unknown> {
  const controller = new AbortController();
  let answer: ((message: Exclude<ToWorker, 'cancel'>) => void) | undefined;
  port.on('message', (message: ToWorker) => (message === 'cancel' ? controller.abort() : answer?.(message)));
  const ask = (question: FromWorker): Promise<readonly Resource[] | undefined> =>
    new Promise((resolve, reject) => {
      answer = (message) => ('isRefused' in message ? reject(new Error('refused')) : resolve(message.reached));
      port.postMessage(question);
    });
  let nextReport = 0;
  const host: Host = {
    signal: controller.signal,
    onProgress(...progress) {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY_MS;
      port.postMessage({ progress } satisfies FromWorker);
    },
  };
  const project = openProject(root, { bystanders });
  for (const [file, text] of unsaved) project.store.setUnsaved(file, text);
  const context: TaskContext = {
    project,
    host,
    async guard(paths) {
      await ask({ paths });
    },
    reachOf: async (change) => (pathsOf(change).length > MOST_TRACED_PATHS ? undefined : ask({ change })),
  };
  return (TASKS[task] as (context: TaskContext, ...args: readonly unknown[]) => unknown)(context, ...args);
}

/** An error loses its class on the way. */
function failureOf(error: unknown): FromWorker {
  if (error instanceof Refusal) {
    const files = error instanceof FilesInTheWay ? error.files : undefined;
    return { refusal: { code: error.code, message: error.message, isUsage: error instanceof UsageError, files } };
  }
  return { error: Object.assign(new Error(errorMessage(error)), { stack: (error as Error | undefined)?.stack }) };
}

claimProcess();
parentPort?.on('message', (job: Job) => {
  setLanguage(job.language);
  setFront(job.front);
  void run(job)
    .then((result) => {
      const json = new TextEncoder().encode(JSON.stringify(result ?? null));
      job.port.postMessage({ json } satisfies FromWorker, [json.buffer]);
    })
    .catch((error: unknown) => job.port.postMessage(failureOf(error)));
});
