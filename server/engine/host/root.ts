import { lstatSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CONFIG_FILE, POLICY_FILE } from '../model/layout.ts';

export function isRoot(folder: string): boolean {
  return [CONFIG_FILE, POLICY_FILE].some((marker) => {
    try {
      return lstatSync(join(folder, marker), { throwIfNoEntry: false }) !== undefined;
    } catch {
      return false;
    }
  });
}

/** The nearest folder, going up from `start`, that holds a Config or a Policy. */
export function findRoot(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (isRoot(folder)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
