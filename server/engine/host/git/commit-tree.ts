import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { MAX_KNOWLEDGE_SOURCE_BYTES } from '../../base/limits.ts';
import { isAbsolutePath, isWithin, joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { Repository } from './repository.ts';

export interface Blob {
  readonly kind: 'file' | 'link';
  readonly id: string;
  readonly repository: Repository;
  /** Its place in git's order, in which it is read ahead. */
  readonly index: number;
}

export interface Folder {
  readonly kind: 'folder';
  readonly items: Map<string, Blob | Folder>;
  /** A submodule whose commit is not here. */
  isLacking?: boolean;
}

/** Where a path leads once its links are followed: from the top of the repository, or absolute if it left it. */
export interface Place {
  readonly path: string;
  readonly item: Blob | Folder | undefined;
}

const MAX_LINKS = 40;
const MAX_BATCH = { blobs: 4096, bytes: 32 * 1024 * 1024 };

/** The files of one commit, with those of its submodules. Only the project's folder is listed, until a link leaves it. */
export class CommitTree {
  readonly #repository: Repository;
  readonly #commit: string;
  readonly #top: string;
  readonly #root: Folder = { kind: 'folder', items: new Map() };
  readonly #blobs: Blob[] = [];
  readonly #targets = new Map<Blob, string>();
  #listed: string;
  /** The last batch. `undefined` stands for a blob that is too large to read. */
  #bytes = new Map<string, Buffer | undefined>();
  #batchSize = 16;

  /** `top` is the real path of the repository's working folder. */
  constructor(repository: Repository, commit: string, top: string) {
    this.#repository = repository;
    this.#commit = commit;
    this.#top = top;
    this.#listed = repository.prefix;
    this.#add(repository, commit, repository.prefix, '');
  }

  locate(path: string, links = { left: MAX_LINKS }): Place {
    if (!isWithin(this.#listed, path) && this.#listed !== '') {
      this.#listed = '';
      this.#add(this.#repository, this.#commit, '', '');
    }
    let place: Place = { path: '', item: this.#root };
    const names = path === '' ? [] : path.split('/');
    for (const [depth, name] of names.entries()) {
      if (isAbsolutePath(place.path)) return { path: [place.path, ...names.slice(depth)].join('/'), item: undefined };
      const item = place.item?.kind === 'folder' ? place.item.items.get(name) : undefined;
      place =
        item?.kind === 'link' ? this.#follow(place.path, item, links) : { path: joinPath(place.path, name), item };
    }
    return place;
  }

  /** Each process reads ahead further than the last, so that one file costs little and all of them few processes. */
  bytesOf(blob: Blob): Buffer | undefined {
    if (this.#bytes.has(blob.id)) return this.#bytes.get(blob.id);
    const start = Math.max(0, blob.index - (this.#batchSize >> 2));
    const near = this.#blobs
      .slice(start, start + this.#batchSize)
      .filter((each) => each.repository === blob.repository);
    this.#batchSize = Math.min(2 * this.#batchSize, MAX_BATCH.blobs);
    try {
      this.#readBatch(blob, near);
    } catch {
      // A partial clone may lack only the neighbours.
      this.#readBatch(blob, []);
    }
    return this.#bytes.get(blob.id);
  }

  #readBatch({ id, repository }: Blob, near: readonly Blob[]): void {
    const ids = [id, ...near.map((each) => each.id)];
    const sizes = repository.sizesOf(ids);
    let room = MAX_BATCH.bytes;
    const wanted = ids.filter((_, at) => {
      const size = sizes[at] ?? 0;
      const fits = size <= (at === 0 ? MAX_KNOWLEDGE_SOURCE_BYTES : room / 16);
      if (fits) room -= size;
      return fits;
    });
    this.#bytes = new Map([[id, undefined]]);
    for (const [at, bytes] of repository.blobs(wanted).entries()) this.#bytes.set(wanted[at] ?? '', bytes);
  }

  #follow(folder: string, link: Blob, links: { left: number }): Place {
    if (links.left-- === 0) return { path: '', item: undefined };
    const target = this.#targets.get(link) ?? this.bytesOf(link)?.toString() ?? '';
    this.#targets.set(link, target);
    const absolute = isAbsolutePath(target) ? posix.normalize(target) : posix.join(this.#top, folder, target);
    const path = absolute.replace(/(?<=.)\/$/, '');
    if (!isWithin(this.#top, path)) return { path, item: undefined };
    return this.locate(path.slice(joinPath(this.#top, '').length), links);
  }

  #add(repository: Repository, commit: string, folder: string, mount: string): void {
    let [parentPath, parent] = ['', this.#root];
    for (const { kind, id, path: inner } of repository.itemsOf(commit, folder)) {
      const path = joinPath(mount, inner);
      if (parentOf(path) !== parentPath) parent = this.#folderAt((parentPath = parentOf(path)));
      if (parent.items.has(nameOf(path))) continue;
      if (kind === 'submodule') this.#addSubmodule(path, id);
      else {
        const blob = { kind, id, repository, index: this.#blobs.length };
        this.#blobs.push(blob);
        parent.items.set(nameOf(path), blob);
      }
    }
  }

  /** One that is not checked out is an empty folder, as it is among the working files. */
  #addSubmodule(path: string, commit: string): void {
    const folder = this.#folderAt(path);
    const checkout = joinPath(this.#top, path);
    try {
      if (existsSync(joinPath(checkout, '.git'))) this.#add(new Repository(checkout), commit, '', path);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      folder.isLacking = true;
    }
  }

  #folderAt(path: string): Folder {
    if (path === '') return this.#root;
    const { items } = this.#folderAt(parentOf(path));
    const found = items.get(nameOf(path));
    if (found?.kind === 'folder') return found;
    const folder: Folder = { kind: 'folder', items: new Map() };
    items.set(nameOf(path), folder);
    return folder;
  }
}
