import { commandFor } from '../../base/advice.ts';
import { plural, t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { isWithin, joinPath, nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { compareText, quoted } from '../../base/text.ts';
import type { Change, Notice } from '../../base/change.ts';
import { relocator } from '../../base/relocation.ts';
import type { FoundEntry } from '../../db/walk.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { abilityOf, folderOf, parentFolderOf, type Resource, resourceAt, SETTINGS_FILE } from '../../model/layout.ts';
import { isIgnoredName } from '../../base/paths.ts';
import type { Project } from '../../model/project.ts';
import { referencesIn } from '../../model/reference-index.ts';
import { existenceOf } from '../../model/symbols.ts';
import { AGENTS_FILE, findBlock } from '../../edit/markdown/synced-block.ts';
import { hiddenPlaceNotices, mentionLeft } from './hidden-places.ts';
import { hasOwnNamesake } from './unknown-uses.ts';
import { offsetsOfWord } from './whole-words.ts';

const MOST_NOTICES = 50;
/** Beside the resources, a repository may hold anything. */
const MOST_OTHER_ENTRIES = 20_000;
const MOST_OTHER_CHARACTERS = 256_000_000;
const LAYOUT = /^(?:trismind|prompts|abilities|skills|tools|knowledge)(?:\/|$)/;
const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tar|xz|7z|mp[34]|mov|wav|woff2?|[ot]tf|docx|xlsx|pptx|so|dll|exe|bin|pyc|onnx|safetensors|parquet|db|sqlite3?)$/i;

/** The project's files and links, in no fixed order, without hidden folders and Python environments. Links are not followed. */
export function entriesOfProject(
  project: Project,
  top = '',
  passesOver = (folder: string): boolean => project.isBystander(folder),
): { entries: FoundEntry[]; folders: string[]; complete: boolean } {
  const entries: FoundEntry[] = [];
  const folders = [top];
  let others = 0;
  for (const folder of folders) {
    if (passesOver(folder)) continue;
    const listing = project.store.list(folder).entries;
    if (folder !== '' && !LAYOUT.test(folder) && (others += listing.size) > MOST_OTHER_ENTRIES) continue;
    if (folder !== '' && listing.has('pyvenv.cfg')) continue;
    for (const [name, entry] of listing) {
      const path = joinPath(folder, name);
      if (isIgnoredName(name) && path !== SETTINGS_FILE) continue;
      if (entry.kind === 'folder' && entry.link === undefined) folders.push(path);
      else entries.push({ ...entry, path });
    }
  }
  return {
    entries,
    folders: folders.filter((folder) => !passesOver(folder)),
    complete: others <= MOST_OTHER_ENTRIES,
  };
}

export const byPath = (entries: readonly FoundEntry[]): FoundEntry[] =>
  entries.toSorted((a, b) => compareText(a.path, b.path));

/**
 * A notice for each line on which the id of a resource that is gone still stands as a whole word, unless `said` covers
 * that line. The line's text is never quoted, as it may hold a secret.
 */
export function leftoverNotices(
  before: Project,
  change: Change,
  gone: readonly Resource<FolderKind>[],
  said: readonly Notice[],
): Notice[] {
  if (gone.length === 0) return [];
  const [after, relocate] = [before.after(change), relocator(change)];
  const { entries, complete } = entriesOfProject(after);
  const { folders } = entriesOfProject(before);
  const sought = gone.map((resource) => ({ resource, newFolder: relocate(folderOf(resource)), more: 0 }));
  const hidden = sought.flatMap(({ resource, newFolder }) => hiddenPlaceNotices(before, folders, resource, newFolder));
  const covered = new Set(
    said.filter(({ code }) => code === 'markup-removed').map(({ file, line }) => `${file}:${line}`),
  );
  const notices: Notice[] = [];
  let budget = MOST_OTHER_CHARACTERS;
  // What the agent is made of comes first, so that a Knowledge full of a common word does not crowd it out.
  for (const { path: file, kind } of byPath(entries).sort((a, b) => rankOf(a.path) - rankOf(b.path))) {
    if (kind !== 'file' || BINARY.test(file) || (budget < 0 && !after.fileTypeAt(file))) continue;
    const content = after.store.fileOnce(file);
    if (content.status !== 'text') continue;
    budget -= content.text.length;
    for (const each of sought) {
      const name = nameOf(each.resource.id);
      if (!content.text.includes(name)) continue;
      const lines = linesWithId(after, file, content.text, each.resource, nameOf(each.newFolder ?? '') === name);
      const isSynced = file === AGENTS_FILE ? inSyncedBlock(content.text) : () => false;
      const firstSynced = lines.find(isSynced);
      if (firstSynced !== undefined) notices.push(syncNeeded(quoted(name), firstSynced));
      for (const line of lines) {
        if (covered.has(`${file}:${line}`) || isSynced(line)) continue;
        if (notices.length < MOST_NOTICES) notices.push({ ...mentionLeft(name), file, line });
        else each.more++;
      }
    }
  }
  for (const { resource, more } of sought.filter((each) => each.more > 0)) {
    const name = quoted(nameOf(resource.id));
    const rest = t(`${name} also stands on ${plural(more, 'more line')}.`, `另有 ${more} 行也含有 ${name}。`);
    notices.push({ code: 'more-mentions', message: rest });
  }
  if (complete && budget >= 0) return [...hidden, ...notices];
  const names = gone.map(({ id }) => quoted(nameOf(id))).join(', ');
  const partial = t(
    `The folder is too large to search all its text for ${names}. Every known reference was checked.`,
    `目录太大，未能在全部文本中搜索 ${names}。所有已知引用都已检查。`,
  );
  return [...hidden, ...notices, { code: 'search-incomplete', message: partial }];
}

/** Whether a line lies in the block that `sync` wrote. */
function inSyncedBlock(text: string): (line: number) => boolean {
  try {
    const block = findBlock(text);
    const lines = new LineIndex(text);
    return (line) => !!block && lines.positionAt(block.start).line < line && line <= lines.positionAt(block.end).line;
  } catch (error) {
    if (error instanceof Refusal) return () => false;
    throw error;
  }
}

function syncNeeded(name: string, line: number): Notice {
  const message = t(
    `The generated block still names ${name}. Run ${commandFor('sync')}.`,
    `自动生成的区块中仍有 ${name}，请运行 ${commandFor('sync')}。`,
  );
  return { code: 'sync-needed', message, file: AGENTS_FILE, line };
}

function rankOf(path: string): number {
  return !LAYOUT.test(path) && path !== SETTINGS_FILE ? 2 : Number(isWithin(parentFolderOf('knowledge'), path));
}

function linesWithId(
  project: Project,
  file: string,
  text: string,
  gone: Resource<FolderKind>,
  keepsName: boolean,
): number[] {
  // A Node that moves is still known by its name, except in the Ability that it has left.
  const isStillKnown = keepsName && !isWithin(folderOf({ kind: 'ability', id: abilityOf(gone.id) }), file);
  // Beside a Node of the same name, only an address or a path can mean the one that is gone.
  const words =
    isStillKnown || hasOwnNamesake(project, resourceAt(file), gone)
      ? [gone.id, folderOf(gone).slice(parentFolderOf('ability').length + 1)]
      : [nameOf(gone.id)];
  const offsets = words.flatMap((word) => offsetsOfWord(text, word, gone.kind === 'skill')).sort((a, b) => a - b);
  if (offsets.length === 0) return [];
  // A reference that still resolves names something else, such as the server that shares a deleted Tool's name.
  const references = file.endsWith('.py') ? [] : referencesIn(project, file);
  const others = new Set(
    references.filter(({ target }) => existenceOf(project, target) === 'found').map(({ start }) => start),
  );
  const lines = new LineIndex(text);
  return [...new Set(offsets.filter((at) => !others.has(at)).map((at) => lines.positionAt(at).line + 1))];
}
