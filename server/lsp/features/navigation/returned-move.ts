import type { Move } from '../../../engine/api/base.ts';
import type { Project } from '../../../engine/api/index.ts';

/**
 * VS Code announces the move in a rename that we returned as if the user had made it in the explorer. Its edits are
 * already in that rename. There is no time limit, because a preview may stay open for long.
 */
const returnedMoves = new WeakMap<Project, Move | undefined>();

export function rememberMove(project: Project, move: Move | undefined): void {
  returnedMoves.set(project, move);
}

/** Once the folder has gone, the same move can only be a new one. */
export function forgetMoveIfMade(project: Project): void {
  const move = returnedMoves.get(project);
  if (move && !project.store.entry(move.from)) returnedMoves.delete(project);
}

/** The moves that are the user's own. Any announcement ends the wait, since other clients never announce ours. */
export function withoutReturnedMove(project: Project, moves: readonly Move[]): Move[] {
  const returned = returnedMoves.get(project);
  returnedMoves.delete(project);
  return moves.filter(({ from, to }) => from !== returned?.from || to !== returned.to);
}
