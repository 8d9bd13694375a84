import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { isOwnProcess } from '../../base/own-process.ts';
import { errorMessage } from '../../base/refusal.ts';
import type { Job, Reply, WorkerData } from './jobs.ts';

export interface Ticket {
  readonly job: Job;
  reply?: Reply;
}

/** Time to answer one job, loading its parser included. Only a parser that hangs or has died comes near it. */
const PATIENCE_MS = 20_000;
/** A text this long is given twice the time, and its worker is replaced: WebAssembly never gives memory back. */
const LONG_TEXT = 1_000_000;
const WAIT_STEP_MS = 250;
const POLL_MS = 10;

// A blocked main thread hears no `error` event, so the worker reports its own failure to load, or its death.
const BOOTSTRAP = `
const { port, signal, script } = require('node:worker_threads').workerData;
const report = (reply) => {
  port.postMessage(reply);
  Atomics.add(signal, 0, 1);
  Atomics.notify(signal, 0);
};
process.on('exit', () => report({ status: 'crashed' }));
import(script).catch((error) => report({ status: 'unavailable', reason: String(error?.message ?? error) }));
`;

interface Connection extends WorkerData {
  readonly worker: Worker;
}

/** Runs jobs in order in one worker, which it starts on demand and replaces after a failure. */
export class ParserThread {
  readonly #script: URL;
  readonly #patienceMs: number;
  /** Sent and not yet answered, oldest first. */
  readonly #waiting = new Set<Ticket>();
  #connection: Connection | undefined;
  /** Time spent waiting on the oldest job. It is counted in steps, so a laptop's sleep is not taken for a hang. */
  #waitedMs = 0;

  constructor(script: URL, patienceMs = PATIENCE_MS) {
    this.#script = script;
    this.#patienceMs = patienceMs;
  }

  submit(job: Job): Ticket {
    const ticket = { job };
    this.#send(ticket);
    return ticket;
  }

  /** Blocks until the ticket is answered. */
  wait(ticket: Ticket): Reply {
    for (;;) {
      const signal = this.#connection?.signal;
      const seen = signal ? Atomics.load(signal, 0) : 0;
      this.collect();
      if (ticket.reply) return ticket.reply;
      if (!signal || signal !== this.#connection?.signal) continue;
      if (Atomics.wait(signal, 0, seen, WAIT_STEP_MS) === 'timed-out') this.#waitedMs += WAIT_STEP_MS;
    }
  }

  async answered(ticket: Ticket): Promise<void> {
    for (this.collect(); !ticket.reply; this.collect()) {
      await sleep(POLL_MS);
      this.#waitedMs += POLL_MS;
    }
  }

  /** Hands out the replies that have arrived, without waiting. */
  collect(): void {
    for (const ticket of this.#waiting) {
      let reply = this.#connection && (receiveMessageOnPort(this.#connection.port)?.message as Reply | undefined);
      const size = ticket.job.text.length / LONG_TEXT;
      if (!reply && this.#waitedMs >= this.#patienceMs * (1 + size)) reply = { status: 'crashed' };
      if (!reply) return;
      ticket.reply = reply;
      this.#waiting.delete(ticket);
      this.#waitedMs = 0;
      if (reply.status !== 'done' || size >= 1) return this.#replaceWorker(reply);
    }
  }

  #replaceWorker(cause: Reply): void {
    this.#connection?.port.close();
    void this.#connection?.worker.terminate();
    this.#connection = undefined;
    const unanswered = [...this.#waiting];
    this.#waiting.clear();
    for (const ticket of unanswered) {
      if (cause.status === 'unavailable') ticket.reply = cause;
      else this.#send(ticket);
    }
  }

  #send(ticket: Ticket): void {
    try {
      this.#connection ??= this.#connect();
    } catch (error) {
      ticket.reply = { status: 'unavailable', reason: errorMessage(error) };
      return;
    }
    this.#waiting.add(ticket);
    this.#connection.port.postMessage(ticket.job);
  }

  #connect(): Connection {
    const { port1, port2 } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const worker = new Worker(BOOTSTRAP, {
      eval: true,
      workerData: { port: port2, signal, script: this.#script.href, isOwnProcess },
      transferList: [port2],
      // Inherited loaders and preloads may need the main thread, which will be blocked.
      execArgv: [],
      env: {},
      // Captured and never read: stdout may be carrying a protocol.
      stdout: true,
      stderr: true,
    });
    // A failure already shows as a reply, or as the lack of one.
    worker.on('error', () => {});
    worker.unref();
    return { worker, port: port1, signal };
  }
}
