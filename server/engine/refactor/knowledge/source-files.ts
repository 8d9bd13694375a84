import { t } from '../../base/language.ts';
import { joinPath, nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { ReadFailure } from '../../db/disk.ts';
import type { FoundEntry } from '../../db/walk.ts';
import { sourceFormatOf } from '../../model/knowledge-sources.ts';
import type { Project } from '../../model/project.ts';
import { readFailure } from '../../check/rules/files.ts';

const MOST_FAULTS_SHOWN = 10;

export interface SourceFile {
  readonly path: string;
  /** The path inside the source; for a source that is one file, its name. */
  readonly name: string;
  readonly format: 'markdown' | 'yaml';
}

export function missingSource(path: string): Refusal {
  return new Refusal('source-missing', t(`The source ${path} does not exist.`, `源 ${path} 不存在。`));
}

/** The supported files among what was found at `top`. Refuses a source that is missing, or has none. */
export function supportedFiles(
  project: Project,
  top: string,
  entries: readonly FoundEntry[] | undefined,
): SourceFile[] {
  if (!entries) throw missingSource(top);
  for (const folder of [top, ...entries.filter(({ kind }) => kind === 'folder').map(({ path }) => path)]) {
    const cause = project.store.list(folder).failure;
    if (cause) throw unreadable(folder, { status: 'unreadable', cause });
  }
  const files = entries.flatMap(({ kind, path }) => {
    const format = kind === 'folder' ? undefined : sourceFormatOf(path);
    return format ? [{ path, format, name: path === top ? nameOf(path) : path.slice(joinPath(top, '').length) }] : [];
  });
  if (files.length > 0) return files;
  throw new Refusal(
    'source-empty',
    t(
      `The source ${top} holds no supported file (.md, .markdown, .yaml or .yml).`,
      `源 ${top} 中没有受支持的文件（.md、.markdown、.yaml 或 .yml）。`,
    ),
  );
}

/** As `supportedFiles`, but also refuses if any cannot be read as text, naming each. */
export function readableFiles(project: Project, top: string, entries: readonly FoundEntry[] | undefined): SourceFile[] {
  const files = supportedFiles(project, top, entries);
  const faults = files.flatMap(({ path }) => {
    const failure = project.store.failure(path);
    return failure ? [readFailure(path, failure)] : [];
  });
  if (!faults[0]) return files;
  const lines = faults.slice(0, MOST_FAULTS_SHOWN).map(({ message }) => message);
  const more = faults.length - lines.length;
  if (more > 0) lines.push(t(`…and ${more} more.`, `……另有 ${more} 个。`));
  throw new Refusal(faults[0].code, lines.join('\n'));
}

export function textOf(project: Project, path: string): string {
  const content = project.store.fileOnce(path);
  if (content.status !== 'text') throw unreadable(path, content);
  return content.text;
}

function unreadable(path: string, failure: ReadFailure): Refusal {
  const { code, message } = readFailure(path, failure);
  return new Refusal(code, message);
}
