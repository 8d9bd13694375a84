import { commands, ProgressLocation, Uri, window } from 'vscode';
import {
  errorMessage,
  isRecord,
  type Notice,
  stringAt,
  t,
  type WriteSummary,
} from '../../../server/engine/api/base.ts';
import { tell } from '../messages.ts';
import type { Services } from '../services.ts';
import { describeWrite, serverToDiscover } from './describe.ts';
import { describeNotice, type Question } from './preview.ts';
import { reloadTabs } from './reload.ts';
import { followTabs } from './tabs.ts';
import { refusalCodeOf, savingFirst } from './unsaved.ts';

export type Argument = Readonly<Record<string, unknown>>;

/** VS Code shows three notifications at a time, and the write's own is one. */
const MAX_NOTICES_SHOWN = 2;
/** The refusals that `force` overrides. */
const FORCEABLE = new Set<string | undefined>(['possible-reference', 'folder-in-use', 'link-cut']);

/** Runs a workspace command. After a write it tidies up, and says what was done, with Undo. */
export async function runCommand<Result = unknown>(
  services: Services,
  command: string,
  argument: Argument,
): Promise<Result | undefined> {
  const { server, projects } = services;
  const progress = { location: ProgressLocation.Window, title: 'TrisMind' };
  const result = await savingFirst(async () =>
    window.withProgress(progress, () => server.ask<Result>(command, argument)),
  );
  if (!isWrite(result) || argument.dryRun) return result;
  const root = stringAt(argument, 'root') ?? rootOf(services, stringAt(argument, 'uri'));
  const { undoId } = result;
  const undoIt = undoId === undefined ? undefined : () => undo(services, root, undoId);
  if (root !== undefined) {
    const at = (path: string): Uri => Uri.joinPath(Uri.parse(root), path);
    const moves = result.moved.map(({ from, to }) => ({ oldUri: at(from), newUri: at(to) }));
    await followTabs(result.deleted.map(at), moves);
    await reloadTabs([...result.updated, ...result.created].map(at));
    const isSpread = [result.created, result.updated, result.deleted, result.moved].flat().length > 1;
    await services.partialUndo.watch(isSpread ? result.updated.map(at) : [], undoIt);
  }
  // A preview has shown them already.
  if (argument.expectPlan === undefined) showNotices(services, result.notices);
  const id = serverToDiscover(command, argument, result);
  tell(describeWrite(command, argument, result), {
    [t('Discover Tools…', '发现工具…')]:
      id !== undefined && (() => commands.executeCommand('trismind.discoverTools', { root, kind: 'mcp', id })),
    [t('Choose Tools…', '选择工具…')]:
      command === 'trismind.mcp.discover' &&
      (() => commands.executeCommand('trismind.chooseTools', { root, kind: 'mcp', id: argument.id })),
    [t('Undo', '撤销')]: undoIt ?? false,
  });
  await projects.refresh();
  return result;
}

/** Commits exactly the plan that was shown. If the project has changed since, the server refuses. */
export async function previewThenCommit<Result extends WriteSummary = WriteSummary>(
  services: Services,
  command: string,
  argument: Argument,
  ask: Question | ((plan: Result) => Question),
): Promise<Result | undefined> {
  let plan: Result | undefined;
  try {
    plan = await runCommand<Result>(services, command, { ...argument, dryRun: true });
  } catch (error) {
    if (argument.force || typeof ask === 'function' || !FORCEABLE.has(refusalCodeOf(error))) throw error;
    const options = { modal: true, detail: errorMessage(error) };
    const goesOn = await window.showWarningMessage(ask.title, options, t('Preview Anyway', '仍然预览'));
    return goesOn ? previewThenCommit(services, command, { ...argument, force: true }, ask) : undefined;
  }
  if (!plan) return undefined;
  if ([plan.created, plan.updated, plan.deleted, plan.moved].every((paths) => paths.length === 0)) {
    showNotices(services, plan.notices);
    tell(t('Nothing to change.', '没有需要修改的内容。'));
    return undefined;
  }
  if (!(await services.preview.confirm(plan, typeof ask === 'function' ? ask(plan) : ask))) return undefined;
  return runCommand<Result>(services, command, { ...argument, confirmed: true, expectPlan: plan.planId });
}

async function undo(services: Services, root: string | undefined, undoId: string): Promise<void> {
  try {
    await runCommand(services, 'trismind.undo', { root, undoId, confirmed: true });
  } catch (error) {
    if (refusalCodeOf(error) !== 'undo-not-last') throw error;
    const showHistory = (): unknown => commands.executeCommand('trismind.showHistory', { root });
    tell(errorMessage(error), { [t('Write History…', '写入历史…')]: showHistory }, 'Warning');
  }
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
  for (const line of lines.slice(0, MAX_NOTICES_SHOWN)) tell(line);
  if (lines.length > MAX_NOTICES_SHOWN) server.log.show(true);
}
