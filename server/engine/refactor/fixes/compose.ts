import { applyEdits, type TextEdit } from '../../base/text.ts';
import { type Change, changeOf } from '../../base/change.ts';

/** One change that does `first` and then `second`, which was planned on its result. Both only edit and move files. */
export function composeChanges(first: Change, second: Change): Change {
  const origins = new Map(first.moves.map(({ from, to }) => [to, from]));
  const files = new Map(first.edits.map((file) => [file.path, file]));
  for (const later of second.edits) {
    const path = origins.get(later.path) ?? later.path;
    const { before, edits } = files.get(path) ?? { before: later.before, edits: [] };
    files.set(path, { path, before, edits: composeEdits(edits, later.before, later.edits) });
  }
  return changeOf({ edits: [...files.values()], moves: [...first.moves, ...second.moves] });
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
