import { type TextDocument, Uri, window, workspace } from 'vscode';
import { stringAt, t, valueAt } from '../../../server/engine/api/base.ts';

const MAX_FILES_NAMED = 10;

export function refusalCodeOf(error: unknown): string | undefined {
  return stringAt(error, 'data', 'code');
}

/** Where unsaved files are in the way of a request, offers to save them and asks again. Undefined if the user declines. */
export async function savingFirst<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const files = refusalCodeOf(error) === 'unsaved-changes' && valueAt(error, ['data', 'files']);
      const unsaved = Array.isArray(files) ? unsavedAmong(files.map((file) => Uri.parse(String(file)))) : [];
      if (unsaved.length === 0) throw error;
      if (!(await offerToSave(unsaved))) return undefined;
    }
  }
}

export function unsavedAmong(files: readonly Uri[]): TextDocument[] {
  const wanted = new Set(files.map(String));
  return workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && wanted.has(String(uri)));
}

/** Says whether all are saved now. VS Code itself tells of a save that fails. */
export async function offerToSave(documents: readonly TextDocument[]): Promise<boolean> {
  const names = documents.slice(0, MAX_FILES_NAMED).map(({ uri }) => workspace.asRelativePath(uri));
  const answer = await window.showWarningMessage(
    t('These files must be saved first.', '需要先保存这些文件。'),
    { modal: true, detail: [...names, ...(documents.length > names.length ? ['…'] : [])].join('\n') },
    t('Save and Continue', '保存并继续'),
  );
  if (answer === undefined) return false;
  for (const document of documents) if (!(await document.save())) return false;
  return true;
}
