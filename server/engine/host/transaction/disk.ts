import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { isAbsolute } from 'node:path';
import { errorCode } from '../../base/refusal.ts';
import { removePath } from './remove.ts';

export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface FileOptions {
  /** The file whose mode and owner the new one takes. */
  readonly like?: fs.Stats;
  /** Or only this mode, whatever the umask. */
  readonly mode?: number;
  /** Wait until the bytes are on the medium. */
  readonly flush?: boolean;
  /** Or only begin that flush, and leave it here for the caller to wait for: a disk does many in the time of one. */
  readonly flushing?: Flush[];
}

/** It never rejects, but gives its failure. */
export type Flush = Promise<Error | undefined>;

/** Every file operation of a write, so that a test can fail each. Paths are absolute. */
export interface Disk {
  /** Does not follow a link. Undefined when nothing is there. */
  stat(path: string): fs.Stats | undefined;
  list(folder: string): { name: string; kind: EntryKind }[];
  read(file: string): Buffer;
  readLink(link: string): string;
  hash(file: string): string;
  mayWrite(path: string): boolean;
  /** Fails if anything, even a dangling link, is there. */
  create(file: string, content: string | Uint8Array, options?: FileOptions): void;
  hardLink(file: string, name: string): void;
  link(target: string, name: string): void;
  setMode(path: string, mode: number): void;
  rename(from: string, to: string): void;
  /** Makes its parents too, and returns the outermost folder that it made. */
  makeFolder(folder: string): string | undefined;
  removeEmptyFolder(folder: string): void;
  /** Removes a file, a link or a whole folder, if it is there. */
  remove(path: string): void;
  flushFolder(folder: string): void;
}

export function kindOf(entry: fs.Stats | fs.Dirent): EntryKind {
  if (entry.isSymbolicLink()) return 'link';
  if (entry.isDirectory()) return 'folder';
  return entry.isFile() ? 'file' : 'other';
}

function withFile<Result>(path: string, flags: string, mode: number, use: (fd: number) => Result): Result {
  const fd = fs.openSync(path, flags, mode);
  try {
    return use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** What some file systems, and some users, simply cannot do. */
const isUnsupported = (error: unknown): boolean =>
  ['EPERM', 'EACCES', 'EINVAL', 'ENOTSUP', 'ENOSYS', 'EBADF'].includes(errorCode(error) ?? '');

function whereSupported(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!isUnsupported(error)) throw error;
  }
}

function flushAndClose(fd: number): Flush {
  return new Promise((resolve) =>
    fs.fsync(fd, (failed) =>
      fs.close(fd, (notClosed) => resolve(failed && !isUnsupported(failed) ? failed : (notClosed ?? undefined))),
    ),
  );
}

const isFolder = (path: string): boolean => fs.existsSync(path) && fs.statSync(path).isDirectory();

const chunk = Buffer.allocUnsafe(64 * 1024);

const nodeDisk: Disk = {
  stat(path) {
    try {
      return fs.lstatSync(path, { throwIfNoEntry: false });
    } catch (error) {
      if (errorCode(error) === 'ENOTDIR') return undefined;
      throw error;
    }
  },
  list: (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
  read: (file) => fs.readFileSync(file),
  readLink: (link) => fs.readlinkSync(link),
  hash: (file) =>
    withFile(file, 'r', 0, (fd) => {
      const hash = createHash('sha256');
      for (let size = fs.readSync(fd, chunk); size > 0; size = fs.readSync(fd, chunk)) {
        hash.update(chunk.subarray(0, size));
      }
      return hash.digest('hex');
    }),
  mayWrite(path) {
    const stats = fs.statSync(path);
    // On Windows the attribute marks a customised folder, and protects nothing.
    if (process.platform === 'win32' && stats.isDirectory()) return true;
    // The mode counts too, as `access` lets root write anything.
    if ((stats.mode & 0o222) === 0) return false;
    try {
      fs.accessSync(path, fs.constants.W_OK);
      return true;
    } catch {
      return false;
    }
  },
  create(file, content, { like, mode = like?.mode, flush, flushing } = {}) {
    const fd = fs.openSync(file, 'wx', mode === undefined ? 0o666 : 0o600);
    try {
      fs.writeFileSync(fd, content);
      if (like) whereSupported(() => fs.fchownSync(fd, process.getuid?.() === 0 ? like.uid : -1, like.gid));
      if (mode !== undefined) whereSupported(() => fs.fchmodSync(fd, mode & 0o7777));
      if (flush && flushing) return void flushing.push(flushAndClose(fd));
      if (flush) whereSupported(() => fs.fsyncSync(fd));
    } catch (error) {
      fs.closeSync(fd);
      throw error;
    }
    fs.closeSync(fd);
  },
  hardLink: (file, name) => fs.linkSync(file, name),
  // Only Windows reads the type. A junction needs no privilege there, and its target is always absolute.
  link: (target, name) => fs.symlinkSync(target, name, isAbsolute(target) && isFolder(target) ? 'junction' : undefined),
  setMode: (path, mode) => whereSupported(() => fs.chmodSync(path, mode)),
  rename: (from, to) => fs.renameSync(from, to),
  makeFolder: (folder) => fs.mkdirSync(folder, { recursive: true }),
  removeEmptyFolder: (folder) => fs.rmdirSync(folder),
  remove: removePath,
  flushFolder(folder) {
    if (process.platform !== 'win32') whereSupported(() => withFile(folder, 'r', 0, fs.fsyncSync));
  },
};

/** A disk whose every operation goes through `around`. */
export function intercept(
  disk: Disk,
  around: (run: () => unknown, name: keyof Disk, args: readonly unknown[]) => unknown,
): Disk {
  const operations = Object.entries(disk) as [keyof Disk, (...args: unknown[]) => unknown][];
  const wrapped = operations.map(([name, run]) => [
    name,
    (...args: unknown[]) => around(() => run(...args), name, args),
  ]);
  return Object.fromEntries(wrapped) as Disk;
}

const RETRY_DELAYS_MS = [10, 20, 50, 100, 200, 400, 800, 1400];

function block(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** On Windows, virus scanners and indexers hold a file for a moment after each change. */
export function retryingWhileBusy(disk: Disk, wait = block): Disk {
  return intercept(disk, (run, name) => {
    // A hard link that fails has a fallback, which is quicker than waiting.
    for (const delay of name === 'hardLink' ? [] : RETRY_DELAYS_MS) {
      try {
        return run();
      } catch (error) {
        if (errorCode(error) !== 'EPERM' && errorCode(error) !== 'EBUSY') throw error;
        wait(delay);
      }
    }
    return run();
  });
}

export const systemDisk: Disk = process.platform === 'win32' ? retryingWhileBusy(nodeDisk) : nodeDisk;
