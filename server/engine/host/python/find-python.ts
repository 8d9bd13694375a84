import { onCommandLine } from '../../base/advice.ts';
import { spawnSync } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { isBareName, programsNamed } from './find-program.ts';

const IN_VIRTUAL_ENVIRONMENT = ['.venv/bin/python', '.venv/bin/python3', '.venv/Scripts/python.exe'];
const NAMES = ['python3', 'python', 'py'];
const PROBE_TIMEOUT_MS = 20_000;

/** True also for a dangling link, which `existsSync` misses. */
function isPresent(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A `python` may be version 2, or Windows' advertisement for its store. */
function runsPython3(path: string): boolean {
  const probe = ['-I', '-S', '-B', '-c', 'import sys; sys.exit(sys.version_info < (3,))'];
  // Node starts no batch file, such as a version manager's shim, without a shell.
  if (/\.(?:bat|cmd)$/i.test(path)) return false;
  return spawnSync(path, probe, { stdio: 'ignore', timeout: PROBE_TIMEOUT_MS, windowsHide: true }).status === 0;
}

function firstWorking(candidates: readonly string[], tried: readonly string[]): string {
  const python = candidates.find(runsPython3);
  if (python !== undefined) return python;
  const places = tried.join(', ');
  throw new Refusal(
    'python-not-found',
    t(
      `Found no working Python 3 to import the Tools with (tried ${places}).`,
      `找不到可用于导入 Tool 的 Python 3（已尝试 ${places}）。`,
    ) + onCommandLine(t(' Name one with --python PATH.', '请用 --python PATH 指定。')),
  );
}

/** The absolute path of the given Python, else the project's own, else the system's. Links are kept: a venv needs them. */
export function findPython(root: string, given?: string): string {
  if (given !== undefined) return firstWorking(isBareName(given) ? programsNamed(given) : [resolve(given)], [given]);
  // Another Python would lack the project's packages, so a broken .venv is reported rather than passed over.
  const own = IN_VIRTUAL_ENVIRONMENT.filter((path) => isPresent(resolve(root, path)));
  if (own.length > 0) {
    return firstWorking(
      own.map((path) => resolve(root, path)),
      own,
    );
  }
  return firstWorking(
    NAMES.flatMap((name) => programsNamed(name)),
    ['.venv', ...NAMES],
  );
}
