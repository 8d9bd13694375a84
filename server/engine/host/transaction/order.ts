/** A change happens all at once, but a disk takes one rename after another. */
import type { Change, FileCreation, Move } from '../../base/change.ts';
import { ancestorsOf, foldName, isWithin } from '../../base/paths.ts';
import { relocator } from '../../base/relocation.ts';
import { compareText } from '../../base/text.ts';
import { STATE_FOLDER } from './paths.ts';

export type Deed =
  | { readonly do: 'delete'; readonly path: string; readonly except: readonly string[] }
  | ({ readonly do: 'move' } & Move)
  | { readonly do: 'mkdir'; readonly folder: FileCreation }
  | { readonly do: 'create'; readonly items: [FileCreation, ...FileCreation[]] };

type Placed = readonly [path: string, deed: Deed];

/**
 * Places are vacated from the inside out, and then filled from the outside in. What lies in a folder that goes, or in
 * the way of a move, waits in the root in between. That includes a change of case, which some disks take as done already.
 */
export function inOrder(change: Change): Deed[] {
  const moves = change.moves.filter(({ from, to }) => from !== to);
  const vacated = new Set([...change.deletions, ...moves.map(({ from }) => from)]);
  const wanted = new Set(moves.flatMap(({ to }) => [...ancestorsOf(to), to].map(foldName)));
  const refilled = new Set(change.creations.flatMap(({ path }) => [...ancestorsOf(path), path].map(foldName)));
  const relocate = relocator(change);
  const leaving: Placed[] = change.deletions
    .filter((path) => relocate(ancestorsOf(path).at(-1) ?? '') !== undefined)
    .map((path) => {
      const except = moves.map(({ from }) => from).filter((from) => isWithin(path, from));
      return [path, { do: 'delete', path, except }];
    });
  const coming: Placed[] = [];
  for (const [index, { from, to }] of moves.entries()) {
    const isInTheWay = wanted.has(foldName(from)) || refilled.has(foldName(from));
    const waits = isInTheWay || ancestorsOf(from).some((folder) => vacated.has(folder));
    const stop = waits ? `${STATE_FOLDER}-moving-${index}` : from;
    if (waits) leaving.push([from, { do: 'move', from, to: stop }]);
    coming.push([to, { do: 'move', from: stop, to }]);
  }
  const destinations = new Set(moves.flatMap(({ to }) => ancestorsOf(to)));
  coming.push(...creationsOf(change.creations, destinations));
  const depthOf = ([path]: Placed): number => path.split('/').length;
  leaving.sort((a, b) => depthOf(b) - depthOf(a));
  coming.sort((a, b) => depthOf(a) - depthOf(b));
  return [...leaving, ...coming].map(([, deed]) => deed);
}

/** A new folder takes along all that is new in it, unless something also moves into it. */
function creationsOf(creations: readonly FileCreation[], destinations: ReadonlySet<string>): Placed[] {
  const trees = new Map<string, FileCreation[]>();
  const placed: Placed[] = [];
  for (const item of creations.toSorted((a, b) => compareText(a.path, b.path))) {
    const { path } = item;
    const folders = ancestorsOf(path);
    const top = folders.findIndex((folder) => trees.has(folder));
    const tree = trees.get(folders[top] ?? '');
    if (tree) {
      for (const implied of folders.slice(top).filter((folder) => !trees.has(folder))) {
        tree.push({ path: implied, kind: 'folder', content: '' });
        trees.set(implied, tree);
      }
      tree.push(item);
      if (item.kind === 'folder') trees.set(path, tree);
    } else if (destinations.has(path) && item.kind === 'folder') placed.push([path, { do: 'mkdir', folder: item }]);
    else {
      const items: [FileCreation] = [item];
      if (item.kind === 'folder') trees.set(path, items);
      placed.push([path, { do: 'create', items }]);
    }
  }
  return placed;
}
