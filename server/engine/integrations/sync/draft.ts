import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Change, changeOf, type Notice } from '../../base/change.ts';
import { notUtf8, throughLink } from '../../edit/refusals.ts';
import type { Project } from '../../model/project.ts';

/** The files as they will be. Several steps, and several platforms, may each add to one file. */
export class Draft {
  readonly project: Project;
  readonly notices: Notice[] = [];
  readonly #texts = new Map<string, string>();
  readonly #deletions: string[] = [];

  constructor(project: Project) {
    this.project = project;
  }

  /** A file that does not exist is empty. */
  read(path: string): string {
    return this.#texts.get(path) ?? this.#original(path) ?? '';
  }

  write(path: string, text: string): void {
    this.#texts.set(path, text);
  }

  delete(path: string): void {
    this.#deletions.push(path);
  }

  notice(notice: Notice): void {
    const isKnown = this.notices.some(({ file, message }) => file === notice.file && message === notice.message);
    if (!isKnown) this.notices.push(notice);
  }

  change(): Change {
    const files = [...this.#texts].map(([path, text]) => ({ path, text, before: this.#original(path) }));
    return changeOf({
      deletions: this.#deletions,
      creations: files.flatMap(({ path, text, before }) => (before === undefined ? { path, content: text } : [])),
      edits: files.flatMap(({ path, text, before }) =>
        before === undefined || before === text
          ? []
          : { path, before, edits: [{ start: 0, end: before.length, text }] },
      ),
    });
  }

  #original(path: string): string | undefined {
    const file = this.project.store.file(path);
    if (file.status === 'text') return file.text;
    if (file.status === 'missing') return undefined;
    if (file.status === 'undecodable') throw notUtf8(path);
    const cause = file.status === 'unreadable' ? file.cause : file.status;
    if (cause === 'broken') throw throughLink(path, path);
    throw new Refusal(
      'file-unreadable',
      t(
        `Nothing was written, because ${path} cannot be read as a text file (${cause}).`,
        `未写入任何内容，因为无法把 ${path} 作为文本文件读取（${cause}）。`,
      ),
    );
  }
}

/** It never quotes the file, which may hold keys. */
export function unparsable(file: string, line: number, format: string): Refusal {
  return new Refusal(
    'settings-invalid',
    t(
      `Nothing was written, because ${file} is not valid ${format} (line ${line}). Mend it, then sync again.`,
      `未写入任何内容，因为 ${file} 不是有效的 ${format}（第 ${line} 行）。请先修正，再重新同步。`,
    ),
  );
}

export function unexpectedValue(file: string, path: readonly string[]): Refusal {
  const place = path.length === 0 ? file : `${file} ("${path.join('.')}")`;
  return new Refusal(
    'settings-invalid',
    t(
      `Nothing was written, because ${place} holds a kind of value that cannot be added to. Mend it, then sync again.`,
      `未写入任何内容，因为 ${place} 中的值类型不符，无法向其中添加内容。请先修正，再重新同步。`,
    ),
  );
}
