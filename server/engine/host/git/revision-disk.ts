import { isAbsolutePath, joinPath } from '../../base/paths.ts';
import {
  type Disk,
  EMPTY_LISTING,
  type Entry,
  FILE,
  type FileContent,
  FOLDER,
  type Listing,
  MISSING,
  sizeLimitOf,
} from '../../db/disk.ts';
import { decodeText } from '../../syntax/encoding.ts';
import { SystemDisk } from '../disk/system-disk.ts';
import { CommitTree, type Place } from './commit-tree.ts';
import type { Repository } from './repository.ts';

/**
 * A project's folder as one commit has it. What lies outside the repository has no history, and is read as it is today.
 * Where git lacks an object, it throws a `Refusal`: no answer about such a revision could be trusted.
 */
export class RevisionDisk implements Disk {
  readonly realRoot: string;
  /** A cheaper way to a file that is known to be the same elsewhere. */
  standIn: ((path: string) => FileContent | undefined) | undefined;
  readonly #system: SystemDisk;
  readonly #prefix: string;
  readonly #top: string;
  readonly #tree: CommitTree;

  constructor(root: string, repository: Repository, commit: string) {
    this.#system = new SystemDisk(root);
    this.realRoot = this.#system.realRoot;
    this.#prefix = repository.prefix;
    const depth = this.#prefix === '' ? 0 : this.#prefix.split('/').length;
    const names = this.realRoot.split('/');
    this.#top = names.slice(0, names.length - depth).join('/') || '/';
    this.#tree = new CommitTree(repository, commit, this.#top);
  }

  /** git's id of a file's bytes; for a file outside the repository, its path. */
  idOf(path: string): string | undefined {
    const { path: real, item } = this.#locate(path);
    return item?.kind === 'file' ? item.id : isAbsolutePath(real) ? real : undefined;
  }

  list(folder: string): Listing {
    const { path, item } = this.#locate(folder);
    if (isAbsolutePath(path)) return this.#system.list(path);
    if (item?.kind !== 'folder') return EMPTY_LISTING;
    const entries = new Map<string, Entry>();
    for (const [name, { kind }] of item.items)
      entries.set(name, kind === 'link' ? this.#linked(joinPath(path, name)) : kind === 'file' ? FILE : FOLDER);
    return item.isLacking ? { entries, failure: 'ENOENT' } : { entries };
  }

  read(path: string): FileContent {
    const { path: real, item } = this.#locate(path);
    if (isAbsolutePath(real)) return this.#system.read(real);
    if (item?.kind !== 'file') return MISSING;
    const same = this.standIn?.(path);
    if (same) return same;
    const bytes = this.#tree.bytesOf(item);
    if (!bytes || bytes.length > sizeLimitOf(path)) return { status: 'too-large' };
    const text = decodeText(bytes);
    return text === undefined ? { status: 'undecodable' } : { status: 'text', text };
  }

  entryAt(path: string): Entry | undefined {
    return this.#system.entryAt(path);
  }

  #locate(path: string): Place {
    if (isAbsolutePath(path)) return { path, item: undefined };
    return this.#tree.locate(path === '' ? this.#prefix : joinPath(this.#prefix, path));
  }

  #linked(link: string): Entry {
    const { path, item } = this.#tree.locate(link);
    if (isAbsolutePath(path)) return this.#system.entryAt(path) ?? { kind: 'broken' };
    return item
      ? { kind: item.kind === 'folder' ? 'folder' : 'file', link: joinPath(this.#top, path) }
      : { kind: 'broken' };
  }
}
