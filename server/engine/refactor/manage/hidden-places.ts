/** Git, CI and coding agents keep their settings in hidden files, which no rule reads and no write mends. */
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { isWithin, joinPath, nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import type { Notice } from '../../base/change.ts';
import type { Store } from '../../db/store.ts';
import type { FoundEntry } from '../../db/walk.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { folderOf, type Resource, SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { foldersAbove, ignoreLeft, looseTextOf, uncoveredNotices } from './ignored-files.ts';
import { isMarkdown } from './relink.ts';
import { offsetsOfWord } from './whole-words.ts';

const MOST_ENTRIES = 20_000;
const MOST_NOTICES = 30;
/** Stores, caches and history, in which nothing acts on a name. */
const UNSEARCHED =
  /(?:^|\/)(?:\.(?:git|hg|svn|jj|trismind-lsp|tox|nox|venv|DS_Store|\w*_?cache)|node_modules|__pycache__|\.trellis\/(?:tasks|workspace))$/;
const IGNORE_FILE = /(?:^|\/)(?:\.\w*ignore|\.git\/info\/exclude)$/;

/** The hidden files and links of some folders, and all in their hidden folders. */
function hiddenEntries(store: Store, folders: readonly string[]): { entries: FoundEntry[]; complete: boolean } {
  const entries: FoundEntry[] = [];
  const queue = folders.map((folder) => ({ folder, isHidden: false }));
  for (const { folder, isHidden } of queue) {
    if (entries.length + queue.length - folders.length > MOST_ENTRIES) return { entries, complete: false };
    const listing = store.list(folder).entries;
    if (isHidden && (listing.has('pyvenv.cfg') || listing.has('.git'))) continue;
    if (listing.has('.git')) entries.push({ kind: 'file', path: joinPath(folder, '.git/info/exclude') });
    for (const [name, entry] of listing) {
      const path = joinPath(folder, name);
      if (!(isHidden || name.startsWith('.')) || UNSEARCHED.test(path) || path === SETTINGS_FILE) continue;
      if (entry.kind === 'folder' && entry.link === undefined) queue.push({ folder: path, isHidden: true });
      else entries.push({ ...entry, path });
    }
  }
  return { entries, complete: true };
}

/** `folders` are the project's visible ones, and `newFolder` is where the resource goes, if anywhere. */
export function hiddenPlaceNotices(
  { store }: Project,
  folders: readonly string[],
  gone: Resource<FolderKind>,
  newFolder: string | undefined,
): Notice[] {
  const [folder, name, root] = [folderOf(gone), nameOf(gone.id), store.realPath('')];
  const above = foldersAbove(store);
  const stays = (path: string): boolean => newFolder !== undefined || !isWithin(folder, path);
  const { entries, complete } = hiddenEntries(store, [...folders.filter(stays), ...above]);
  const shown = (path: string): string => {
    const depth = above.findIndex((outer) => isWithin(outer, path));
    if (depth >= 0) return '../'.repeat(depth + 1) + path.slice((above[depth] ?? root).length + 1);
    return newFolder !== undefined && isWithin(folder, path) ? newFolder + path.slice(folder.length) : path;
  };
  const real = store.realPath(folder);
  const isLink = store.entry(folder)?.link !== undefined;
  const keepsName = newFolder !== undefined && nameOf(newFolder) === name;

  const notices = entries.flatMap(({ path, kind, link }): Notice[] => {
    const file = shown(path);
    if (link !== undefined && isWithin(real, link) && !isWithin(folder, path) && (!isLink || nameOf(path) === name)) {
      const message = t(
        `This link leads into ${folder}/, which will be gone. Point it elsewhere, or remove it.`,
        `这个链接指向即将不存在的 ${folder}/。请改指别处，或删除它。`,
      );
      return [{ code: 'link-left', message, file }];
    }
    const content = kind === 'file' ? store.fileOnce(path) : undefined;
    const isIgnoreFile = IGNORE_FILE.test(path);
    const text =
      content?.status === 'text' ? content.text : content && isIgnoreFile ? looseTextOf(store, path) : undefined;
    if (text === undefined) return [];
    // In prose, and outside the project, the bare name may mean anything.
    const needsPath = keepsName || isMarkdown(path) || (file.startsWith('../') && !isIgnoreFile);
    const words = needsPath ? [folder, folder.replaceAll('/', '\\')] : [name];
    const offsets = words.flatMap((word) => offsetsOfWord(text, word, gone.kind === 'skill'));
    if (gone.kind === 'mcp') offsets.push(...offsetsOfWord(text.replaceAll('__', '  '), `mcp  ${name}`, false));
    if (offsets.length === 0) return [];
    const lines = new LineIndex(text);
    const said = isIgnoreFile && newFolder !== undefined ? ignoreLeft(newFolder) : mentionLeft(name);
    return [...new Set(offsets.map((at) => lines.positionAt(at).line + 1))].map((line) => ({ ...said, file, line }));
  });
  for (const notice of newFolder === undefined ? [] : uncoveredNotices(store, folder, newFolder))
    if (!notices.some(({ file, line }) => file === notice.file && line === notice.line)) notices.push(notice);
  notices.sort((a, b) => Number(a.code === 'mention-left') - Number(b.code === 'mention-left'));
  if (complete && notices.length <= MOST_NOTICES) return notices;
  const message = t(`More hidden files may name ${quoted(name)}.`, `可能还有其它隐藏文件含有 ${quoted(name)}。`);
  return [...notices.slice(0, MOST_NOTICES), { code: complete ? 'more-mentions' : 'search-incomplete', message }];
}

export function mentionLeft(name: string): Notice {
  const message = t(
    `${quoted(name)} still stands here, as plain text. Change it by hand if it means this resource.`,
    `此处仍有 ${quoted(name)}（普通文本）。如果指的是该资源，请手动修改。`,
  );
  return { code: 'mention-left', message };
}
