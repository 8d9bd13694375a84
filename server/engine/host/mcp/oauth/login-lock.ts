import { mkdirSync, readdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '../../../base/language.ts';
import { errorCode, Refusal } from '../../../base/refusal.ts';
import { claimName, isGone, newHolder, parseClaim, retire } from '../../transaction/holder.ts';
import { assertStateWritable, stateUnwritable } from '../state-file.ts';
import { removePath } from '../../transaction/remove.ts';

/**
 * Runs `work` while no other process works on this login. Each contender puts down a claim under a name of its own,
 * and goes ahead only if it then sees no other; so clearing away a dead claim can never remove a live one.
 */
export async function withLoginLock<Result>(
  path: string,
  signal: AbortSignal,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  assertStateWritable(path);
  const folder = `${path}.lock`;
  const self = newHolder();
  const claim = claimName(self);
  try {
    while (!tryClaim(folder, claim)) {
      await sleep(20 + Math.random() * 80);
      if (signal.aborted) throw errorCode(signal.reason) === 'cancelled' ? signal.reason : busy(folder);
    }
    return await work();
  } finally {
    retire(self);
    try {
      removePath(join(folder, claim));
      rmdirSync(folder);
    } catch {
      // Another process has put down its claim.
    }
  }
}

function tryClaim(folder: string, claim: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, claim), '', { mode: 0o600 });
    const others = readdirSync(folder).flatMap((name) => (name !== claim && parseClaim(name)) || []);
    if (others.length === 0) return true;
    for (const name of [claim, ...others.filter(isGone).map(claimName)]) removePath(join(folder, name));
    return false;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return false;
    throw stateUnwritable(folder, error);
  }
}

function busy(folder: string): Refusal {
  return new Refusal(
    'mcp-login-busy',
    t(
      `Another trismind-lsp is still renewing its login. If none is running, delete ${folder}.`,
      `另一个 trismind-lsp 仍在更新它的登录。如果没有其他进程在运行，请删除 ${folder}。`,
    ),
  );
}
