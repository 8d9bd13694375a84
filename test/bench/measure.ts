import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const BIN = resolve('dist/trismind-lsp.js');
export const FLOOR = join(import.meta.dirname, 'floor.mjs');
export const REPORT_PEAK = ['--require', join(import.meta.dirname, 'report-peak-memory.cjs')];

// Extra certificates add a tenth of a second to each start of Node.
const { NODE_EXTRA_CA_CERTS: _, NODE_COMPILE_CACHE: __, TRISMIND_CACHE: ___, ...inherited } = process.env;
// Writes are timed with their history, which must not be the user's own.
const state = mkdtempSync(join(tmpdir(), 'trismind-bench-state-'));
process.on('exit', () => rmSync(state, { recursive: true, force: true }));
export const ENV = { ...inherited, TRISMIND_LANG: 'en', XDG_STATE_HOME: state, XDG_CACHE_HOME: join(state, 'cache') };

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const peakMegabytes = (stderr: string) => Number(/peak-kb (\d+)/.exec(stderr)?.[1]) / 1024;

/**
 * Runs Node once, and fails unless it ends as expected: a crash must not count as speed.
 * Our cache is `empty`, so that the run also pays for filling it, or is `kept` from the last run.
 */
export function runNode(args: string[], { exit = 0, memory = true, cache = 'empty' } = {}) {
  if (cache === 'empty') rmSync(ENV.XDG_CACHE_HOME, { recursive: true, force: true });
  const started = performance.now();
  const { status, stderr, stdout } = spawnSync(process.execPath, [...(memory ? REPORT_PEAK : []), ...args], {
    env: ENV,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - started;
  if (status !== exit) throw new Error(`node ${args.join(' ')} exited ${status}: ${stderr}${stdout.slice(0, 500)}`);
  return { ms, mb: peakMegabytes(stderr) };
}

/** Runs the sides in turn, so that a busy moment is shared, and gives the median of each figure of each. */
export async function medians(
  runs: number,
  sides: Record<string, () => unknown>,
): Promise<Record<string, Record<string, number>>> {
  const samples = new Map(Object.keys(sides).map((side) => [side, [] as any[]]));
  for (let run = 0; run < runs; run++) for (const [side, results] of samples) results.push(await sides[side]());
  const middle = (results) =>
    Object.fromEntries(
      Object.keys(results[0]).map((figure) => [figure, median(results.map((result) => result[figure]))]),
    );
  return Object.fromEntries([...samples].map(([side, results]) => [side, middle(results)]));
}

export const time = (ms: number) => (ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 20 ? 1 : 0)} ms`);
export const cost = ({ ms, mb }: Record<string, number>) => `${time(ms)}, ${mb.toFixed(0)} MB`;
export const ratio = (a: number, b: number) => `${(a / b).toFixed(1)}×`;
export const verdict = (target: string, met: boolean) => `${target}: ${met ? 'met' : 'MISSED'}`;

export const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(...cells: string[]) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
