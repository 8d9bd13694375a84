import type { Change } from './change.ts';
import { parentOf } from './paths.ts';

type PathMap = (path: string) => string | undefined;

/** The innermost of `places` that holds a path decides where it goes. */
function mapping(places: ReadonlyMap<string, string | undefined>): PathMap {
  return (path) => {
    for (let outer = places.size > 0 ? path : ''; outer !== ''; outer = parentOf(outer)) {
      if (!places.has(outer)) continue;
      const to = places.get(outer);
      return to === undefined ? undefined : to + path.slice(outer.length);
    }
    return path;
  };
}

/** Says where a path is after the change, or undefined if the change deletes it. */
export function relocator({ deletions, moves }: Change): PathMap {
  const deleted = deletions.map((path) => [path, undefined] as const);
  return mapping(new Map([...moves.map(({ from, to }) => [from, to] as const), ...deleted]));
}

/** The reverse: where what is at a path after the change was before, if anything that was there can have come to it. */
export function originator(change: Change): PathMap {
  const [relocate, back] = [relocator(change), mapping(new Map(change.moves.map(({ from, to }) => [to, from])))];
  return (path) => {
    const origin = back(path) ?? path;
    return relocate(origin) === path ? origin : undefined;
  };
}

/** Says where an offset is after the edits of its file. One in replaced text goes to the start of the new text. */
export function offsetMover({ edits }: Change): (path: string, offset: number) => number {
  const byFile = new Map(
    edits.map((file) => {
      let shift = 0;
      const sorted = file.edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
      const shifts = sorted.map(({ start, end, text }) => {
        const newStart = start + shift;
        shift += text.length - (end - start);
        return { start, end, newStart, shift };
      });
      return [file.path, shifts];
    }),
  );
  return (path, offset) => {
    const shifts = byFile.get(path) ?? [];
    let begun = 0;
    for (let high = shifts.length; begun < high; ) {
      const middle = (begun + high) >> 1;
      if ((shifts[middle]?.start ?? 0) <= offset) begun = middle + 1;
      else high = middle;
    }
    const last = shifts[begun - 1];
    if (!last) return offset;
    return offset < last.end ? last.newStart : offset + last.shift;
  };
}
