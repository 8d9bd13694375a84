import { isFolderKind } from '../../base/kinds.ts';
import { isIgnoredName, joinPath } from '../../base/paths.ts';
import { walk } from '../../db/walk.ts';
import { CONFIG_FILE, folderOf, mainFileOf, POLICY_FILE, type Resource, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';

/** Two states of one project. Each has its own settings, and so its own field map. */
export interface Sides {
  readonly before: Project;
  readonly after: Project;
  /** Whether two files are known to hold the same, which is far cheaper than reading the earlier one. */
  isSame(before: string, after: string): boolean;
}

export const hasProject = ({ store }: Project): boolean =>
  Boolean(store.entry(CONFIG_FILE) ?? store.entry(POLICY_FILE));

/** A resource's files, by their paths in its folder. An Ability's are without its Nodes'. */
export function ownFilesOf({ store }: Project, resource: Resource): string[] {
  const folder = folderOf(resource);
  const skipped = joinPath(folder, '').length;
  const main = mainFileOf(resource);
  if (!isFolderKind(resource.kind)) return store.entry(main) ? [main.slice(skipped)] : [];
  const files: string[] = [];
  const visit = (parent: string): void => {
    for (const [name, { kind }] of store.list(parent).entries) {
      const path = joinPath(parent, name);
      if (isIgnoredName(name)) continue;
      if (kind !== 'folder') files.push(path);
      else if (resource.kind === 'ability' && resourceAt(`${path}/x`)?.kind === 'node') {
        if (resourceAt(path)?.kind === 'ability') visit(path);
      } else
        for (const found of walk(store, path, { followLinks: true }))
          if (found.kind !== 'folder') files.push(found.path);
    }
  };
  visit(folder);
  return files.map((path) => path.slice(skipped));
}

/** Drops what was read of one Ability, so that a pass over a large project holds little. */
export function forgetAbility({ before, after }: Sides, ability: string): void {
  const [path, address] = [`${folderOf({ kind: 'ability', id: ability })}/`, `${ability}/`];
  for (const { graph } of [before, after]) graph.forgetNew((key) => key.startsWith(path) || key.startsWith(address));
}
