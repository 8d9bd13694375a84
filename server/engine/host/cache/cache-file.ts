/** A file in the user's cache folder. Nothing here throws: a cache that fails is one that is empty. */
import { hash } from 'node:crypto';
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILD_ID } from '../../base/build-id.ts';
import { findRoot } from '../root.ts';
import { type Environment, userCacheFolder } from '../user-folders.ts';

/** The version of the format: the SHA-256 of the key and the body, then the body. It is in each file's name. */
const VERSION = 1;
const CHECKSUM_BYTES = 32;
const MOST_FILES = 200;
const MOST_BYTES = 128 * 1024 * 1024;
const OUR_NAME = /^v\d+-[\da-f]{32}\b/;

export const isCacheOff = (env: Environment): boolean => env.TRISMIND_CACHE === 'off';

export class CacheFile {
  readonly #folder: string;
  readonly path: string;
  readonly #key: string;

  /** `key` is all that the content is only good for. This build of ours and of Node is added to it. */
  constructor(key: readonly string[], env: Environment) {
    this.#key = hash('sha256', JSON.stringify([BUILD_ID, process.version, process.platform, process.arch, key]));
    this.#folder = userCacheFolder(env);
    this.path = join(this.#folder, `v${VERSION}-${this.#key.slice(0, 32)}`);
  }

  read(): Buffer | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
      const stats = fstatSync(descriptor);
      const isOurs = stats.isFile() && stats.size <= MOST_BYTES && stats.uid === (process.getuid?.() ?? stats.uid);
      if (!isOurs) return undefined;
      const bytes = readFileSync(descriptor);
      const body = bytes.subarray(CHECKSUM_BYTES);
      return this.#checksumOf(body).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? body : undefined;
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** A run beside this one sees the old file or the new. Either is right, because each says what it holds for. */
  write(body: Buffer): void {
    if (body.length > MOST_BYTES / 2) return;
    const draft = `${this.path}.${process.pid}.${Math.random().toString(36).slice(2)}`;
    try {
      if (isInProject(this.#folder)) return;
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, Buffer.concat([this.#checksumOf(body), body]), { mode: 0o600, flag: 'wx' });
      renameSync(draft, this.path);
      this.#evictOldest();
    } catch {
      remove(draft);
    }
  }

  #checksumOf(body: Buffer): Buffer {
    return hash('sha256', this.#key + hash('sha256', body), 'buffer');
  }

  #evictOldest(): void {
    const files = readdirSync(this.#folder)
      .filter((name) => OUR_NAME.test(name))
      .map((name) => ({ name, stats: lstatSync(join(this.#folder, name), { throwIfNoEntry: false }) }))
      .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
    let bytes = 0;
    for (const [newer, { name, stats }] of files.entries()) {
      bytes += stats?.size ?? 0;
      if (newer >= MOST_FILES || bytes > MOST_BYTES) remove(join(this.#folder, name));
    }
  }
}

function isInProject(folder: string): boolean {
  if (!existsSync(folder) && dirname(folder) !== folder) return isInProject(dirname(folder));
  return findRoot(realpathSync.native(folder)) !== undefined;
}

function remove(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Another run was quicker, or it was never written.
  }
}
