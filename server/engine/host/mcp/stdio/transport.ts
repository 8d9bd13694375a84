import type { ChildProcess } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { deserializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';
import { t } from '../../../base/language.ts';
import { errorCode, errorMessage, Refusal } from '../../../base/refusal.ts';
import { findProgram, NOT_IN_CURRENT_FOLDER } from '../../python/find-program.ts';
import { redactText } from '../../../secrets/redact.ts';
import type { LocalConnection } from '../connection.ts';
import { MAX_MESSAGE_MIB } from '../../../refactor/mcp/limits.ts';
import { LEADS_ITS_GROUP, superviseTree } from './process-tree.ts';

const KEPT_OUTPUT = 64 * 1024;
const LAST_OUTPUT_MS = 200;

/**
 * The SDK's stdio transport leaves a wrapper's children alive (`npx`, `uvx`, `sh -c`) and does not say how the server
 * ended. This one does both, and passes over lines on stdout that are not messages, such as banners.
 */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the server can no longer answer, if it was not we who closed it. */
  failure: Refusal | undefined;
  stderr = '';
  strayOutput = '';

  readonly #connection: LocalConnection;
  #child: ChildProcess | undefined;
  #endTree: (() => Promise<void>) | undefined;
  #closing: Promise<void> | undefined;
  #unfinishedLine = '';

  constructor(connection: LocalConnection) {
    this.#connection = connection;
  }

  /** By this and `stderr` the SDK knows a stdio transport, on which silence may mean an earlier revision. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async start(): Promise<void> {
    const { command } = this.#connection;
    const child = launch(this.#connection);
    this.#child = child;
    if (child.pid !== undefined) this.#endTree = superviseTree(child, child.pid);
    child.on('error', (error) => this.#fail(startFailure(command, error)));
    child.stdin?.on('error', () => undefined);
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      this.#read(text);
      // A flood must leave the time limit its turn.
      child.stdout?.pause();
      setImmediate(() => child.stdout?.resume());
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_OUTPUT);
    });
    child.once('exit', (code, signal) => {
      // Its last words may still be in the pipes, which a child of its own can hold open for ever.
      const report = (): void => this.#fail(exitFailure(code, signal));
      const timer = setTimeout(report, LAST_OUTPUT_MS).unref();
      child.once('close', () => {
        clearTimeout(timer);
        report();
      });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  /** Resolves when the server and everything that it started are gone. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      await this.#endTree?.();
      for (const stream of this.#child?.stdio ?? []) stream?.destroy();
      this.#child?.unref();
      this.onclose?.();
    })();
    return this.#closing;
  }

  #fail(failure: Refusal): void {
    if (this.#closing) return;
    this.failure = failure;
    this.#readLine(this.#unfinishedLine);
    void this.close();
  }

  #read(text: string): void {
    if (this.#closing) return;
    const pieces = text.split('\n');
    const rest = pieces.pop() ?? '';
    for (const piece of pieces) {
      const line = this.#unfinishedLine + piece;
      this.#unfinishedLine = '';
      this.#readLine(line);
    }
    this.#unfinishedLine += rest;
    if (this.#unfinishedLine.length <= MAX_MESSAGE_MIB * 1024 * 1024) return;
    this.#unfinishedLine = '';
    this.#fail(
      new Refusal(
        'mcp-limit',
        t(`It sent a message of over ${MAX_MESSAGE_MIB} MiB.`, `它发送了一条超过 ${MAX_MESSAGE_MIB} MiB 的消息。`),
      ),
    );
  }

  #readLine(line: string): void {
    const text = line.trim();
    const message = text.includes('"jsonrpc"') ? parseMessage(text) : undefined;
    if (message) this.onmessage?.(message);
    else if (text) this.strayOutput = `${this.strayOutput}${text}\n`;
    if (this.strayOutput.length > 2 * KEPT_OUTPUT) this.strayOutput = this.strayOutput.slice(-KEPT_OUTPUT);
  }
}

function launch({ command, args, env, cwd, searched }: LocalConnection): ChildProcess {
  if (!existsSync(cwd) || !statSync(cwd).isDirectory()) {
    throw new Refusal('mcp-cwd-missing', t(`Its "cwd" is not a folder: ${cwd}`, `它的 "cwd" 不是目录：${cwd}`));
  }
  try {
    // cross-spawn runs `npx.cmd` through cmd.exe, and quotes the arguments for it.
    const program = findProgram(command, env, searched);
    const guard = program === command || /\.exe$/i.test(program) ? {} : NOT_IN_CURRENT_FOLDER;
    return spawn(program, args, { env: { ...guard, ...env }, cwd, detached: LEADS_ITS_GROUP, windowsHide: true });
  } catch (error) {
    throw startFailure(command, error);
  }
}

function parseMessage(text: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(text);
  } catch {
    return undefined;
  }
}

function startFailure(written: string, error: unknown): Refusal {
  // It may be a whole command line, in which any word may be a secret.
  const command = redactText(written.trim()).replace(/\s[^]*/, ' …');
  if (errorCode(error) !== 'ENOENT') {
    const cause = errorCode(error) ?? errorMessage(error);
    return new Refusal(
      'mcp-command-failed',
      t(
        `The command "${command}" cannot be run (${cause}). Check that it is an executable file.`,
        `无法运行命令 "${command}"（${cause}）。请确认它是可执行文件。`,
      ),
    );
  }
  const fix = /\s/.test(command)
    ? t(
        '"command" holds the program alone; its arguments go in "args".',
        '"command" 只写程序本身，参数应写在 "args" 中。',
      )
    : t('Install it, or give its full path.', '请安装它，或写出完整路径。');
  return new Refusal(
    'mcp-command-missing',
    t(`The command "${command}" was not found. ${fix}`, `找不到命令 "${command}"。${fix}`),
  );
}

function exitFailure(code: number | null, signal: NodeJS.Signals | null): Refusal {
  return new Refusal(
    'mcp-exited',
    signal
      ? t(`It was ended by ${signal} before it answered.`, `它在应答之前被 ${signal} 终止。`)
      : t(`It exited with code ${code} before it answered.`, `它在应答之前退出，退出码为 ${code}。`),
  );
}
