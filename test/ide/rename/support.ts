import { applyEdits } from '../../../server/engine/base/text.ts';
import type { Change } from '../../../server/engine/base/change.ts';
import { relocator } from '../../../server/engine/base/relocation.ts';
import { type Files, PATHS } from '../../support/fixture.ts';

const SHORT_NAMES = new Map(Object.entries(PATHS).map(([name, path]) => [path, name]));

/** The new text of each edited file, by its short name or its old path. */
export function editedTexts(edits: Change['edits']) {
  return Object.fromEntries(
    edits.map(({ path, before, edits }) => [SHORT_NAMES.get(path) ?? path, applyEdits(before, edits)]),
  );
}

export function filesAfter(files: Files, change: Change): Files {
  const edited = Object.fromEntries(change.edits.map(({ path, before, edits }) => [path, applyEdits(before, edits)]));
  const relocate = relocator(change);
  return Object.fromEntries(Object.entries({ ...files, ...edited }).map(([path, text]) => [relocate(path), text]));
}
