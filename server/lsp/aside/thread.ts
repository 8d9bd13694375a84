import { MessageChannel, Worker } from 'node:worker_threads';
import { type Change, currentFront, currentLanguage, type Host, Refusal, UsageError } from '../../engine/api/base.ts';
import type { Resource } from '../../engine/api/index.ts';
import { FilesInTheWay } from '../../engine/api/operations.ts';
import { Encoded } from '../encoded.ts';
import type { FromWorker, Job, ToWorker } from './messages.ts';
import type { ArgumentsOf, ResultOfTask, TaskName } from './tasks.ts';

/** Long enough for a preview to be confirmed. Then the worker's memory is given back. */
const IDLE_MS = 30_000;
/** So that a write need not wait behind a drawing. Beyond these, tasks share a thread. */
const MOST_THREADS = 3;

/** What a task asks of the server's thread. What `guard` throws ends the task. */
export interface TaskHooks {
  guard?(paths: readonly string[]): void;
  reachOf?(change: Change): readonly Resource[] | undefined;
}

interface Thread {
  readonly worker: Worker;
  running: number;
  idle?: NodeJS.Timeout;
}

const threads = new Set<Thread>();

function freestThread(): Thread {
  const [freest] = [...threads].sort((a, b) => a.running - b.running);
  if (freest && (freest.running === 0 || threads.size === MOST_THREADS)) return freest;
  // Its output is captured and never read: stdout carries the protocol.
  const worker = new Worker(new URL('./operation-worker.js', import.meta.url), { execArgv: [], stdout: true });
  const thread: Thread = { worker, running: 0 };
  worker
    .on('error', () => threads.delete(thread))
    .setMaxListeners(0)
    .unref();
  threads.add(thread);
  return thread;
}

function stop(thread: Thread): void {
  threads.delete(thread);
  void thread.worker.terminate();
}

export function runOnThread<Name extends TaskName>(
  job: Pick<Job, 'root' | 'unsaved' | 'bystanders'> & { readonly task: Name; readonly args: ArgumentsOf<Name> },
  host: Host,
  hooks: TaskHooks = {},
): Promise<Encoded<ResultOfTask<Name>>> {
  host.signal?.throwIfAborted();
  const thread = freestThread();
  const { worker } = thread;
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage({ ...job, port: port2, language: currentLanguage(), front: currentFront() } satisfies Job, [
    port2,
  ]);
  const tell = (message: ToWorker): void => port.postMessage(message);
  const cancel = (): void => tell('cancel');
  host.signal?.addEventListener('abort', cancel);
  clearTimeout(thread.idle);
  thread.running++;

  let died: (error: Error) => void = () => {};
  return new Promise<Encoded<ResultOfTask<Name>>>((resolve, reject) => {
    worker.on('error', (died = reject));
    let thrownHere: unknown;
    port.on('message', (message: FromWorker) => {
      if ('progress' in message) return host.onProgress?.(...message.progress);
      if ('json' in message) return resolve(new Encoded(message.json));
      if ('error' in message) return reject(thrownHere ?? (host.signal?.aborted ? host.signal.reason : message.error));
      if ('refusal' in message) {
        const { code, message: text, isUsage, files } = message.refusal;
        if (files) return reject(new FilesInTheWay(code, text, files));
        return reject(new (isUsage ? UsageError : Refusal)(code, text));
      }
      try {
        if ('paths' in message) hooks.guard?.(message.paths);
        tell({ reached: 'change' in message ? hooks.reachOf?.(message.change) : undefined });
      } catch (error) {
        thrownHere = error;
        tell({ isRefused: true });
      }
    });
  }).finally(() => {
    port.close();
    worker.off('error', died);
    host.signal?.removeEventListener('abort', cancel);
    if (--thread.running === 0) thread.idle = setTimeout(stop, IDLE_MS, thread).unref();
  });
}
