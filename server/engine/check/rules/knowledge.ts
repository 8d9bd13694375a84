import { t } from '../../base/language.ts';
import { joinPath, nameOf } from '../../base/paths.ts';
import { FILE_START, quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { FoundEntry } from '../../db/walk.ts';
import {
  type KnowledgeEntry,
  knowledgeEntryOf,
  POINTER_NAME,
  sourceEntriesOf,
  sourceFormatOf,
} from '../../model/knowledge-sources.ts';
import { folderOf, RETRIEVAL_FILE, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { hasResource, idsOf } from '../../model/resources.ts';
import { missingFile, readFailure, unlistableFolder } from './files.ts';
import { invalidId } from './ids.ts';
import { defineRule } from './rule.ts';
import { RETRIEVAL, type Field } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { namesOf } from '../../model/values.ts';

const listing = (...ids: string[]): Record<string, string> => ({
  [RETRIEVAL_FILE]: `knowledge:\n${ids.map((id) => `  ${id}:\n    path: knowledge/${id}\n`).join('')}`,
});
const ENTRY = RETRIEVAL.knowledge.at();
const FAQ = { 'knowledge/faq/refunds.md': 'Refunds take five days.\n' };

export const knowledgeUnlisted = defineRule({
  code: 'knowledge-unlisted',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A folder in `knowledge/` has no entry in `retrieval.yaml`.',
      '`knowledge/` 中的目录在 `retrieval.yaml` 中没有条目。',
    ),
  why: () => t('Without an entry it is never searched.', '没有条目的目录不会被检索。'),
  failing: { ...FAQ, ...listing('guides') },
  fixed: { ...FAQ, ...listing('guides', 'faq') },
});

export const knowledgeSource = defineRule({
  code: 'knowledge-source',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'The source of a Knowledge entry is missing from the project, or holds no supported file.',
      'Knowledge 条目的源不在项目中，或其中没有受支持的文件。',
    ),
  why: () => t('Every search of it would find nothing.', '对它的每次检索都不会有结果。'),
  failing: listing('guides', 'faq'),
  fixed: { ...listing('guides', 'faq'), ...FAQ },
});

export const knowledgeFormat = defineRule({
  code: 'knowledge-format',
  level: 'warning',
  origin: 'manual',
  summary: () =>
    t(
      'A file in `knowledge/<id>/` is not `.md`, `.markdown`, `.yaml` or `.yml`.',
      '`knowledge/<id>/` 中的文件不是 `.md`、`.markdown`、`.yaml` 或 `.yml`。',
    ),
  why: () =>
    t(
      'It is never searched, although it looks like part of the Knowledge.',
      '它看起来属于该 Knowledge，却不会被检索。',
    ),
  failing: { 'knowledge/guides/osaka.txt': 'Osaka Castle opens at nine.\n' },
  fixed: { 'knowledge/guides/osaka.md': 'Osaka Castle opens at nine.\n' },
});

export const knowledgeExternal = defineRule({
  code: 'knowledge-external',
  level: 'warning',
  origin: 'inferred',
  summary: () => t('The source of external Knowledge is not on this machine.', '外部 Knowledge 的源不在本机上。'),
  why: () =>
    t(
      'An agent that runs here cannot search it. That is usual in CI, so it is only a warning. Network shares are not looked at.',
      '在本机运行的 Agent 无法检索它。这在 CI 中很常见，因此只是警告。网络共享路径不会被访问。',
    ),
  failing: {
    [RETRIEVAL_FILE]: 'knowledge:\n  guides:\n    path: /mnt/laptop/guides\n    external: true\n',
    'knowledge/guides/SOURCE.md': '/mnt/laptop/guides, 18 files\n',
  },
  fixed: listing('guides'),
});

/** What is wrong with `retrieval.yaml` as a whole: its absence, and entries that no folder could match. */
export function checkRetrieval(project: Project, retrieval: Resource): Diagnostic[] {
  if (!project.store.entry(RETRIEVAL_FILE))
    return idsOf(project, 'knowledge').length > 0 ? [missingFile(project, retrieval, RETRIEVAL_FILE)] : [];
  const view = viewOf(project, 'retrieval');
  return namesOf(view.values.knowledge)
    .filter((id) => !hasResource(project, { kind: 'knowledge', id }))
    .map((id) => invalidId('knowledge', id, view.keyLocation(RETRIEVAL.knowledge.at(id))));
}

export function checkEntry(project: Project, knowledge: Resource): Diagnostic[] | undefined {
  const { id } = knowledge;
  const folder = folderOf(knowledge);
  const view = viewOf(project, 'retrieval');
  if (!view.parsed || !(view.isMap || (view.written ?? null) === null) || view.isWrong(RETRIEVAL.knowledge))
    return undefined;
  const nameOfField = (field: Field): string => view.spelling.nameOf(field);
  if (!Object.hasOwn(view.values.knowledge ?? {}, id)) {
    const [list, path] = [RETRIEVAL.knowledge, ENTRY.path].map(nameOfField);
    const message = t(
      `${folder}/ has no entry. Add ${quoted(id)} under "${list}", with "${path}: ${folder}".`,
      `${folder}/ 没有条目。请在 "${list}" 下添加 ${quoted(id)}，并写上 "${path}: ${folder}"。`,
    );
    return [{ ...view.keyLocation(RETRIEVAL.knowledge), code: 'knowledge-unlisted', message, id }];
  }
  const entry = knowledgeEntryOf(project, id);
  if (!entry || view.isWrong(RETRIEVAL.knowledge.at(id).external)) return undefined;
  if (!entry.wellFormed) {
    const [path, external] = [ENTRY.path, ENTRY.external].map(nameOfField);
    const message = t(
      `The ${path} must be "${folder}", or an absolute path with "${external}: true".`,
      `${path} 必须是 "${folder}"，或带有 "${external}: true" 的绝对路径。`,
    );
    return [atPath(project, id, 'path-escape', message)];
  }
  const pointer = joinPath(folder, POINTER_NAME);
  const failure = entry.external ? project.store.failure(pointer) : undefined;
  if (!failure) return [];
  return [failure.status === 'missing' ? missingFile(project, knowledge, pointer) : readFailure(pointer, failure)];
}

export function checkSources(project: Project, knowledge: Resource): Diagnostic[] | undefined {
  const { id } = knowledge;
  const entry = knowledgeEntryOf(project, id);
  if (entry && !entry.wellFormed) return undefined;
  const found = sourceEntriesOf(project, id);
  if (!found) return entry && [absentSource(project, id, entry)];
  const diagnostics = found.flatMap((file) => checkSourceFile(project, file, entry?.external ?? false) ?? []);
  if (entry && !found.some(({ kind, path }) => kind !== 'folder' && sourceFormatOf(path))) {
    const path = quoted(entry.path);
    const message = t(
      `The source ${path} holds no .md, .markdown, .yaml or .yml file.`,
      `源 ${path} 中没有 .md、.markdown、.yaml 或 .yml 文件。`,
    );
    diagnostics.push(atPath(project, id, 'knowledge-source', message));
  }
  // A report's paths are relative to the root, so a fault in an external file is shown on the entry.
  return entry?.external ? diagnostics.map(({ code, message }) => atPath(project, id, code, message)) : diagnostics;
}

function checkSourceFile(project: Project, { path, kind }: FoundEntry, external: boolean): Diagnostic | undefined {
  if (kind === 'folder') return unlistableFolder(project, path, RETRIEVAL_FILE);
  if (sourceFormatOf(path)) {
    const failure = project.store.failure(path);
    return failure && readFailure(path, failure);
  }
  if (external || /^(thumbs\.db|desktop\.ini)$/i.test(nameOf(path))) return undefined;
  const name = quoted(nameOf(path));
  const message = t(
    `${name} is never searched. Knowledge takes .md, .markdown, .yaml and .yml files.`,
    `${name} 不会被检索。Knowledge 只支持 .md、.markdown、.yaml 和 .yml 文件。`,
  );
  return { file: path, ...FILE_START, code: 'knowledge-format', message };
}

function absentSource(project: Project, id: string, entry: KnowledgeEntry): Diagnostic {
  const path = quoted(entry.path);
  return entry.external
    ? atPath(
        project,
        id,
        'knowledge-external',
        t(`The external source ${path} is not on this machine.`, `外部源 ${path} 不在本机上。`),
      )
    : atPath(
        project,
        id,
        'knowledge-source',
        t(`The source ${path} is missing from the project.`, `项目中没有源 ${path}。`),
      );
}

function atPath(project: Project, id: string, code: Diagnostic['code'], message: string): Diagnostic {
  const [view, field] = [viewOf(project, 'retrieval'), RETRIEVAL.knowledge.at(id).path];
  return { ...view.valueLocation(field), code, message, path: view.pathOf(field) };
}
