import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KINDS } from '../base/kinds.ts';
import { isAbsolutePath, isWithin, parentOf } from '../base/paths.ts';
import { findPath } from '../db/walk.ts';
import { memoized, type Project } from './project.ts';
import { settingsOf } from './settings.ts';
import { validItems } from './values.ts';
import { t } from '../base/language.ts';
import { quoted } from '../base/text.ts';

/** In the search path: the folder of the template that names the fragment. */
const HERE = '$here';

/** Where a template's name leads. For what is not found, `path` is the first place that was tried. */
export interface Lookup {
  /** What is `outside` the project, or `hidden` as `.env` is, is never read. */
  readonly status: 'found' | 'missing' | 'outside' | 'hidden';
  readonly path: string;
}

const searchPathOf = memoized((project) => {
  const folders = validItems(settingsOf(project).template?.search_path);
  return folders.length > 0 ? folders : [HERE, KINDS.prompt.folder, '.'];
}, isDeepStrictEqual);

/** The folders in which a template's fragments are looked for, in order. The root is ".". */
export function searchFoldersOf(project: Project, template: string): string[] {
  const folders = searchPathOf(project).map((folder) =>
    posix.join(
      folder.replaceAll('\\', '/').replace(HERE, () => parentOf(template) || '.'),
      '.',
    ),
  );
  return [...new Set(folders)];
}

const isOutside = (path: string): boolean => isAbsolutePath(path) || isWithin('..', path);
const isHidden = (path: string): boolean => /(?:^|\/)\.[^/]/.test(path);

export function lookUpTemplate(project: Project, template: string, name: string): Lookup {
  if (isAbsolutePath(name)) return { status: 'outside', path: '..' };
  const { store } = project;
  const candidates = searchFoldersOf(project, template).map((folder) => posix.join(folder, name));
  for (const candidate of candidates) {
    const path = isOutside(candidate) ? undefined : findPath(store, candidate);
    if (path === undefined || store.entry(path)?.kind === 'folder') continue;
    const [real, root] = [store.realPath(path), store.realPath('')];
    if (!isWithin(root, real)) return { status: 'outside', path };
    return { status: isHidden(path) || isHidden(real.slice(root.length)) ? 'hidden' : 'found', path };
  }
  const [first = ''] = candidates;
  return isOutside(first) ? { status: 'outside', path: '..' } : { status: 'missing', path: first };
}

export function whyNotRead(status: Lookup['status'], name: string): string {
  return status === 'hidden'
    ? t(`${quoted(name)} is a hidden file, which is never read.`, `${quoted(name)} 是隐藏文件，不会被读取。`)
    : t(
        `${quoted(name)} is outside the project, and is never read. Move the file into the project.`,
        `${quoted(name)} 在项目之外，不会被读取。请把文件移到项目内。`,
      );
}
