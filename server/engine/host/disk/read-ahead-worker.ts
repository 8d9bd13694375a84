import { workerData } from 'node:worker_threads';
import { joinPath } from '../../base/paths.ts';
import { FILE } from '../../db/disk.ts';
import type { ReadAheadJob, ReadFolder } from './read-ahead.ts';
import { SystemDisk } from './system-disk.ts';

const FOLDERS_PER_BATCH = 50;
/** What is delivered waits in memory, so a large folder is left to the caller. */
const MOST_CHARACTERS = 16 * 1024;

const { root, folders, port, wantedFrom } = workerData as ReadAheadJob;
const disk = new SystemDisk(root);

function readFolder(index: number, folder: string): ReadFolder | undefined {
  const { entries } = disk.list(folder);
  const texts: string[] = [];
  let size = 0;
  for (const [name, entry] of entries) {
    const content = entry === FILE ? disk.read(joinPath(folder, name)) : undefined;
    if (content?.status !== 'text' || (size += content.text.length) > MOST_CHARACTERS) return undefined;
    texts.push(content.text);
  }
  return texts.length > 0 ? [index, [...entries.keys()], texts] : undefined;
}

for (let start = 0; start < folders.length; start += FOLDERS_PER_BATCH) {
  start = Math.max(start, Atomics.load(wantedFrom, 0));
  const batch = folders.slice(start, start + FOLDERS_PER_BATCH).map((folder, at) => readFolder(start + at, folder));
  port.postMessage(batch.filter((read) => read !== undefined));
}
