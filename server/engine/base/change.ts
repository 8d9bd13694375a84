import type { TextEdit } from './text.ts';

export interface FileCreation {
  readonly path: string;
  readonly content: string | Uint8Array;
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
 * Everything that one write does, as a value. It takes effect in this order: edits, deletions, moves, creations.
 * A move or deletion may name a file, a folder or a link. Missing parent folders are made.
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

/** Something that the user should know about a write. The code is public. `line` starts at 1. */
export interface Notice {
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}
