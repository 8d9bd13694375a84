import { t } from '../../base/language.ts';
import { isWithin } from '../../base/paths.ts';
import { UsageError } from '../../base/refusal.ts';
import { planKnowledge } from '../knowledge/add.ts';
import { externalSourceOf } from '../manage/folder-users.ts';
import { knowledgeEntryOf, sourceFilesOf, sourceFormatOf } from '../../model/knowledge-sources.ts';
import { folderOf, RETRIEVAL_FILE } from '../../model/layout.ts';
import { idsOf } from '../../model/resources.ts';
import { itemOf, type ManagedKind, type ResourceItem } from './kind.ts';
import { viewOf } from '../../model/views.ts';
import { RETRIEVAL } from '../../model/fields.ts';

/** For an external source, `path` is its absolute path. */
export interface KnowledgeItem extends ResourceItem<'knowledge'> {
  readonly files: number;
  readonly format: 'markdown' | 'yaml' | 'mixed' | null;
  readonly external: boolean;
  readonly modified: string | null;
}

export const knowledge: ManagedKind<KnowledgeItem> = {
  list: (project) =>
    idsOf(project, 'knowledge').map((id) => {
      const entry = knowledgeEntryOf(project, id);
      const files = sourceFilesOf(project, id);
      const [format = null, other] = new Set(files.map(sourceFormatOf));
      const newest = files.reduce(
        (time, file) => Math.max(time, project.store.stamp(file).modified ?? time),
        -Infinity,
      );
      return {
        ...itemOf('knowledge', id),
        ...(entry?.external ? { path: entry.path } : {}),
        files: files.length,
        format: other ? 'mixed' : format,
        external: entry?.external ?? false,
        modified: newest === -Infinity ? null : new Date(newest).toISOString(),
      };
    }),

  create(project, id, { path }) {
    if (path !== undefined) return planKnowledge(project, id, path);
    throw new UsageError('invalid-input', t('"path" is required for Knowledge.', '新建 Knowledge 时缺少 "path"。'));
  },

  delete(mending, id) {
    const { project } = mending;
    const [view, field] = [viewOf(project, 'retrieval'), RETRIEVAL.knowledge.at(id)];
    if (view.has(field)) mending.editYaml(RETRIEVAL_FILE, ...view.remove(field));
    const entry = knowledgeEntryOf(project, id);
    const folder = project.store.realPath(folderOf({ kind: 'knowledge', id }));
    if (entry?.external && !isWithin(folder, externalSourceOf(project, id) ?? '')) {
      mending.notice('source-kept', t(`The external source ${entry.path} stays.`, `外部源 ${entry.path} 不会被删除。`));
    }
    return {};
  },

  rename(mending, id, newName) {
    const [view, field] = [viewOf(mending.project, 'retrieval'), RETRIEVAL.knowledge.at(id)];
    if (!view.has(field)) return;
    mending.editYaml(RETRIEVAL_FILE, ...view.rename(field, newName));
    const entry = knowledgeEntryOf(mending.project, id);
    if (!entry?.wellFormed || entry.external) return;
    const start = entry.path.lastIndexOf(id);
    mending.editYaml(RETRIEVAL_FILE, ...view.replaceIn(field.path, { start, end: start + id.length, text: newName }));
  },
};
