import ignore from 'ignore';
import { KINDS } from '../base/kinds.ts';
import { ancestorsOf, isIgnoredName, joinPath } from '../base/paths.ts';
import { isEnvironment } from '../db/walk.ts';
import { kept, onlyIf } from './kept.ts';
import { folderOf, type Resource } from './layout.ts';
import { memoized, type Project } from './project.ts';

/** What Python and Windows leave about. Users often ignore it for all their repositories, where we cannot see. */
const LITTER = /\.py[co]$|^(?:thumbs\.db|desktop\.ini)$/i;
/** Someone put these there so that git keeps the folder. */
const KEEPER = /^\.(?:git)?keep$/;

const gitRulesIn = memoized((project, folder) => {
  const text = project.store.text(joinPath(folder, '.gitignore'));
  return text === undefined ? undefined : ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
});

/** By the project's own `.gitignore` files, of which the nearest that speaks of the path decides. */
function isIgnoredByGit(project: Project, path: string): boolean {
  for (const folder of ['', ...ancestorsOf(path)].reverse()) {
    const verdict = gitRulesIn(project, folder)?.test(path.slice(joinPath(folder, '').length));
    if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
  }
  return false;
}

/** How many ignored things a folder holds, or `undefined` if it holds anything else. */
function ignoredIn(project: Project, folder: string): number | undefined {
  const { entries, failure } = project.store.list(folder);
  if (failure) return undefined;
  let count = 0;
  for (const [name, { kind, link }] of entries) {
    if (KEEPER.test(name)) return undefined;
    const path = joinPath(folder, name);
    const isFolder = kind === 'folder' && link === undefined;
    let inside: number | undefined;
    if (isIgnoredName(name) || LITTER.test(name) || (isFolder && isEnvironment(project.store.list(path)))) inside = 1;
    else if (isFolder) inside = ignoredIn(project, path);
    else if (isIgnoredByGit(project, path)) inside = 1;
    if (inside === undefined) return undefined;
    count += inside;
  }
  return count;
}

const holdsOnlyIgnored = kept(
  'left-over',
  onlyIf<boolean>(false),
  (project, folder) => (ignoredIn(project, folder) ?? 0) > 0,
);

/** Git leaves a resource's folder behind while it holds ignored files. It is then no resource: a fresh clone has none. */
export function isLeftOver(project: Project, resource: Resource): boolean {
  const folder = folderOf(resource);
  const { entries } = project.store.list(folder);
  if (KINDS[resource.kind].files.some(({ name }) => entries.has(name))) return false;
  return holdsOnlyIgnored(project, folder);
}
