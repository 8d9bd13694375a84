import { ProgressLocation, type TextDocument, Uri, window, workspace } from 'vscode';
import { isRecord, type Notice, stringAt, t, valueAt, type WriteSummary } from '../../../server/engine/api/base.ts';
import { withoutLinks } from '../messages.ts';
import type { Services } from '../services.ts';
import { describeNotice } from './preview.ts';
import { reloadTabs } from './reload.ts';
import { followTabs } from './tabs.ts';

const MAX_NOTICES_SHOWN = 3;
const MAX_FILES_NAMED = 10;

export function refusalCodeOf(error: unknown): string | undefined {
  return stringAt(error, 'data', 'code');
}

/** Runs a workspace command, for a menu or for a code action, and tidies up after a write. */
export async function runCommand(
  services: Services,
  command: string,
  argument: Readonly<Record<string, unknown>>,
): Promise<unknown> {
  const result = await askSavingFirst<unknown>(services, command, argument);
  if (!isWrite(result) || argument.dryRun) return result;
  const root = stringAt(argument, 'root') ?? rootOf(services, stringAt(argument, 'uri'));
  if (root !== undefined) {
    const at = (path: string): Uri => Uri.joinPath(Uri.parse(root), path);
    const moves = result.moved.map(({ from, to }) => ({ oldUri: at(from), newUri: at(to) }));
    await followTabs(result.deleted.map(at), moves);
    await reloadTabs([...result.updated, ...result.created].map(at));
  }
  // A preview has shown them already.
  if (argument.expectPlan === undefined) showNotices(services, result.notices);
  await services.projects.refresh();
  return result;
}

function isWrite(result: unknown): result is WriteSummary {
  return isRecord(result) && typeof result.planId === 'string';
}

function rootOf({ projects }: Services, uri: string | undefined): string | undefined {
  return (uri === undefined ? projects.all[0] : projects.locate(Uri.parse(uri))?.project)?.root;
}

function showNotices({ server }: Services, notices: readonly Notice[]): void {
  const lines = notices.map(describeNotice);
  for (const line of lines) server.log.info(line);
  for (const line of lines.slice(0, MAX_NOTICES_SHOWN)) void window.showInformationMessage(withoutLinks(line));
  if (lines.length > MAX_NOTICES_SHOWN) server.log.show(true);
}

/** Where unsaved files are in the way, offers to save them and asks again. Undefined if the user declines. */
export async function askSavingFirst<Result>(
  { server }: Services,
  command: string,
  argument: object,
): Promise<Result | undefined> {
  for (;;) {
    try {
      const progress = { location: ProgressLocation.Window, title: 'TrisMind' };
      return await window.withProgress(progress, () => server.ask<Result>(command, argument));
    } catch (error) {
      const unsaved = documentsInTheWay(error);
      if (unsaved.length === 0) throw error;
      if (!(await agreesToSave(unsaved))) return undefined;
      for (const document of unsaved) if (!(await document.save())) throw error;
    }
  }
}

function documentsInTheWay(error: unknown): TextDocument[] {
  const files = valueAt(error, ['data', 'files']);
  if (refusalCodeOf(error) !== 'unsaved-changes' || !Array.isArray(files)) return [];
  const wanted = new Set(files.map((file) => Uri.parse(String(file)).toString()));
  return workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && wanted.has(uri.toString()));
}

async function agreesToSave(documents: readonly TextDocument[]): Promise<boolean> {
  const names = documents.slice(0, MAX_FILES_NAMED).map(({ uri }) => workspace.asRelativePath(uri));
  const answer = await window.showWarningMessage(
    t('These files must be saved first.', '需要先保存这些文件。'),
    { modal: true, detail: [...names, ...(documents.length > names.length ? ['…'] : [])].join('\n') },
    t('Save and Continue', '保存并继续'),
  );
  return answer !== undefined;
}
