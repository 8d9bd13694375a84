import { groupBy } from '../base/data.ts';
import type { TextEdit } from '../base/text.ts';
import type { Change, FileCreation, FileEdit } from '../base/change.ts';
import { hashOf } from '../base/hash.ts';
import { ancestorsOf, foldName } from '../base/paths.ts';

const editKey = ({ start, end, text }: TextEdit): string => `${start},${end},${text}`;
const creationKey = ({ path, content }: FileCreation): string => `${path}\0${hashOf(content)}`;

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** The same insertion twice in one list is meant twice, so only an earlier list makes an edit a repeat. */
function joinEdits(lists: readonly FileEdit[]): TextEdit[] {
  const seen = new Set<string>();
  return lists.flatMap(({ edits }) => {
    const fresh = edits.filter((edit) => !seen.has(editKey(edit)));
    for (const edit of fresh) seen.add(editKey(edit));
    return fresh;
  });
}

/** One change that does what all of these do. They were planned on the same project, and do not overlap. */
export function mergeChanges(changes: readonly Change[]): Change {
  const byFile = groupBy(
    changes.flatMap((change) => change.edits),
    (edit) => edit.path,
  );
  const edits = [...byFile].map(([path, lists]) => {
    const before = lists[0]?.before ?? '';
    if (lists.some((list) => list.before !== before))
      throw new Error(`Edits of ${path} were planned on different texts.`);
    return { path, before, edits: joinEdits(lists) };
  });
  return {
    edits: edits.filter((edit) => edit.edits.length > 0),
    deletions: [...new Set(changes.flatMap((change) => change.deletions))],
    moves: distinct(
      changes.flatMap((change) => change.moves),
      ({ from, to }) => `${from}\0${to}`,
    ),
    creations: distinct(
      changes.flatMap((change) => change.creations),
      creationKey,
    ),
  };
}

/** Whether the two cannot both be made: they change the same text, or claim the same path, in different ways. */
export function changesOverlap(a: Change, b: Change): boolean {
  return editsOverlap(a, b) || claimsCollide(a, b) || claimsCollide(b, a);
}

function editsOverlap(a: Change, b: Change): boolean {
  const others = groupBy(b.edits, (edit) => edit.path);
  return a.edits.some((own) =>
    others.get(own.path)?.some((other) => {
      if (own.before !== other.before) return true;
      const sorted = joinEdits([own, other]).sort((x, y) => x.start - y.start || x.end - y.end);
      return sorted.some((edit, index) => edit.start < (sorted[index - 1]?.end ?? 0));
    }),
  );
}

/** The paths that a change removes or fills, each with what it does there. */
function claimsOf(change: Change): (readonly [path: string, deed: string])[] {
  return [
    ...change.deletions.map((path) => [path, `delete ${path}`] as const),
    ...change.moves.flatMap(({ from, to }) => [from, to].map((path) => [path, `move ${from}\0${to}`] as const)),
    ...change.creations.map((creation) => [creation.path, `create ${creationKey(creation)}`] as const),
  ];
}

/** Whether `b` works at or under a path that `a` claims. An edit goes along with a move, but not with a deletion. */
function claimsCollide(a: Change, b: Change): boolean {
  const claims = claimsOf(a);
  if (claims.length === 0) return false;
  const deeds = new Set(claims.map(([, deed]) => deed));
  const claimed = new Set(claims.map(([path]) => foldName(path)));
  const deleted = new Set(a.deletions);
  const within = (paths: Set<string>, path: string): boolean =>
    paths.has(path) || ancestorsOf(path).some((folder) => paths.has(folder));
  return (
    claimsOf(b).some(([path, deed]) => !deeds.has(deed) && within(claimed, foldName(path))) ||
    b.edits.some(({ path }) => within(deleted, path))
  );
}
