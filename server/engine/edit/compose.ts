import { type Change, editedContent, type FileCreation, type FileEdit, type Move } from '../base/change.ts';
import { joinPath, nameOf, parentOf } from '../base/paths.ts';
import { originator, relocator } from '../base/relocation.ts';
import { applyEdits, type TextEdit } from '../base/text.ts';
import type { Store } from '../db/store.ts';

/** One change of the files in `store` that does `first` and then `second`, which was planned on its result. */
export function composeChanges(store: Store, first: Change, second: Change): Change {
  const [back, onward] = [originator(first), relocator(second)];
  const created = new Map(first.creations.map((creation) => [creation.path, creation]));
  /** Undefined for what the first change made. */
  const originOf = (path: string): string | undefined => {
    const origin = created.has(path) ? undefined : back(path);
    return origin !== undefined && store.entry(origin) ? origin : undefined;
  };
  const sourceOf = (path: string): string | undefined => created.get(path)?.copyOf ?? originOf(path);

  const edits = new Map(first.edits.map((file): [string, FileEdit] => [file.path, file]));
  for (const later of second.edits) {
    const creation = created.get(later.path);
    if (creation) {
      created.set(later.path, { ...creation, content: editedContent(creation.content, later) });
      continue;
    }
    const path = back(later.path) ?? later.path;
    const { before, edits: earlier } = edits.get(path) ?? { before: later.before, edits: [] };
    edits.set(path, { path, before, edits: composeEdits(earlier, later.before, later.edits) });
  }

  // Where each thing that either change names ends up. Undefined is nowhere.
  const ends = new Map<string, string | undefined>(first.deletions.map((path) => [path, undefined]));
  for (const { from, to } of first.moves) ends.set(from, onward(to));
  for (const path of [...second.deletions, ...second.moves.map(({ from }) => from)]) {
    const origin = originOf(path);
    if (origin !== undefined) ends.set(origin, onward(path));
  }
  const all = splitEnds(ends);
  const relocate = relocator({ ...all, edits: [], creations: [] });
  const goesWithParent = ([path, end]: [string, string | undefined]): boolean => {
    const parent = relocate(parentOf(path));
    return end === (parent === undefined ? undefined : joinPath(parent, nameOf(path)));
  };
  return {
    edits: [...edits.values()].filter(({ path }) => relocate(path) !== undefined),
    ...splitEnds([...ends].filter((entry) => !goesWithParent(entry))),
    creations: [
      ...[...created.values()].flatMap((creation): FileCreation[] => {
        const path = onward(creation.path);
        return path === undefined ? [] : [{ ...creation, path }];
      }),
      ...second.creations.map((each) => (each.copyOf ? { ...each, copyOf: sourceOf(each.copyOf) } : each)),
    ],
  };
}

function splitEnds(ends: Iterable<[string, string | undefined]>): { deletions: string[]; moves: Move[] } {
  const list = [...ends];
  return {
    deletions: list.filter(([, to]) => to === undefined).map(([from]) => from),
    moves: list.flatMap(([from, to]) => (to === undefined ? [] : { from, to })),
  };
}

const byStart = (a: TextEdit, b: TextEdit): number => a.start - b.start || a.end - b.end;

/** A stretch of the text between the two steps that either step touches. */
interface Stretch {
  readonly start: number;
  end: number;
  /** How much longer the first step made it. */
  growth: number;
  readonly later: TextEdit[];
}

/** `first` gave `middle`, on which `second` was planned. The result has the offsets of `first`. */
export function composeEdits(first: readonly TextEdit[], middle: string, second: readonly TextEdit[]): TextEdit[] {
  let shift = 0;
  const written = first.toSorted(byStart).map(({ start, end, text }) => {
    const growth = text.length - (end - start);
    shift += growth;
    return { start: start + shift - growth, end: end + shift, growth, later: [] };
  });
  const pieces: Stretch[] = [...written, ...second.map((edit) => ({ ...edit, growth: 0, later: [edit] }))];
  const stretches: Stretch[] = [];
  for (const piece of pieces.sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (!last || last.end < piece.start) {
      stretches.push(piece);
      continue;
    }
    last.end = Math.max(last.end, piece.end);
    last.growth += piece.growth;
    last.later.push(...piece.later);
  }
  shift = 0;
  return stretches.map(({ start, end, growth, later }) => {
    const inner = later.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    shift += growth;
    return { start: start - shift + growth, end: end - shift, text: applyEdits(middle.slice(start, end), inner) };
  });
}

/** The edits that turn the edited text back into `before`. */
export function invertEdits(before: string, edits: readonly TextEdit[]): TextEdit[] {
  let shift = 0;
  return edits.toSorted(byStart).map(({ start, end, text }) => {
    const at = start + shift;
    shift += text.length - (end - start);
    return { start: at, end: at + text.length, text: before.slice(start, end) };
  });
}
