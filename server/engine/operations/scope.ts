import { abilityOf } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { nodeFoldersOf } from '../model/resources.ts';

/** For `isLong`: how many Nodes lie in the Ability of this id, or of this Node. Without one, a query spans them all. */
export function nodesAround(project: Project, id: string | undefined): number {
  return id === undefined ? Infinity : nodeFoldersOf(project, abilityOf(id)).length;
}

/** An Ability of so many Nodes is read and checked in a moment. */
export const FEW_NODES = 100;
