import type { PublicKind } from '../base/kinds.ts';
import { LISTED_KINDS } from '../refactor/kinds/index.ts';
import { Project } from '../model/project.ts';
import type { ListOptions } from '../refactor/kinds/kind.ts';
import type { Host } from '../base/host.ts';
import { connectionStateOf } from './mcp/connection-state.ts';

export type ListItem<Kind extends PublicKind = PublicKind> = ReturnType<(typeof LISTED_KINDS)[Kind]['list']>[number];

/** Resources are sorted by id. The keys of the Policy and the Config come in their file's order. */
export function itemsOf<Kind extends PublicKind>(
  project: Project,
  kind: Kind,
  { ability, env }: Pick<ListOptions, 'ability'> & Pick<Host, 'env'> = {},
): ListItem<Kind>[] {
  return LISTED_KINDS[kind].list(project, {
    ability,
    connectionOf: (id, config) => connectionStateOf(project.root, id, config, env),
  });
}
