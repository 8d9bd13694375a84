import { mainFileOfSole, KINDS } from '../base/kinds.ts';
import { isAbsolutePath } from '../base/paths.ts';
import { MAX_FILE_BYTES, MAX_KNOWLEDGE_SOURCE_BYTES } from '../base/limits.ts';
import type { FileCreation } from '../base/change.ts';

/** What a name in a folder is, after following it if it is a link. */
export interface Entry {
  /** `broken` is a link that leads nowhere or in a circle; `special` is a pipe, socket or device. */
  readonly kind: 'file' | 'folder' | 'special' | 'broken';
  /** For a link that leads somewhere, the real absolute path, with "/". */
  readonly link?: string;
}

export interface Listing {
  readonly entries: ReadonlyMap<string, Entry>;
  /** The system's error code, when the folder is there but cannot be listed. */
  readonly failure?: string;
}

export type ReadFailure =
  | { readonly status: 'missing' }
  | { readonly status: 'too-large' }
  /** The cause is an entry's kind, or the system's error code. */
  | { readonly status: 'unreadable'; readonly cause: string }
  | { readonly status: 'undecodable' };

export type FileContent = { readonly status: 'text'; readonly text: string } | ReadFailure;

export interface FileStamp {
  /** In bytes. */
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified?: number;
}

/** All that the engine asks of a file system. No method throws. */
export interface Disk {
  /** Absolute, with links resolved and with "/". */
  readonly realRoot: string;
  list(folder: string): Listing;
  /** Only called for what a listing showed to be a file. */
  /** `isKept` says that the caller will remember the file. */
  read(path: string, isKept?: boolean): FileContent;
  /** Why `read` would fail, from a disk that can tell more cheaply than by reading. */
  failure?(path: string): ReadFailure | undefined;
  /** For an absolute path, whose parents are not listed. */
  entryAt(path: string): Entry | undefined;
  /** A file, link or folder as a copy of it would be made: its bytes and its mode. A link is not followed. */
  exact?(path: string, mostBytes: number): FileCreation | ReadFailure;
  /** Absent on a disk that knows no more of a file than its text. */
  stamp?(path: string): FileStamp | undefined;
  /** A hint that these folders will be read whole, in this order. Those among `trees` will be asked for by `takeTree`. */
  readAhead?(folders: readonly string[], trees: ReadonlySet<string>): void;
  /** A folder's `treeText`, if that was read ahead. */
  takeTree?(folder: string): string | undefined;
}

export const FILE: Entry = { kind: 'file' };
export const FOLDER: Entry = { kind: 'folder' };
export const EMPTY_LISTING: Listing = { entries: new Map() };
export const MISSING: ReadFailure = { status: 'missing' };

export function sizeLimitOf(path: string): number {
  const isSource =
    path !== mainFileOfSole('retrieval') && (path.startsWith(`${KINDS.knowledge.folder}/`) || isAbsolutePath(path));
  const isParsedWhole = /\.(yaml|py)$|\/prompt\.md$/.test(path) || path === mainFileOfSole('prompt');
  return isParsedWhole && !isSource ? MAX_FILE_BYTES : MAX_KNOWLEDGE_SOURCE_BYTES;
}
