import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { errorMessage, Refusal } from '../../base/refusal.ts';
import { LEADS_ITS_GROUP, superviseTree } from '../mcp/stdio/process-tree.ts';
import { REPORT_MARK, RUNNER } from './runner.ts';

export type ImportOutcome =
  | { readonly kind: 'imported' }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'raised' | 'exited'; readonly error: string; readonly line: number | undefined }
  | { readonly kind: 'died'; readonly status: string; readonly stderr: string };

/** Room for the longest report, whose every character may be escaped. */
const KEPT_OUTPUT = 256 * 1024;
const LAST_OUTPUT_MS = 200;

/** Drains a stream, keeping its end. */
function tailOf(stream: Readable): () => string {
  let tail = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    tail = (tail + chunk).slice(-KEPT_OUTPUT);
  });
  return () => tail;
}

function outcomeIn(stdout: string): ImportOutcome | undefined {
  const mark = stdout.lastIndexOf(REPORT_MARK);
  if (mark < 0) return undefined;
  let report: unknown;
  try {
    report = JSON.parse(stdout.slice(mark + REPORT_MARK.length));
  } catch {
    // The rest of the line is still on its way.
    return undefined;
  }
  const error = valueAt(report, ['error']);
  const line = valueAt(report, ['line']);
  if (typeof error !== 'string') return { kind: 'imported' };
  const kind = valueAt(report, ['exited']) ? 'exited' : 'raised';
  return { kind, error, line: typeof line === 'number' && line > 0 ? line : undefined };
}

/** Imports one Tool in a process of its own. When this settles, that process and all it started are gone. */
export async function runImport(
  root: string,
  python: string,
  id: string,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<ImportOutcome> {
  const child = spawn(python, ['-B', '-c', RUNNER, root, join(root, 'tools', 'local', id)], {
    cwd: root,
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: '1', PYTHONIOENCODING: 'utf-8' },
    detached: LEADS_ITS_GROUP,
    windowsHide: true,
  });
  if (child.pid === undefined) {
    const reason = errorMessage((await once(child, 'error'))[0]);
    throw new Refusal(
      'python-not-found',
      t(`Cannot start Python at "${python}": ${reason}.`, `无法启动 Python "${python}"：${reason}。`),
    );
  }
  const endTree = superviseTree(child, child.pid);
  child.stdin.on('error', () => undefined);
  const stdout = tailOf(child.stdout);
  const stderr = tailOf(child.stderr);
  const closed = new Promise((resolve) => child.once('close', resolve));
  const settled = new AbortController();
  try {
    return await new Promise<ImportOutcome>((resolve, reject) => {
      child.stdout.on('data', () => {
        const outcome = outcomeIn(stdout());
        if (outcome) resolve(outcome);
      });
      child.once('exit', (code, killedBy) => {
        // Something that the Tool started may hold the pipes open.
        void Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]).then(() =>
          resolve({ kind: 'died', status: killedBy ?? String(code), stderr: stderr() }),
        );
      });
      const timer = setTimeout(() => resolve({ kind: 'timed-out' }), timeoutMs);
      settled.signal.addEventListener('abort', () => clearTimeout(timer));
      signal.addEventListener('abort', () => reject(signal.reason), { signal: settled.signal });
    });
  } finally {
    settled.abort();
    await endTree();
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
}
