import { MessageChannel, Worker } from 'node:worker_threads';
import { type Change, currentFront, currentLanguage, type Host, Refusal, UsageError } from '../../engine/api/base.ts';
import type { Resource } from '../../engine/api/index.ts';
import { FilesInTheWay } from '../../engine/api/operations.ts';
import type { FromWorker, Job, ToWorker } from './messages.ts';

/** Long enough for a preview to be confirmed. Then the worker's memory is given back. */
const IDLE_MS = 30_000;

/** What a write asks of the server's thread. What `guard` throws ends the write. */
export interface WriteHooks {
  guard(paths: readonly string[]): void;
  reachOf(change: Change): readonly Resource[] | undefined;
}

let worker: Worker | undefined;
let running = 0;
let idle: NodeJS.Timeout | undefined;

function started(): Worker {
  if (worker) return worker;
  // Its output is captured and never read: stdout carries the protocol.
  const thread = new Worker(new URL('./operation-worker.js', import.meta.url), { execArgv: [], stdout: true });
  thread
    .on('error', () => worker === thread && (worker = undefined))
    .setMaxListeners(0)
    .unref();
  return (worker = thread);
}

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}

export function runOnThread(
  job: Omit<Job, 'port' | 'language' | 'front'>,
  host: Host,
  hooks?: WriteHooks,
): Promise<unknown> {
  host.signal?.throwIfAborted();
  const thread = started();
  const { port1: port, port2 } = new MessageChannel();
  thread.postMessage({ ...job, port: port2, language: currentLanguage(), front: currentFront() } satisfies Job, [
    port2,
  ]);
  const tell = (message: ToWorker): void => port.postMessage(message);
  const cancel = (): void => tell('cancel');
  host.signal?.addEventListener('abort', cancel);
  clearTimeout(idle);
  running++;

  let died: (error: Error) => void = () => {};
  return new Promise((resolve, reject) => {
    thread.on('error', (died = reject));
    let thrownHere: unknown;
    port.on('message', (message: FromWorker) => {
      if ('progress' in message) return host.onProgress?.(...message.progress);
      if ('json' in message) return resolve(JSON.parse(message.json));
      if ('error' in message) return reject(thrownHere ?? (host.signal?.aborted ? host.signal.reason : message.error));
      if ('refusal' in message) {
        const { code, message: text, isUsage, files } = message.refusal;
        if (files) return reject(new FilesInTheWay(code, text, files));
        return reject(new (isUsage ? UsageError : Refusal)(code, text));
      }
      try {
        if ('paths' in message) hooks?.guard(message.paths);
        tell({ reached: 'change' in message ? hooks?.reachOf(message.change) : undefined });
      } catch (error) {
        thrownHere = error;
        tell({ isRefused: true });
      }
    });
  }).finally(() => {
    port.close();
    thread.off('error', died);
    host.signal?.removeEventListener('abort', cancel);
    if (--running === 0) idle = setTimeout(stop, IDLE_MS).unref();
  });
}
