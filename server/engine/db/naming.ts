/**
 * How a trace names and describes what was read of the disk. A path that leads nowhere comes from a user's text, which
 * may be a secret, so it is never named: the listing of the nearest folder stands for it.
 */
import { mainFileOfSole } from '../base/kinds.ts';
import { isAbsolutePath } from '../base/paths.ts';
import { EMPTY_LISTING, type Entry, type FileContent, type Listing, type ReadFailure } from './disk.ts';
import type { Naming } from './memo.ts';

/** Every check asks for these, and should not depend on all else in their folders. */
const OPTIONAL_FILES = new Set([mainFileOfSole('settings'), mainFileOfSole('retrieval')]);

const describeEntry = (entry: Entry | undefined): string =>
  entry?.link === undefined ? (entry?.kind ?? '') : `${entry.kind}>${entry.link}`;

const describeContent = (content: FileContent | undefined): string =>
  content?.status === 'text' ? `:${content.text}` : JSON.stringify(content ?? null);

const isThere = (content: FileContent | undefined, path: string): boolean =>
  content?.status === 'missing' ? OPTIONAL_FILES.has(path) : !isAbsolutePath(path);

export const ENTRY_NAMING: Naming<Entry | undefined> = {
  table: 'e',
  isNamed: (entry, path) => (entry ? !isAbsolutePath(path) : OPTIONAL_FILES.has(path)),
  describe: describeEntry,
};

export const LISTING_NAMING: Naming<Listing> = {
  table: 'l',
  // Only what is no folder has the shared empty listing.
  isNamed: (listing, folder) => listing !== EMPTY_LISTING && !isAbsolutePath(folder),
  describe({ entries, failure = '' }) {
    let description = failure;
    for (const [name, entry] of entries) description += `\0${name}\0${describeEntry(entry)}`;
    return description;
  },
};

export const FILE_NAMING: Naming<FileContent> = { table: 'f', isNamed: isThere, describe: describeContent };

export const FAILURE_NAMING: Naming<ReadFailure | undefined> = {
  table: 'r',
  isNamed: isThere,
  describe: describeContent,
};

export const TREE_NAMING: Naming<string | undefined> = {
  table: 't',
  isNamed: () => true,
  describe: (text) => text ?? '?',
};
