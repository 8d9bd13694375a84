import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { errorCode, errorMessage, Refusal } from '../../base/refusal.ts';
import { type Environment, userStateFolder } from '../user-folders.ts';
import { removePath } from '../transaction/remove.ts';

const VERSION = 1;

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/** One small file for each key, so that two processes busy with different servers never meet. */
export function statePath(kind: 'connection' | 'login', key: unknown, env: Environment): string {
  return join(userStateFolder(env), 'mcp', `${kind}-${hashOf(key).slice(0, 32)}.json`);
}

/** A file that is absent, damaged or of another version holds nothing for us. */
export function readState(path: string): Record<string, unknown> | undefined {
  const data = readJson(path);
  return data?.version === VERSION ? data : undefined;
}

export function isFromNewerVersion(path: string): boolean {
  const version = readJson(path)?.version;
  return typeof version === 'number' && version > VERSION;
}

export function assertStateWritable(path: string): void {
  if (isFromNewerVersion(path)) {
    throw new Refusal(
      'state-version',
      t(
        `${path} was written by a newer trismind-lsp. Upgrade, or delete that file.`,
        `${path} 由更新版本的 trismind-lsp 写入。请升级，或删除该文件。`,
      ),
    );
  }
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw stateUnwritable(path, error);
  }
}

/** Replaces the file whole: a reader sees the old state or the new one. */
export function writeState(path: string, data: object): void {
  assertStateWritable(path);
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    const text = `${JSON.stringify({ version: VERSION, ...data }, null, 2)}\n`;
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    replace(draft, path);
  } catch (error) {
    removePath(draft);
    throw stateUnwritable(path, error);
  }
}

export function removeState(path: string): void {
  if (readState(path)) removePath(path);
}

export function stateUnwritable(path: string, error: unknown): Refusal {
  const cause = errorCode(error) ?? errorMessage(error);
  return new Refusal(
    'state-unwritable',
    t(
      `Cannot write ${path} (${cause}). Set XDG_STATE_HOME to a folder that you can write to.`,
      `无法写入 ${path}（${cause}）。请把 XDG_STATE_HOME 设为可写的目录。`,
    ),
  );
}

/** Windows refuses for as long as another process is reading the file. */
function replace(draft: string, path: string): void {
  for (let triesLeft = process.platform === 'win32' ? 20 : 0; ; triesLeft--) {
    try {
      return renameSync(draft, path);
    } catch (error) {
      if (triesLeft === 0 || !['EPERM', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
}

function readJson(path: string): Record<string, unknown> | undefined {
  try {
    const data: unknown = JSON.parse(readFileSync(path, 'utf8'));
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}
