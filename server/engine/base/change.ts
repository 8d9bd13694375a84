import { applyEdits, BOM, type TextEdit } from './text.ts';

export interface FileCreation {
  readonly path: string;
  /** For a link, its target. For a folder, nothing. */
  readonly content: string | Uint8Array;
  /** A file, unless it says otherwise. */
  readonly kind?: 'link' | 'folder';
  /** Permission bits. Without them, the usual ones of a new file. */
  readonly mode?: number;
  /** What it was copied from, by its path before the change. */
  readonly copyOf?: string;
}

export interface FileEdit {
  /** The path before any move in the same change. */
  readonly path: string;
  /** The text that the edits were planned on, without its BOM. If the file differs now, the commit stops. */
  readonly before: string;
  readonly edits: readonly TextEdit[];
}

export interface Move {
  readonly from: string;
  readonly to: string;
}

/**
 * Everything that one write does, as a value, and all at once: edits, deletions and each `from` name what is there
 * before, and creations and each `to` what is there after. So two folders can change places, and one can move out of
 * another that is deleted. A move or deletion may name a file, a folder or a link. Missing parent folders are made.
 */
export interface Change {
  readonly edits: readonly FileEdit[];
  readonly deletions: readonly string[];
  readonly moves: readonly Move[];
  readonly creations: readonly FileCreation[];
}

export function changeOf(parts: Partial<Change>): Change {
  return { edits: [], deletions: [], moves: [], creations: [], ...parts };
}

/** Every path that a change writes, removes or fills. */
export function pathsOf({ edits, creations, deletions, moves }: Change): string[] {
  return [
    ...[...edits, ...creations].map(({ path }) => path),
    ...deletions,
    ...moves.flatMap(({ from, to }) => [from, to]),
  ];
}

/** A file's content after its edits, with the BOM that it had. */
export function editedContent(content: string | Uint8Array, { before, edits }: FileEdit): string {
  const hasBom =
    typeof content === 'string'
      ? content.startsWith(BOM)
      : content[0] === 0xef && content[1] === 0xbb && content[2] === 0xbf;
  return (hasBom ? BOM : '') + applyEdits(before, edits);
}

/** Something that the user should know about a write. The code is public. `line` starts at 1. */
export interface Notice {
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

export interface Plan<Details> {
  readonly change: Change;
  readonly notices: readonly Notice[];
  /** Fields that the result has beside those of every write. */
  readonly details: Details;
  /** Codes of the errors that this write may add. Each added one becomes a notice; any other refuses the write. */
  readonly mayAdd?: readonly string[];
  /** It changes how files are read, and not what they say, so any error that it brings was there before. */
  readonly revealsOnly?: true;
  /** Values to mask in the diff, which shows lines that are not ours too. */
  readonly secrets?: readonly string[];
  /** The id of the write that this one takes back. It leaves the history, and this one does not enter it. */
  readonly undoes?: string;
  /** For a plan of several parts: says which of them the refusal `adds-error` is about. */
  blame?(refusal: unknown): unknown;
}

export interface WriteSummary {
  readonly created: readonly string[];
  readonly updated: readonly string[];
  readonly deleted: readonly string[];
  readonly moved: readonly Move[];
  readonly diff: string;
  readonly planId: string;
  /** Given to `undo`, it takes back exactly this write. Absent if nothing was written, or the history did not keep it. */
  readonly undoId?: string;
  readonly notices: readonly Notice[];
}
