import type { Change } from '../base/change.ts';
import { ancestorsOf } from '../base/paths.ts';

/** Says where a path is after the change, or undefined if the change deletes it. */
export function relocator({ deletions, moves }: Change): (path: string) => string | undefined {
  const deleted = new Set(deletions);
  const byOrigin = new Map(moves.map((move, order) => [move.from, { ...move, order }]));
  const places = (path: string): string[] => [...ancestorsOf(path), path];
  const follow = (path: string, after: number): string => {
    const later = places(path).flatMap((place) => byOrigin.get(place) ?? []);
    const [next] = later.filter(({ order }) => order > after).sort((a, b) => a.order - b.order);
    return next ? follow(next.to + path.slice(next.from.length), next.order) : path;
  };
  return (path) => (places(path).some((place) => deleted.has(place)) ? undefined : follow(path, -1));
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
