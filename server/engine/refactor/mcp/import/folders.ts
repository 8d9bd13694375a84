import { isAbsolute, relative } from 'node:path';

/** Whether `path` is `folder`, or lies in it. */
export function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(/[\\/]/)[0] !== '..';
}
