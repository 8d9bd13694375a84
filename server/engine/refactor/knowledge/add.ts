import { plural, t } from '../../base/language.ts';
import { isAbsolutePath, isWithin } from '../../base/paths.ts';
import { type Change, changeOf, type FileCreation, type Notice, type Plan } from '../../base/change.ts';
import { editYaml } from '../../edit/yaml/edit.ts';
import { type FoundEntry, walk } from '../../db/walk.ts';
import { isValidId } from '../../model/ids.ts';
import {
  knowledgeEntryOf,
  POINTER_NAME,
  sourceEntriesOf,
  normalizedSource,
  type KnowledgeEntry,
} from '../../model/knowledge-sources.ts';
import { folderOf, RETRIEVAL_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { requireFreeId } from '../../model/require.ts';
import { relativeSource, requireApartFromProject } from './source-path.ts';
import { missingSource, readableFiles, textOf } from './source-files.ts';
import { newDocument } from '../kinds/kind.ts';
import { viewOf } from '../../model/views.ts';
import { RETRIEVAL } from '../../model/fields.ts';

export interface AddedKnowledge {
  /** The entry's `path`. */
  readonly source: string;
  readonly files: number;
  readonly copied: boolean;
}

/** Copies a source that is relative to the root, or registers an absolute one in place. */
export function planKnowledge(project: Project, id: string, path: string): Plan<AddedKnowledge> {
  const folder = folderOf({ kind: 'knowledge', id });
  const source = isAbsolutePath(path) ? normalizedSource(path) : relativeSource(project, path);
  // Files that were put in their place by hand lack only their entry.
  const isUnlisted = isValidId('knowledge', id) && !knowledgeEntryOf(project, id);
  if (source === folder && isUnlisted) return planOwnFolder(project, id, folder);
  requireFreeId(project, 'knowledge', id);
  return isAbsolutePath(path) ? planExternal(project, id, source) : planCopy(project, id, source);
}

function planOwnFolder(project: Project, id: string, folder: string): Plan<AddedKnowledge> {
  const files = readableFiles(project, folder, sourceEntriesOf(project, id));
  return {
    change: withEntry(project, id, { path: folder }, []),
    notices: [],
    details: { source: folder, files: files.length, copied: false },
  };
}

function planCopy(project: Project, id: string, source: string): Plan<AddedKnowledge> {
  const { store } = project;
  const top = store.entry(source);
  if (!top) throw missingSource(source);
  requireApartFromProject(project, source);
  const found = top.kind === 'folder' ? walk(store, source, { followLinks: true }) : [{ ...top, path: source }];
  // A link must not bring a file from elsewhere on this machine into a project that may be published.
  const staysInside = ({ path }: FoundEntry): boolean => isWithin(store.disk.realRoot, store.realPath(path));
  const inside = found.filter(staysInside);
  const linksOut = found.filter((entry) => entry.link !== undefined && !staysInside(entry));
  const files = readableFiles(project, source, inside);
  const folder = folderOf({ kind: 'knowledge', id });
  const copies = files.map(({ path, name }) => ({
    path: `${folder}/${name}`,
    content: bytesOf(project, path),
  }));
  return {
    change: withEntry(project, id, { path: folder }, copies),
    notices: leftOutNotices(linksOut, inside.filter(({ kind }) => kind !== 'folder').length - files.length),
    details: { source: folder, files: files.length, copied: true },
  };
}

/** Of the file itself, where the path is a link to it. */
function bytesOf(project: Project, path: string): FileCreation['content'] {
  const found = project.store.exact(project.store.entry(path)?.link ?? path, Infinity);
  return 'status' in found ? textOf(project, path) : found.content;
}

function planExternal(project: Project, id: string, source: string): Plan<AddedKnowledge> {
  const entry = { path: source, external: true };
  // Listed through its entry, so that the files counted here are those that validation and search will see.
  const found = sourceEntriesOf(project.after(withEntry(project, id, entry, [])), id);
  if (found) requireApartFromProject(project, source);
  const files = readableFiles(project, source, found);
  const pointer = {
    path: `${folderOf({ kind: 'knowledge', id })}/${POINTER_NAME}`,
    content: `# ${id}\n\nThis Knowledge is read in place. Its files are never copied, changed or deleted.\n\n- source: \`${source}\`\n- files: ${files.length}\n`,
  };
  return {
    change: withEntry(project, id, entry, [pointer]),
    notices: [],
    details: { source, files: files.length, copied: false },
  };
}

function withEntry(
  project: Project,
  id: string,
  entry: KnowledgeEntry['values'],
  creations: readonly FileCreation[],
): Change {
  if (!project.store.entry(RETRIEVAL_FILE)) {
    const content = newDocument(project, 'retrieval', { knowledge: { [id]: entry } });
    return changeOf({ creations: [...creations, { path: RETRIEVAL_FILE, content }] });
  }
  const before = textOf(project, RETRIEVAL_FILE);
  const edits = editYaml(RETRIEVAL_FILE, before, viewOf(project, 'retrieval').set(RETRIEVAL.knowledge.at(id), entry));
  return changeOf({ creations, edits: [{ path: RETRIEVAL_FILE, before, edits }] });
}

function leftOutNotices(links: readonly FoundEntry[], otherFiles: number): Notice[] {
  const notices: Notice[] = links.map(({ path }) => ({
    code: 'link-skipped',
    file: path,
    message: t('This link leads out of the project, and is not copied.', '此链接指向项目之外，因此不复制。'),
  }));
  if (otherFiles === 0) return notices;
  const message = t(
    `Left out ${plural(otherFiles, 'file')} of other types than Markdown and YAML.`,
    `已忽略 ${otherFiles} 个不是 Markdown 或 YAML 的文件。`,
  );
  return [...notices, { code: 'files-skipped', message }];
}
