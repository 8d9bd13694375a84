import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const GIT_WAIT_MS = 2_000;

/** What git has checked out around a project, read from its files: no program is started. */
export interface Checkout {
  /** The commit. Undefined outside a repository, and before its first commit. */
  readonly head?: string;
  /** Whether git is at work. It always is while it runs a hook. */
  readonly busy: boolean;
}

export function checkoutOf(root: string): Checkout {
  const folder = gitFolderOf(resolve(root));
  return folder ? { head: headOf(folder), busy: existsSync(join(folder, 'index.lock')) } : { busy: false };
}

/** Whether another commit is checked out by now. Git moves `HEAD` last, so one that has set to work is waited for. */
export async function hasMoved(root: string, from: Checkout): Promise<boolean> {
  const deadline = performance.now() + GIT_WAIT_MS;
  let now = checkoutOf(root);
  for (let wasBusy = now.busy && !from.busy; wasBusy && performance.now() < deadline; now = checkoutOf(root)) {
    wasBusy = now.busy;
    await sleep(20);
  }
  return now.head !== from.head;
}

function textOf(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8').trim() : undefined;
  } catch {
    return undefined;
  }
}

function gitFolderOf(folder: string): string | undefined {
  const entry = join(folder, '.git');
  if (!existsSync(entry)) return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder));
  // In a worktree or a submodule, `.git` is a file that names the folder.
  return resolve(folder, /^gitdir: (.+)/.exec(textOf(entry) ?? '')?.[1] ?? '.git');
}

function headOf(folder: string): string | undefined {
  const head = textOf(join(folder, 'HEAD'));
  const shared = resolve(folder, textOf(join(folder, 'commondir')) ?? '');
  const ref = /^ref: (.+)/.exec(head ?? '')?.[1];
  const packed = (): string | undefined =>
    textOf(join(shared, 'packed-refs'))
      ?.split('\n')
      .find((line) => line.endsWith(` ${ref}`));
  return /^[0-9a-f]{40,64}/.exec((ref ? (textOf(join(shared, ref)) ?? packed()) : head) ?? '')?.[0];
}
