import { join } from 'node:path';
import type { FileCreation } from '../../base/change.ts';
import { compareText } from '../../base/text.ts';
import { type Disk, type EntryKind, kindOf } from './disk.ts';
import { hashOf } from '../../base/hash.ts';
import { about } from '../../edit/refusals.ts';

export interface Content {
  readonly path: string;
  readonly kind: EntryKind;
  /** A file's SHA-256, or a link's target. */
  readonly digest: string;
}

/** What is at `path` and all that is under it, in a fixed order. Links are not followed. */
export function contentsOf(disk: Disk, root: string, path: string): Content[] {
  const describe = (inner: string, kind: EntryKind): Content =>
    about(inner, () => {
      const file = join(root, inner);
      return {
        path: inner,
        kind,
        digest: kind === 'file' ? disk.hash(file) : kind === 'link' ? disk.readLink(file) : '',
      };
    });
  const stats = about(path, () => disk.stat(join(root, path)));
  const contents = stats ? [describe(path, kindOf(stats))] : [];
  // The list grows while it is walked.
  for (const { path: folder, kind } of contents) {
    if (kind !== 'folder') continue;
    for (const entry of about(folder, () => disk.list(join(root, folder)))) {
      contents.push(describe(`${folder}/${entry.name}`, entry.kind));
    }
  }
  return contents.sort((a, b) => compareText(a.path, b.path));
}

/** The same for what is yet to be made. */
export function contentsOfCreations(items: readonly FileCreation[]): Content[] {
  return items
    .map(({ path, kind, content }): Content => {
      return { path, kind: kind ?? 'file', digest: kind ? content.toString() : hashOf(content) };
    })
    .sort((a, b) => compareText(a.path, b.path));
}

/** A file's SHA-256, or for anything else a hash of all the names and bytes in it. Journals store this. */
export function fingerprintOf(contents: readonly Content[]): string {
  const [top] = contents;
  if (top?.kind === 'file') return top.digest;
  return hashOf(JSON.stringify(contents.map(({ path, kind, digest }) => [path.slice(top?.path.length), kind, digest])));
}

type Digest = Pick<Content, 'path' | 'digest'>;

/** The paths that only one of the two lists has, or that have another digest there. */
export function differingPaths(a: readonly Digest[], b: readonly Digest[]): string[] {
  const onlyIn = (own: readonly Digest[], other: readonly Digest[]): string[] => {
    const known = new Set(other.map(({ path, digest }) => `${path}\0${digest}`));
    return own.filter(({ path, digest }) => !known.has(`${path}\0${digest}`)).map(({ path }) => path);
  };
  return [...new Set([...onlyIn(a, b), ...onlyIn(b, a)])].sort(compareText);
}
