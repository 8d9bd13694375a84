import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quoted, t } from '../../server/engine/api/base.ts';
import { findRoot, isFolder } from '../../server/engine/api/index.ts';
import type { Context } from '../context.ts';

async function rootsUnder(folder: string): Promise<string[]> {
  const { Discovery } = await import('../../server/engine/api/index.ts');
  const discovery = new Discovery(folder, { changed() {}, limitReached() {} });
  await discovery.finished();
  const roots = [...discovery.roots].sort().map((root) => join(folder, root));
  discovery.close();
  return roots;
}

/** The targets of each project that the paths lead into, by its root. Empty if all belong to the one around `cwd`. */
export async function targetsByProject(
  { cwd, err }: Context,
  targets: readonly string[],
): Promise<Map<string, string[]>> {
  const here = findRoot(cwd);
  const groups = new Map<string, string[]>();
  const add = (root: string, target: string): void =>
    void groups
      .set(root, groups.get(root) ?? [])
      .get(root)
      ?.push(target);
  const [names, strays]: [string[], string[]] = [[], []];
  for (const target of targets) {
    const path = resolve(cwd, target);
    const root = existsSync(path) ? findRoot(path) : null;
    const under = root === undefined && here === undefined && isFolder(path) ? await rootsUnder(path) : [];
    // A link may be another way to the same project.
    if (root) add(here && realpathSync(root) === realpathSync(here) ? here : root, target);
    else if (under.length > 0) for (const found of under) add(found, found);
    else if (here) add(here, target);
    else (root === null ? names : strays).push(target);
  }
  if ([...groups.keys()].every((root) => root === here)) return new Map();
  for (const own of groups.values()) own.push(...names);
  // pre-commit passes every changed file.
  err.print(strays.map((path) => t(`${quoted(path)} is in no project.`, `${quoted(path)} 不在任何项目中。`)));
  return groups;
}
