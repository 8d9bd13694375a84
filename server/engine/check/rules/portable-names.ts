import { groupBy } from '../../base/data.ts';
import { isFolderKind, KINDS } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { foldName, isIgnoredName, joinPath, nameOf } from '../../base/paths.ts';
import { compareText, FILE_START, quoted } from '../../base/text.ts';
import type { Entry } from '../../db/disk.ts';
import { isEnvironment } from '../../db/walk.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isReservedOnWindows, isValidId } from '../../model/ids.ts';
import { CONFIG_FILE, folderOf, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { defineRule } from './rule.ts';

export const nameUnportable = defineRule({
  code: 'name-unportable',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'Windows or macOS cannot check out a file or folder of this name.',
      'Windows 或 macOS 无法检出该名称的文件或目录。',
    ),
  why: () =>
    t(
      'Windows refuses `con`, `aux`, `nul` and their like, with any extension, the characters `<>:"\\|?*`, and a last dot or space. Both systems take names that differ only in case for one file.',
      'Windows 不允许 `con`、`aux`、`nul` 等名称（带扩展名也不行）、字符 `<>:"\\|?*`，以及末尾的点或空格。两种系统都会把只有大小写不同的名称当作同一个文件。',
    ),
  failing: { 'knowledge/guides/why?.md': 'Because.\n' },
  fixed: { 'knowledge/guides/why.md': 'Because.\n' },
});

// oxlint-disable-next-line no-control-regex
const FORBIDDEN = /[<>:"\\|?*\0-\x1f]/;

function whyRefused(name: string): string | undefined {
  if (isReservedOnWindows(name)) return t('Windows reserves that name', '它是 Windows 的保留名称');
  const character = FORBIDDEN.exec(name)?.[0];
  if (character)
    return t(`Windows allows no ${quoted(character)} in a name`, `Windows 不允许名称中含有 ${quoted(character)}`);
  return /[. ]$/.test(name) ? t('Windows allows no last dot or space', 'Windows 不允许名称以点或空格结尾') : undefined;
}

function unportable(file: string, why: string, shownOn: string): Diagnostic {
  const name = quoted(nameOf(file));
  const message = t(
    `${name} cannot be checked out everywhere: ${why}. Rename it.`,
    `${name} 无法在所有系统上检出：${why}。请重命名。`,
  );
  return { file, ...FILE_START, code: 'name-unportable', message, shownOn };
}

function isResource(path: string): boolean {
  const resource = resourceAt(path);
  return resource !== undefined && isFolderKind(resource.kind) && folderOf(resource) === path;
}

/** The faults in a folder and under it, but not those of the resources in it. */
function faultsUnder(project: Project, folder: string, shownOn: string): Diagnostic[] {
  const listing = project.store.list(folder);
  if (isEnvironment(listing)) return [];
  const holdsResources = isResource(joinPath(folder, 'any'));
  const own: [string, Entry][] = [];
  for (const found of listing.entries)
    if (!isIgnoredName(found[0]) && !(holdsResources && found[1].kind === 'folder')) own.push(found);
  if (own.length === 0) return [];
  const twins = groupBy(own.map(([name]) => name).sort(compareText), foldName);
  return own.flatMap(([name, { kind, link }]) => {
    const path = joinPath(folder, name);
    // Lower case sorts last, and is most likely the one to keep.
    const kept = twins.get(foldName(name))?.at(-1) ?? name;
    const why =
      kept === name
        ? whyRefused(name)
        : t(`Windows and macOS take it for ${quoted(kept)}`, `Windows 和 macOS 会把它当作 ${quoted(kept)}`);
    const inside = kind === 'folder' && link === undefined ? faultsUnder(project, path, shownOn) : [];
    return why ? [unportable(path, why, shownOn), ...inside] : inside;
  });
}

/** A resource answers for its folder. The settings answer for the rest of the layout. */
export function unportableNames(project: Project, resource: Resource): Diagnostic[] {
  if (resource.kind === 'settings') {
    const tops = Object.values(KINDS).flatMap((row) => (row === KINDS.node ? [] : (row.folder.split('/')[0] ?? [])));
    return [...new Set(tops)].flatMap((top) =>
      top && !isIgnoredName(top) ? faultsUnder(project, top, CONFIG_FILE) : [],
    );
  }
  if (!isFolderKind(resource.kind)) return [];
  const [folder, main] = [folderOf(resource), mainFileOf(resource)];
  // Any other fault in this name makes it an invalid id.
  const why = isValidId(resource.kind, nameOf(folder)) && whyRefused(nameOf(folder));
  const own = why ? [unportable(folder, why, main)] : [];
  const { size } = project.store.list(folder).entries;
  return size === project.presentFilesOf(resource).length ? own : [...own, ...faultsUnder(project, folder, main)];
}
