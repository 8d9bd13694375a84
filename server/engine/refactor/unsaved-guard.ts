import { isFolderKind } from '../base/kinds.ts';
import { t } from '../base/language.ts';
import { isWithin, nameOf } from '../base/paths.ts';
import { Refusal } from '../base/refusal.ts';
import { folderOf, type Resource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { splitMember, type SymbolId } from '../model/reference.ts';
import { referencesIn } from '../model/reference-index.ts';

const FILES_NAMED = 5;

/** With the files, a client can offer to save or close just those. */
export class FilesInTheWay extends Refusal {
  readonly files: readonly string[];

  constructor(code: string, message: string, files: readonly string[]) {
    super(code, message);
    this.files = files;
  }
}

/** A write is planned from the disk, so it must neither overwrite unsaved text nor strand a reference in it. */
export function requireSaved(seen: Project, paths: readonly string[], removed: readonly Resource[] = []): void {
  const unsaved = seen.store.unsavedFiles;
  const touched = touchedAmong(unsaved, paths);
  const referring = unsaved.filter((file) => removed.some((resource) => refersTo(seen, file, resource)));
  const files = [...new Set([...touched, ...referring])];
  if (files.length === 0) return;
  const names = listed(files);
  const id = removed.find((resource) => referring.some((file) => refersTo(seen, file, resource)))?.id ?? '';
  const message =
    touched.length === files.length
      ? t(
          `This would change ${names}, where there are unsaved changes. Save or discard them first.`,
          `此操作会修改 ${names}，而其中有未保存的更改。请先保存或放弃这些更改。`,
        )
      : t(
          `Unsaved changes in ${names} refer to "${id}" or would be overwritten. Save or discard them first.`,
          `${names} 中未保存的更改引用了 "${id}"，或会被覆盖。请先保存或放弃这些更改。`,
        );
  throw new FilesInTheWay('unsaved-changes', message, files);
}

/** For a client that cannot be given the new text: its next save would undo the write. */
export function requireClosed(open: readonly string[], paths: readonly string[]): void {
  const files = touchedAmong(open, paths);
  if (files.length === 0) return;
  const names = listed(files);
  const message = t(
    `This would change ${names}, and this editor cannot be told to update an open file. Close it first.`,
    `此操作会修改 ${names}，但无法通知此编辑器更新已打开的文件。请先关闭该文件。`,
  );
  throw new FilesInTheWay('file-open', message, files);
}

function touchedAmong(files: readonly string[], paths: readonly string[]): string[] {
  return files.filter((file) => paths.some((path) => isWithin(path, file)));
}

function refersTo(project: Project, file: string, resource: Resource): boolean {
  const folder = folderOf(resource);
  const isInside = ({ target }: { target: SymbolId }): boolean => isWithin(folder, placeOf(target) ?? '');
  if (referencesIn(project, file).some(isInside)) return true;
  // Half-typed text gives no references, so there the bare word must do.
  const words = project.fileTypeAt(file) && !project.facts(file).parsed ? project.store.text(file) : undefined;
  return words?.split(/[^\p{L}\p{N}_-]+/u).includes(nameOf(resource.id)) ?? false;
}

/** The path of what a symbol names, or of the resource that declares it. */
function placeOf(symbol: SymbolId): string | undefined {
  const { kind, id } = symbol;
  if (kind === 'file') return id;
  if (kind === 'input' || kind === 'output') return folderOf({ kind: 'node', id: splitMember(symbol).owner });
  return isFolderKind(kind) ? folderOf({ kind, id }) : undefined;
}

function listed(files: readonly string[]): string {
  return files.slice(0, FILES_NAMED).join(', ') + (files.length > FILES_NAMED ? ', …' : '');
}
