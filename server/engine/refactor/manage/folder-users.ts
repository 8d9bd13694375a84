import { forcing } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { isWithin } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { knowledgeEntryOf, normalizedSource } from '../../model/knowledge-sources.ts';
import { RETRIEVAL_FILE } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { listOf } from './broken-files.ts';
import { byPath, entriesOfProject } from './leftovers.ts';

const MANY_OF = /^(?:abilities|skills|tools\/local)\/[^/]+$/;

/** Each step of an `apply` asks, and few resources change in between. */
const holdsLink = memoized((project, top) =>
  entriesOfProject(project, top).entries.some(({ link }) => link !== undefined),
);

/** Refuses to take away a folder that a symbolic link or an external Knowledge source leads into. */
export function refuseFolderInUse(project: Project, folder: string): void {
  const entry = project.store.entry(folder);
  if (entry?.kind !== 'folder' || entry.link !== undefined) return;
  const real = project.store.realPath(folder);
  const hasNoLink = (top: string): boolean =>
    project.isBystander(top) || (MANY_OF.test(top) && !holdsLink(project, top));
  const inward = entriesOfProject(project, '', hasNoLink).entries.filter(
    ({ path, link }) => link !== undefined && isWithin(real, link) && !isWithin(folder, path),
  );
  const links = byPath(inward).map(({ path }) => t(`${path}: a link`, `${path}: 链接`));
  const sources = idsOf(project, 'knowledge')
    .filter((id) => isWithin(real, externalSourceOf(project, id) ?? ''))
    .map((id) => t(`${RETRIEVAL_FILE}: the external source of "${id}"`, `${RETRIEVAL_FILE}: "${id}" 的外部源`));
  if (links.length + sources.length === 0) return;
  const list = listOf([...links, ...sources]);
  throw new Refusal(
    'folder-in-use',
    t(
      `Something else leads into ${folder}/, and would break. Change it by hand, or ${forcing()} to go ahead:${list}`,
      `以下内容指向 ${folder}/，将会失效。请手动修改，或${forcing()} 继续：${list}`,
    ),
  );
}

/** The real path of an external source that is on this machine. */
export function externalSourceOf(project: Project, id: string): string | undefined {
  const entry = knowledgeEntryOf(project, id);
  // Resolving a network share would touch the network.
  if (!entry?.external || !entry.wellFormed || /^[\\/]{2}/.test(entry.path)) return undefined;
  return project.store.entry(normalizedSource(entry.path))?.link;
}
