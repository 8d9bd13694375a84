import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { t } from '../../base/language.ts';
import { isAbsolutePath } from '../../base/paths.ts';
import { UsageError } from '../../base/refusal.ts';
import type { FileContent } from '../../db/disk.ts';
import type { Sides } from '../../ide/review/sides.ts';
import type { Project } from '../../model/project.ts';
import { openProject } from '../open.ts';
import { Repository } from './repository.ts';
import { RevisionDisk } from './revision-disk.ts';

const RANGE = /^(.*?)(\.{2,3})(.*)$/s;

/** `from` may be git's `A..B` or `A...B`. Without a second revision, the later side is the working project. */
export function openSides(working: Project, from = 'HEAD', to?: string): Sides {
  const repository = new Repository(working.root);
  const [start, end] = commitsOf(repository, from, to);
  const later = end === undefined ? undefined : new RevisionDisk(working.root, repository, end);
  return sidesOf(later ? openProject(working.root, { disk: later }) : working, repository, start, later);
}

/** The working project against a revision, or against the start of a range. */
export function openSince(working: Project, revision: string): Sides {
  const repository = new Repository(working.root);
  return sidesOf(working, repository, commitsOf(repository, revision)[0]);
}

function commitsOf(repository: Repository, from: string, to?: string): [string, string | undefined] {
  const [, first, dots, last] = RANGE.exec(from) ?? [];
  if (!dots) return [repository.commitOf(from), to === undefined ? to : repository.commitOf(to)];
  if (to !== undefined)
    throw new UsageError(
      'usage',
      t('Give a range or two revisions, not both.', '请给出一个范围或两个版本，不能同时给出。'),
    );
  const [a, b] = [first || 'HEAD', last || 'HEAD'];
  return [dots === '...' ? repository.mergeBase(a, b) : repository.commitOf(a), repository.commitOf(b)];
}

function sidesOf(after: Project, repository: Repository, commit: string, later?: RevisionDisk): Sides {
  const disk = new RevisionDisk(after.root, repository, commit);
  const before = after.on(disk);
  const isText = (id: string, content: FileContent): boolean =>
    content.status === 'text' && (hasId(id, content.text) || hasId(id, content.text.replaceAll('\r\n', '\n')));
  disk.standIn = (path) => {
    const id = disk.idOf(path) ?? '';
    if (later && later.idOf(path) !== id) return undefined;
    const content = after.store.fileOnce(path);
    return (later ? content.status === 'text' : isText(id, content)) ? content : undefined;
  };
  const isSame = (was: string, is: string): boolean => {
    const id = disk.idOf(was);
    if (id === undefined) return false;
    if (later) return id === later.idOf(is);
    if (isAbsolutePath(id)) return id === after.store.realPath(is);
    const content = after.store.fileOnce(is);
    if (content.status !== 'undecodable' && content.status !== 'too-large') return isText(id, content);
    const bytes = readFileSync(after.absolute(is));
    return hasId(id, bytes) || isPointerTo(before.store.fileOnce(was), bytes);
  };
  return { before, after, isSame };
}

function hasId(id: string, content: string | Buffer): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256').update(`blob ${Buffer.byteLength(content)}\0`);
  return hash.update(content).digest('hex') === id;
}

/** For a file in Git LFS, the commit holds only its hash. */
function isPointerTo(content: FileContent, bytes: Buffer): boolean {
  const id = content.status === 'text' && /^version \S+\noid sha256:(\w+)\n/.exec(content.text)?.[1];
  return Boolean(id) && id === createHash('sha256').update(bytes).digest('hex');
}
