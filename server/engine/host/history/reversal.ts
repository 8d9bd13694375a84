/** What must be known of a write to take it back later. */
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Change } from '../../base/change.ts';
import { ancestorsOf, foldName, isIgnoredName, joinPath } from '../../base/paths.ts';
import { relocator } from '../../base/relocation.ts';
import { invertEdits } from '../../edit/compose.ts';
import { contentsOf, contentsOfCreations } from '../transaction/contents.ts';
import { kindOf, systemDisk as disk } from '../transaction/disk.ts';
import { isProjectPath } from '../transaction/paths.ts';
import type { PlannedStep } from '../transaction/steps.ts';

const path = z.string().check(z.refine(isProjectPath));
/** In a deleted folder, there may be a `.git` too. */
const innerPath = z.string().check(z.refine((text) => !text.split(/[/\\]/).includes('..')));

/** It is stored: see docs/undo.md. Only `lost` and each `to` are paths as they were before the write. */
export const REVERSAL = z.object({
  edits: z.array(z.object({ path, edits: z.array(z.object({ start: z.int(), end: z.int(), text: z.string() })) })),
  moves: z.array(z.object({ from: path, to: path })),
  /** What the write created, and the folders that it made on the way. */
  made: z.array(path),
  folders: z.array(path),
  /** What it deleted. A file's content is Base64, and a link's is its target. */
  lost: z.array(
    z.object({
      path: innerPath,
      kind: z.optional(z.enum(['link', 'folder'])),
      content: z.string(),
      mode: z.optional(z.int()),
    }),
  ),
  /** What it left at each path, as `digestAt` gives it. */
  left: z.array(z.tuple([innerPath, z.nullable(z.string())])),
});

export type Reversal = z.infer<typeof REVERSAL>;

/** A moved folder may hold a model or a Python environment. What is not watched just moves back as it is. */
const MOST_WATCHED_BYTES = 16 * 1024 * 1024;
const MOST_WATCHED_ENTRIES = 5000;

/** The bytes that only the history would still have after these steps. */
export function bytesLostBy(root: string, change: Change, planned: readonly PlannedStep[]): number {
  const files = planned.flatMap(({ removes = [] }) => removes).filter(({ kind }) => kind === 'file');
  const sizes = [
    ...files.map((file) => disk.stat(join(root, file.path))?.size ?? 0),
    ...change.edits.flatMap(({ edits }) => edits.map(({ start, end }) => end - start)),
  ];
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Call it before the steps are made. */
export function reversalOf(root: string, change: Change, planned: readonly PlannedStep[]): Reversal {
  const relocate = relocator(change);
  const moves = change.moves.filter(({ from, to }) => from !== to);
  const pathsOf = (verb: string): string[] => planned.flatMap(({ step }) => (step.do === verb ? step.path : []));
  const left = new Map<string, string | null>();
  for (const file of watchedFiles(root, moves)) {
    const to = relocate(file);
    if (to !== undefined) left.set(to, disk.hash(join(root, file)));
  }
  for (const { step, brings = [] } of planned) {
    if (step.do === 'replace') left.set(relocate(step.path) ?? step.path, step.new);
    if (step.do === 'create') for (const item of contentsOfCreations(brings)) left.set(item.path, item.digest);
  }
  const [made, folders, replaced] = [pathsOf('create'), pathsOf('mkdir'), new Set(pathsOf('replace'))];
  const filled = new Set([...made, ...folders, ...moves.map(({ to }) => to)].map(foldName));
  for (const vacated of [...pathsOf('delete'), ...moves.map(({ from }) => from)]) {
    if (![...ancestorsOf(vacated), vacated].some((place) => filled.has(foldName(place)))) left.set(vacated, null);
  }
  return {
    edits: change.edits
      .filter((file) => replaced.has(file.path))
      .map((file) => ({ path: relocate(file.path) ?? file.path, edits: invertEdits(file.before, file.edits) })),
    moves: moves.map(({ from, to }) => ({ from: to, to: from })),
    made,
    folders,
    lost: planned
      .flatMap(({ removes = [] }) => removes)
      .flatMap((item): Reversal['lost'] => {
        if (item.kind === 'link') return [{ path: item.path, kind: 'link', content: item.digest }];
        const file = join(root, item.path);
        const mode = (disk.stat(file)?.mode ?? 0) & 0o7777;
        if (item.kind === 'folder') return [{ path: item.path, kind: 'folder', content: '', mode }];
        return item.kind === 'file' ? [{ path: item.path, content: disk.read(file).toString('base64'), mode }] : [];
      }),
    left: [...left],
  };
}

function watchedFiles(root: string, moves: Change['moves']): string[] {
  const [paths, files] = [moves.map(({ from }) => from), [] as string[]];
  let room = MOST_WATCHED_BYTES;
  // The list grows while it is walked.
  for (const each of paths) {
    const stats = disk.stat(join(root, each));
    if (stats?.isFile() && stats.size <= room) {
      room -= stats.size;
      files.push(each);
    } else if (stats?.isDirectory() && paths.length < MOST_WATCHED_ENTRIES) {
      const names = disk.list(join(root, each)).map(({ name }) => name);
      if (names.includes('pyvenv.cfg')) continue;
      for (const name of names) if (!isIgnoredName(name)) paths.push(joinPath(each, name));
    }
  }
  return files;
}

/** A file's SHA-256, a link's target, the empty text for a folder, and null for nothing. */
function digestAt(file: string): string | null {
  const stats = disk.stat(file);
  if (!stats) return null;
  const kind = kindOf(stats);
  return kind === 'file' ? disk.hash(file) : kind === 'link' ? disk.readLink(file) : '';
}

/** What a system or Python drops in any folder. It is nobody's work, so it keeps no folder from going. */
export function isLitter(inner: string): boolean {
  return /(?:^|\/)(?:\.DS_Store|Thumbs\.db|__pycache__)(?:\/|$)/.test(inner);
}

/** The paths that are no longer as the write left them. */
export function changedSince(root: string, { left, made }: Reversal): string[] {
  const known = new Map(left);
  const added = made
    .flatMap((top) => contentsOf(disk, root, top))
    .map((item) => item.path)
    .filter((each) => !known.has(each) && !isLitter(each));
  return [...left.filter(([each, digest]) => digestAt(join(root, each)) !== digest).map(([each]) => each), ...added];
}
