import { t } from '../base/language.ts';
import { LineIndex } from '../base/line-index.ts';
import { Refusal } from '../base/refusal.ts';
import {
  type KnowledgeEntry,
  knowledgeEntryOf,
  sourceEntriesOf,
  normalizedSource,
} from '../model/knowledge-sources.ts';
import { folderOf, RETRIEVAL_FILE } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import type { Passage, Source } from '../retrieval/passages.ts';
import { requireResource } from '../model/require.ts';
import { supportedFiles, textOf } from '../refactor/knowledge/source-files.ts';
import type { Host } from '../base/host.ts';
import { RETRIEVAL } from '../model/fields.ts';

const DEFAULT_LIMIT = 5;
const DEFAULT_CHUNK_SIZE = 800;
const MEGABYTE = 1e6;

export async function passagesFor(
  project: Project,
  id: string,
  query: string,
  { signal, onProgress }: Host,
): Promise<Passage[]> {
  const entry = entryOf(project, id);
  const sources = sourcesOf(project, id, entry);
  const step = t(`Reading ${id} (MB)`, `正在读取 ${id}（MB）`);
  const options = {
    limit: countOr(entry.values.top_k, DEFAULT_LIMIT),
    chunkSize: countOr(entry.values.chunk_size, DEFAULT_CHUNK_SIZE),
    signal,
    onBytes(done: number, total: number): void {
      const all = Math.ceil(total / MEGABYTE);
      onProgress?.(step, done < total ? Math.floor(done / MEGABYTE) : all, all);
    },
  };
  const { samplePassages, searchPassages } = await import('../retrieval/index.ts');
  return query.trim() === '' ? samplePassages(sources, options) : searchPassages(sources, query, options);
}

function entryOf(project: Project, id: string): KnowledgeEntry {
  if (project.store.entry(RETRIEVAL_FILE) && !project.facts(RETRIEVAL_FILE).parsed) throw brokenRetrieval(project);
  const folder = folderOf(requireResource(project, 'knowledge', id));
  const entry = knowledgeEntryOf(project, id);
  if (entry?.wellFormed) return entry;
  const fields = [RETRIEVAL.knowledge.at().path, RETRIEVAL.knowledge.at().external];
  const [path, external] = fields.map((field) => project.spellingOf('retrieval').nameOf(field));
  if (entry) {
    throw new Refusal(
      'path-escape',
      t(
        `The ${path} of Knowledge "${id}" in ${RETRIEVAL_FILE} must be ${folder}, or absolute with "${external}: true".`,
        `${RETRIEVAL_FILE} 中 Knowledge "${id}" 的 ${path} 必须是 ${folder}，或者是带 "${external}: true" 的绝对路径。`,
      ),
    );
  }
  throw new Refusal(
    'knowledge-unlisted',
    t(
      `Knowledge "${id}" has no entry with a ${path} in ${RETRIEVAL_FILE}. Give it "${path}: ${folder}".`,
      `Knowledge "${id}" 在 ${RETRIEVAL_FILE} 中没有带 ${path} 的条目。请为它加上 "${path}: ${folder}"。`,
    ),
  );
}

function brokenRetrieval(project: Project): Refusal {
  const lines = new LineIndex(textOf(project, RETRIEVAL_FILE));
  const { code, start, message } = project.facts(RETRIEVAL_FILE).faults[0] ?? {
    code: 'yaml-syntax',
    start: 0,
    message: '',
  };
  const place = `${RETRIEVAL_FILE}:${lines.positionAt(start).line + 1}`;
  return new Refusal(code, t(`Cannot parse ${place}. ${message}`, `无法解析 ${place}。${message}`));
}

/** A value that the schema rejects is reported by validation, and need not stop a search. */
function countOr(value: number | undefined, fallback: number): number {
  return value !== undefined && Number.isInteger(value) && value > 0 ? value : fallback;
}

function sourcesOf(project: Project, id: string, entry: KnowledgeEntry): Source[] {
  const top = entry.external ? normalizedSource(entry.path) : folderOf({ kind: 'knowledge', id });
  // Nothing watches a folder outside the project.
  if (entry.external) project.store.refresh([top]);
  return supportedFiles(project, top, sourceEntriesOf(project, id)).map(({ path, name, format }) => ({
    file: path,
    name,
    format,
    size: project.store.stamp(path).size,
    read: () => textOf(project, path),
  }));
}
