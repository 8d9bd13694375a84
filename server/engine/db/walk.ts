import { foldName, isWithin, joinPath } from '../base/paths.ts';
import { compareText } from '../base/text.ts';
import { isIgnoredName } from '../base/paths.ts';
import type { Entry, Listing } from './disk.ts';
import type { Store } from './store.ts';

export interface FoundEntry extends Entry {
  readonly path: string;
}

/** That of venv, virtualenv, uv or conda, whatever its name. */
export function isEnvironment({ entries }: Listing): boolean {
  return entries.has('pyvenv.cfg') || entries.has('conda-meta');
}

/**
 * Everything under a folder, parents first and in a fixed order, without ignored names and Python environments.
 * A linked folder is entered only with `followLinks`, and then once, so a loop of links ends.
 */
export function walk(store: Store, folder: string, { followLinks = false } = {}): FoundEntry[] {
  const found: FoundEntry[] = [];
  const realTop = followLinks ? store.realPath(folder) : '';
  const entered = new Set<string>();
  const mayEnter = (link: string): boolean =>
    followLinks &&
    !isWithin(realTop, link) &&
    !isWithin(link, realTop) &&
    !entered.has(link) &&
    Boolean(entered.add(link));
  const visit = (parent: string): void => {
    for (const [name, entry] of [...store.list(parent).entries].sort(([a], [b]) => compareText(a, b))) {
      if (isIgnoredName(name)) continue;
      const path = joinPath(parent, name);
      if (entry.kind === 'folder' && isEnvironment(store.list(path))) continue;
      found.push({ ...entry, path });
      if (entry.kind === 'folder' && (entry.link === undefined || mayEnter(entry.link))) visit(path);
    }
  };
  visit(folder);
  return found;
}

/**
 * The path as the disk spells it. macOS stores some names decomposed, so normal forms count as equal; cases do not.
 * It stops at the first name that is missing, so it is safe for a path of any depth from a project's text.
 */
export function findPath(store: Store, path: string): string | undefined {
  let found = '';
  for (const segment of path.split('/')) {
    const name = store.entry(joinPath(found, segment))
      ? segment
      : namesByNormalForm(store.list(found)).get(segment.normalize());
    if (name === undefined) return undefined;
    found = joinPath(found, name);
  }
  return found;
}

/**
 * A path that a person or a program gave, with each name as the disk spells it: in its normal form and, where this
 * disk ignores case, in its case. A name that is not there stays as it was given.
 */
export function spellAsOnDisk(store: Store, path: string): string {
  let spelt = '';
  for (const given of path === '' ? [] : path.split('/')) {
    const { entries } = store.list(spelt);
    const asGiven = joinPath(spelt, given);
    const inOtherCase = (): string | undefined =>
      store.disk.stamp?.(asGiven) && [...entries.keys()].find((name) => foldName(name) === foldName(given));
    const name = entries.has(given)
      ? given
      : (namesByNormalForm(store.list(spelt)).get(given.normalize()) ?? inOtherCase() ?? given);
    spelt = joinPath(spelt, name);
  }
  return spelt;
}

/** Whether a folder on the way cannot be listed, so that nobody can say what is at the path. */
export function isBehindUnreadableFolder(store: Store, path: string): boolean {
  let folder = '';
  for (const segment of path.split('/').slice(0, -1)) {
    folder = joinPath(folder, segment);
    if (store.entry(folder)?.kind !== 'folder') return false;
    if (store.list(folder).failure) return true;
  }
  return false;
}

const normalForms = new WeakMap<Listing, Map<string, string>>();

function namesByNormalForm(listing: Listing): Map<string, string> {
  const names =
    normalForms.get(listing) ?? new Map([...listing.entries.keys()].map((name) => [name.normalize(), name]));
  normalForms.set(listing, names);
  return names;
}
