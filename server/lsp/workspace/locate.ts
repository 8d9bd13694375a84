import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { findRoot } from '../../engine/api/index.ts';
import { type Place, placeNear, uriOfPath } from '../uris.ts';

/** A project's root as the client reaches it. `real` is the same for every way to reach it. */
export interface Root extends Place {
  readonly real: string;
}

export function rootAt(place: Place): Root {
  return { path: place.path, uri: place.uri, real: realPathOf(place.path) ?? place.path };
}

/** The project that holds a file or folder, or else the one that a link on its way leads into. */
export function locate(place: Place): { root: Root; file: string } | undefined {
  const root = findRoot(place.path);
  if (root !== undefined) return { root: rootAt(placeNear(place, root)), file: pathUnder(root, place.path) ?? '' };
  const real = realPathOf(place.path);
  const realRoot = real === undefined || real === place.path ? undefined : findRoot(real);
  if (real === undefined || realRoot === undefined) return undefined;
  return { root: { path: realRoot, uri: uriOfPath(realRoot), real: realRoot }, file: pathUnder(realRoot, real) ?? '' };
}

/** With "/", as the engine writes paths. */
export function pathUnder(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way.replaceAll(sep, '/');
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
