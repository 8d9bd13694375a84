import { join } from 'node:path';
import { isRecord, stringAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Disk } from './disk.ts';
import { BACKUP_FOLDER, isProjectPath, JOURNAL_FILE, STATE_FOLDER } from './paths.ts';
import { about } from '../../edit/refusals.ts';

const JOURNAL_VERSION = 1;
const MAX_JOURNAL_BYTES = 256 * 1024 * 1024;

/** One rename in the project. `old` and `new` are fingerprints. Steps are stored: see docs/writes.md. */
export type Step =
  | { readonly do: 'replace'; readonly path: string; readonly old: string; readonly new: string }
  | { readonly do: 'delete'; readonly path: string; readonly old: string }
  | { readonly do: 'move'; readonly path: string; readonly to: string }
  | { readonly do: 'mkdir'; readonly path: string }
  | { readonly do: 'create'; readonly path: string; readonly new: string };

export interface Journal {
  readonly steps: readonly Step[];
  /** The commit that git had checked out, if any. */
  readonly head?: string;
}

/** The journal appears whole or not at all, and after the backups that it names. */
export function writeJournal(disk: Disk, root: string, { steps, head }: Journal): void {
  const lines = steps.map((step) => JSON.stringify(step)).join(',\n');
  const start = `"version":${JOURNAL_VERSION}${head ? `,"head":"${head}"` : ''}`;
  const draft = join(root, BACKUP_FOLDER, 'journal.new');
  about(JOURNAL_FILE, () => {
    disk.create(draft, `{${start},"steps":[\n${lines}\n]}\n`, { flush: true });
    disk.flushFolder(join(root, BACKUP_FOLDER));
    disk.rename(draft, join(root, JOURNAL_FILE));
    disk.flushFolder(join(root, STATE_FOLDER));
    disk.flushFolder(root);
  });
}

export function hasJournal(disk: Disk, root: string): boolean {
  return about(JOURNAL_FILE, () => disk.stat(join(root, JOURNAL_FILE))) !== undefined;
}

/** The journal of the interrupted write, if there is one. It may have come from anywhere. */
export function readJournal(disk: Disk, root: string): Journal | undefined {
  const file = join(root, JOURNAL_FILE);
  const stats = about(JOURNAL_FILE, () => disk.stat(file));
  if (!stats) return undefined;
  const readable = stats.isFile() && stats.size <= MAX_JOURNAL_BYTES;
  const journal = readable ? parseJson(about(JOURNAL_FILE, () => disk.read(file)).toString()) : undefined;
  const version = valueAt(journal, ['version']);
  const steps = valueAt(journal, ['steps']);
  if (typeof version === 'number' && version !== JOURNAL_VERSION) {
    throw new Refusal(
      'journal-version',
      t(
        `${file} records an interrupted write in format ${version}, which this trismind-lsp does not know. Nothing was touched. Run the version that wrote it, or a newer one.`,
        `${file} 以格式 ${version} 记录了一次被中断的写入，当前的 trismind-lsp 不认识该格式，未改动任何文件。请运行写下它的版本或更新的版本。`,
      ),
    );
  }
  if (version === JOURNAL_VERSION && Array.isArray(steps) && steps.every(isStep)) {
    return { steps, head: stringAt(journal, 'head') };
  }
  const folder = join(root, STATE_FOLDER);
  throw new Refusal(
    'journal-invalid',
    t(
      `${file} is damaged, or names a path outside the project's files. Nothing was touched. Take what you need from ${folder}, then remove that folder.`,
      `${file} 已损坏，或包含项目文件之外的路径，未改动任何文件。请从 ${folder} 取出需要的内容，然后删除该目录。`,
    ),
  );
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isPath = (value: unknown): boolean => typeof value === 'string' && isProjectPath(value);
const isHash = (value: unknown): boolean => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);

function isStep(step: unknown): step is Step {
  if (!isRecord(step) || !isPath(step.path)) return false;
  switch (step.do) {
    case 'replace':
      return isHash(step.old) && isHash(step.new);
    case 'delete':
      return isHash(step.old);
    case 'move':
      return isPath(step.to);
    case 'create':
      return isHash(step.new);
    default:
      return step.do === 'mkdir';
  }
}
