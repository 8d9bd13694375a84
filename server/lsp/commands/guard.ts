import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { type Change, isFolderKind, isWithin, nameOf, t } from '../../engine/api/base.ts';
import {
  folderOf,
  type Project,
  referencesIn,
  type Resource,
  splitMember,
  type SymbolId,
} from '../../engine/api/index.ts';
import type { ServedProject } from '../workspace/served-project.ts';

const FILES_NAMED = 5;

/** Every path that a change writes, removes or fills. */
export function pathsOf({ edits, creations, deletions, moves }: Change): string[] {
  return [...edits, ...creations]
    .map(({ path }) => path)
    .concat(
      deletions,
      moves.flatMap(({ from, to }) => [from, to]),
    );
}

/** A write is planned from the disk, so it must neither overwrite unsaved text nor strand a reference in it. */
export function requireSaved(served: ServedProject, change: Change, removed: Resource | undefined): void {
  const unsaved = served.unsavedFiles();
  const touched = touchedAmong(unsaved, change);
  const referring = removed ? unsaved.filter((file) => refersTo(served.project, file, removed)) : [];
  const files = [...new Set([...touched, ...referring])];
  if (files.length === 0) return;
  const names = listed(files);
  const id = removed?.id ?? '';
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
  throw refusal('unsaved-changes', message, served, files);
}

/** For a client that cannot be given the new text: its next save would undo the write. */
export function requireClosed(served: ServedProject, change: Change): void {
  const files = touchedAmong([...served.documents.keys()], change);
  if (files.length === 0) return;
  const names = listed(files);
  const message = t(
    `This would change ${names}, and this editor cannot be told to update an open file. Close it first, or use the command line.`,
    `此操作会修改 ${names}，但无法通知此编辑器更新已打开的文件。请先关闭该文件，或改用命令行。`,
  );
  throw refusal('file-open', message, served, files);
}

function touchedAmong(files: readonly string[], change: Change): string[] {
  const paths = files.length === 0 ? [] : pathsOf(change);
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

/** With the URIs, a client can offer to save just those files. */
function refusal(code: string, message: string, served: ServedProject, files: readonly string[]): Error {
  return new ResponseError(LSPErrorCodes.RequestFailed, message, {
    code,
    files: files.map((file) => served.uriOf(file)),
  });
}
