import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { hasUndecodableName, isAbsolutePath, joinPath, withSlashes } from '../../base/paths.ts';
import type { FileCreation } from '../../base/change.ts';
import { errorCode } from '../../base/refusal.ts';
import { decodeText } from '../../syntax/encoding.ts';
import { sizeLimitOf } from '../../db/disk.ts';
import {
  type Disk,
  EMPTY_LISTING,
  type Entry,
  FILE,
  type FileContent,
  type FileStamp,
  FOLDER,
  type Listing,
  MISSING,
  type ReadFailure,
} from '../../db/disk.ts';
import { ReadAhead } from './read-ahead.ts';

// Nearly every file fits, which saves a stat call and an allocation each.
const smallFileBuffer = Buffer.allocUnsafe(64 * 1024);
// A file that was swapped for a pipe since it was listed must not block the process.
const READ_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

export class SystemDisk implements Disk {
  readonly realRoot: string;
  #ahead: ReadAhead | undefined;

  constructor(root: string) {
    this.realRoot = realPathOf(root) ?? withSlashes(root);
  }

  absolute(path: string): string {
    return isAbsolutePath(path) ? path : joinPath(this.realRoot, path);
  }

  readAhead(folders: readonly string[], trees: ReadonlySet<string>): void {
    this.#ahead ??= new ReadAhead(this.realRoot, folders, trees);
  }

  takeTree(folder: string): string | undefined {
    return this.#ahead?.takeTree(folder);
  }

  list(folder: string): Listing {
    const early = this.#ahead?.takeListing(folder);
    if (early) return early;
    const absolute = this.absolute(folder);
    try {
      const entries = new Map<string, Entry>();
      for (const found of readdirSync(absolute, { withFileTypes: true })) {
        entries.set(found.name, found.isSymbolicLink() ? follow(joinPath(absolute, found.name)) : entryOf(found));
      }
      return { entries };
    } catch (error) {
      if (isGone(error) && hasUndecodableName(folder)) return { ...EMPTY_LISTING, failure: 'EILSEQ' };
      return isGone(error) ? EMPTY_LISTING : { ...EMPTY_LISTING, failure: errorCode(error) ?? 'EIO' };
    }
  }

  entryAt(path: string): Entry | undefined {
    const entry = follow(path);
    return entry.kind === 'broken' ? undefined : entry;
  }

  stamp(path: string): FileStamp | undefined {
    try {
      const { size, mtimeMs } = statSync(this.absolute(path));
      return { size, modified: mtimeMs };
    } catch {
      return undefined;
    }
  }

  exact(path: string, mostBytes: number): FileCreation | ReadFailure {
    const file = this.absolute(path);
    try {
      const stats = lstatSync(file);
      const mode = stats.mode & 0o7777;
      if (stats.isSymbolicLink()) return { path, kind: 'link', content: readlinkSync(file) };
      if (stats.isDirectory()) return { path, kind: 'folder', content: '', mode };
      if (!stats.isFile()) return { status: 'unreadable', cause: 'special' };
      return stats.size > mostBytes ? { status: 'too-large' } : { path, content: readFileSync(file), mode };
    } catch (error) {
      return failureOf(path, error);
    }
  }

  read(path: string): FileContent {
    const early = this.#ahead?.takeFile(path);
    if (early) return early;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.absolute(path), READ_FLAGS);
      const bytes = readAll(descriptor, path);
      if (!bytes) return { status: 'too-large' };
      const text = decodeText(bytes);
      return text === undefined ? { status: 'undecodable' } : { status: 'text', text };
    } catch (error) {
      return failureOf(path, error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

function failureOf(path: string, error: unknown): ReadFailure {
  if (isGone(error) && hasUndecodableName(path)) return { status: 'unreadable', cause: 'EILSEQ' };
  return isGone(error) ? MISSING : { status: 'unreadable', cause: errorCode(error) ?? 'EIO' };
}

function readAll(descriptor: number, path: string): Buffer | undefined {
  let length = readSync(descriptor, smallFileBuffer, 0, smallFileBuffer.length, 0);
  if (length < smallFileBuffer.length) return smallFileBuffer.subarray(0, length);
  const { size } = fstatSync(descriptor);
  if (size > sizeLimitOf(path)) return undefined;
  const bytes = Buffer.allocUnsafe(size);
  length = 0;
  for (let count = 1; count > 0 && length < size; length += count) {
    count = readSync(descriptor, bytes, length, size - length, length);
  }
  return bytes.subarray(0, length);
}

function entryOf(found: Dirent | Stats): Entry {
  return found.isFile() ? FILE : found.isDirectory() ? FOLDER : { kind: 'special' };
}

function follow(path: string): Entry {
  try {
    return { kind: entryOf(statSync(path)).kind, link: realPathOf(path) };
  } catch {
    return { kind: 'broken' };
  }
}

function realPathOf(path: string): string | undefined {
  try {
    return withSlashes(realpathSync.native(path));
  } catch {
    return undefined;
  }
}

function isGone(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
