import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../../base/data.ts';

const AFTER_END_OF_INPUT_MS = 500;
const AFTER_SIGTERM_MS = 1000;
const AFTER_SIGKILL_MS = 500;

interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Outside Windows a server leads a process group of its own, which its wrappers and their children share. */
export const LEADS_ITS_GROUP = process.platform !== 'win32';

/**
 * Takes charge of a server and all that it starts. Returns the function that ends them, as the specification asks:
 * end of input, then SIGTERM, then SIGKILL.
 */
export function superviseTree(child: ChildProcess, pid: number): () => Promise<void> {
  const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
  if (!LEADS_ITS_GROUP) {
    // taskkill finds a tree only through its living root, so the root gets no chance to leave first.
    const taskkill = join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    return async () => {
      if (!hasExited()) await outputOf(taskkill, ['/PID', String(pid), '/T', '/F']);
    };
  }

  const watchdog = startWatchdog(pid);
  return async () => {
    // Children that left the group can be found only while their parents live.
    const groups = groupsUnder(pid, await runningProcesses());
    child.stdin?.end();
    await until(hasExited, AFTER_END_OF_INPUT_MS);
    const allGone = async (): Promise<boolean> => !(await anyRunning(groups));
    for (const group of groups) signalGroup(group, 'SIGTERM');
    if (!(await until(allGone, AFTER_SIGTERM_MS))) {
      for (const group of groups) signalGroup(group, 'SIGKILL');
      await until(allGone, AFTER_SIGKILL_MS);
    }
    await watchdog.dismiss();
  };
}

/** Kills the group if its input ends without a word, which is what happens when we die, even by SIGKILL. */
function startWatchdog(group: number): { dismiss(): Promise<void> } {
  const script = 'read -r word || kill -s KILL -- "-$1"';
  const shell = spawn('/bin/sh', ['-c', script, 'trismind-lsp-watchdog', String(group)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    env: {},
  });
  const gone = new Promise<void>((resolve) => shell.once('close', () => resolve()).once('error', () => resolve()));
  shell.stdin.on('error', () => undefined);
  return {
    dismiss: () => {
      shell.stdin.end('done\n');
      return gone;
    },
  };
}

function groupsUnder(leader: number, processes: readonly ProcessEntry[]): Set<number> {
  const children = groupBy(processes, (entry) => entry.parent);
  const tree = new Set(processes.filter((entry) => entry.group === leader));
  for (const member of tree) for (const child of children.get(member.pid) ?? []) tree.add(child);
  return new Set([leader, ...Array.from(tree, (member) => member.group)]);
}

async function anyRunning(groups: ReadonlySet<number>): Promise<boolean> {
  if (![...groups].some((group) => signalGroup(group, 0))) return false;
  // In a container that reaps no orphans, a dead process keeps its group in being.
  const processes = await runningProcesses();
  return processes.length === 0 || processes.some((entry) => groups.has(entry.group));
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return group > 1 && process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Empty when the system will not say. Slim Linux images have no `ps`. */
async function runningProcesses(): Promise<ProcessEntry[]> {
  const rows =
    process.platform === 'linux'
      ? rowsFromProc()
      : (await outputOf('/bin/ps', ['-A', '-o', 'pid=', '-o', 'state=', '-o', 'ppid=', '-o', 'pgid='])).split('\n');
  return rows.flatMap((row) => {
    const [pid, state, parent, group] = row.trim().split(/\s+/, 4);
    return group && !state?.startsWith('Z') ? [{ pid: Number(pid), parent: Number(parent), group: Number(group) }] : [];
  });
}

function rowsFromProc(): string[] {
  const rowOf = (pid: string): string => {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return pid + stat.slice(stat.lastIndexOf(')') + 1);
  };
  const pids = orElse(() => readdirSync('/proc'), []).filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => orElse(() => rowOf(pid), ''));
}

function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function outputOf(program: string, args: string[]): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, args, { windowsHide: true, timeout: 5000 }, (_error, output) => resolve(output));
  });
}

async function until(holds: () => boolean | Promise<boolean>, milliseconds: number): Promise<boolean> {
  const end = performance.now() + milliseconds;
  while (!(await holds())) {
    if (performance.now() >= end) return false;
    await sleep(20);
  }
  return true;
}
