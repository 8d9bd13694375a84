import { type Change, changeOf, type Move, type Notice } from '../../base/change.ts';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { composeChanges } from '../../edit/compose.ts';
import { abilityOf, folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { hasResource } from '../../model/resources.ts';
import { planMove } from '../../refactor/reshape/move.ts';
import { planRename } from '../../refactor/manage/rename.ts';

interface Drag extends Move {
  readonly id: string;
  readonly ability: string;
}

/** Those of an explorer's moves that take a Node's folder into another Ability's `nodes/`. */
export function dragsAmong(project: Project, moves: readonly Move[]): Drag[] {
  return moves.flatMap((move) => {
    const [node, next] = [resourceAt(move.from), resourceAt(move.to)];
    if (node?.kind !== 'node' || folderOf(node) !== move.from || !hasResource(project, node)) return [];
    if (next?.kind === 'node' && folderOf(next) === move.to)
      return abilityOf(next.id) === abilityOf(node.id) ? [] : [{ ...move, id: node.id, ability: abilityOf(next.id) }];
    return [];
  });
}

/** An explorer cannot be refused, so it is a forced move: each link that is cut is a notice. */
export function planDrags(project: Project, drags: readonly Drag[]): { change: Change; notices: Notice[] } {
  let change = changeOf({});
  const notices: Notice[] = [];
  const take = (plan: (state: Project) => { change: Change; notices: readonly Notice[] }): void => {
    const next = plan(change.moves.length === 0 ? project : project.after(change));
    change = composeChanges(project.store, change, next.change);
    notices.push(...next.notices);
  };
  const options = { force: true, isStep: true };
  for (const [ability, own] of groupBy(drags, (drag) => drag.ability)) {
    // An explorer that finds the name taken may give the folder another on the way.
    for (const { id, to } of own.filter(({ from, to }) => nameOf(from) !== nameOf(to)))
      take((state) => planRename(state, 'node', id, nameOf(to), options));
    const ids = own.map(({ id, to }) => `${abilityOf(id)}/${nameOf(to)}`);
    take((state) => planMove(state, ids, ability, options));
  }
  return { change, notices };
}

/** A drop on an Ability's own folder misses its `nodes/`. */
export function refuseNearMisses(project: Project, moves: readonly Move[]): void {
  for (const { from, to } of moves) {
    const [node, owner] = [resourceAt(from), resourceAt(to)];
    if (node?.kind !== 'node' || folderOf(node) !== from || !hasResource(project, node) || owner?.kind !== 'ability')
      continue;
    const [name, folder] = [quoted(nameOf(from)), folderOf({ kind: 'node', id: `${owner.id}/${nameOf(from)}` })];
    const message = t(
      `${name} is no Node at ${to}. Move it back, and then to ${folder}.`,
      `${name} 位于 ${to} 时不再是 Node。请先移回原处，再移到 ${folder}。`,
    );
    throw new Refusal('not-mended', message);
  }
}
