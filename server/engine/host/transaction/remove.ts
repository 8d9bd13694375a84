import { isUtf8 } from 'node:buffer';
import { chmodSync, lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { errorCode } from '../../base/refusal.ts';

/**
 * Removes a file, a link or a whole folder, if it is there. Use it in place of `rmSync`, which on Windows with
 * Node 23 to 24.13.0 silently does nothing under a path that is not ASCII (nodejs/node#61067).
 */
export function removePath(path: string | Buffer): void {
  try {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return unlinkSync(path);
    for (const name of readdirSync(path, 'buffer')) removePath(childOf(path, name));
    // Windows does not remove a folder that has the read-only attribute.
    if (process.platform === 'win32' && (stats.mode & 0o222) === 0) chmodSync(path, 0o666);
    rmdirSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

/** A name that is not UTF-8 can only be given as bytes. */
function childOf(folder: string | Buffer, name: Buffer): string | Buffer {
  if (typeof folder === 'string' && isUtf8(name)) return join(folder, name.toString());
  return Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]);
}
