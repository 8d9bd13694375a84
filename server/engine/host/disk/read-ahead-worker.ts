import { workerData } from 'node:worker_threads';
import { joinPath } from '../../base/paths.ts';
import { FILE } from '../../db/disk.ts';
import { treeText } from '../../db/tree.ts';
import type { ReadAheadJob, ReadFolder } from './read-ahead.ts';
import { SystemDisk } from './system-disk.ts';

/** What is delivered waits in memory, so a large folder is left to the caller. */
const MOST_CHARACTERS = 16 * 1024;
const MOST_IN_TREE = 16 * MOST_CHARACTERS;

const { root, folders, trees, foldersPerBatch, port, wantedFrom } = workerData as ReadAheadJob;
const disk = new SystemDisk(root);

function readTree(index: number, folder: string): ReadFolder | undefined {
  const text = treeText(disk, folder, MOST_IN_TREE);
  return text === undefined ? undefined : [index, text];
}

function readFiles(index: number, folder: string): ReadFolder | undefined {
  const { entries } = disk.list(folder);
  const files: string[] = [];
  let size = 0;
  for (const [name, entry] of entries) {
    const content = entry === FILE ? disk.read(joinPath(folder, name)) : undefined;
    if (content?.status !== 'text' || (size += content.text.length) > MOST_CHARACTERS) return undefined;
    files.push(name, content.text);
  }
  return files.length > 0 ? [index, files] : undefined;
}

for (let start = 0; start < folders.length; start += foldersPerBatch) {
  start = Math.max(start, Atomics.load(wantedFrom, 0));
  const batch = folders
    .slice(start, start + foldersPerBatch)
    .map((folder, at) => (trees.has(folder) ? readTree : readFiles)(start + at, folder));
  port.postMessage(batch.filter((read) => read !== undefined));
}
