import {
  type Host,
  KINDS,
  letMessagesThrough,
  pathsOf,
  plural,
  stringAt,
  t,
  type WriteSummary,
} from '../../engine/api/base.ts';
import { parseWriteFlags, requireClosed, type ResultOf, write, type WriteName } from '../../engine/api/operations.ts';
import { finishAside, isLarge } from '../aside/aside.ts';
import { loadParsers } from '../diagnostics/parsers.ts';
import { withFileUris } from '../files-in-the-way.ts';
import type { Session } from '../session.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { confirmPlan } from './confirm.ts';
import { updateDocuments } from './update-documents.ts';

/** Those that can take away files which the user has not named. */
const ASKS = new Set<WriteName>(['delete', 'apply', 'undo']);
const PATHS_PER_SLICE = 50;

/** Commits through the engine's transaction, and answers when the editor and its diagnostics have caught up. */
export async function runWriteCommand(
  session: Session,
  served: ServedProject,
  name: WriteName,
  argument: unknown,
  host: Host & { signal: AbortSignal },
): Promise<WriteSummary> {
  const { dryRun, confirmed, expectPlan, ...input } = parseWriteFlags(argument);
  const { options, capabilities } = session.client;
  const reloadsFiles = options.reloadsFiles === true;
  let touched: readonly string[] = [];
  const guard = (paths: readonly string[]): void => {
    if (!dryRun && !reloadsFiles && !capabilities.workspace?.applyEdit)
      requireClosed([...served.documents.keys()], paths);
    touched = paths;
  };
  const run = (isDry: boolean, planId = expectPlan ?? undefined): Promise<WriteSummary> =>
    write(served.project.root, name, input, {
      ...host,
      seen: served.project,
      guard: (change) => guard(pathsOf(change)),
      finish: isLarge(served)
        ? (turn) =>
            finishAside(served, name, input, { dryRun: isDry, expectPlan: planId, turn }, host, {
              guard,
              editsOnDisk: options.editsOnDisk === true,
            })
        : undefined,
      dryRun: isDry,
      expectPlan: planId,
    }).catch((error: unknown) => {
      throw withFileUris(error, (file) => served.uriOf(file));
    });

  await loadParsers();
  served.refresh([]);
  if (dryRun) return run(true);
  const preview = ASKS.has(name) && !confirmed ? await run(true) : undefined;
  if (preview) await confirmPlan(session, questionOf(name, preview), preview, host.signal);
  const result = await run(false, preview?.planId).finally(() => refreshInSlices(served, touched));
  if (!reloadsFiles && !host.signal.aborted) await updateDocuments(session, served, touched);
  if (!host.signal.aborted) await session.scheduler.settled();
  return result;
}

async function refreshInSlices(served: ServedProject, paths: readonly string[]): Promise<void> {
  for (let start = 0; start < paths.length; start += PATHS_PER_SLICE) {
    if (start > 0) await letMessagesThrough();
    served.refresh(paths.slice(start, start + PATHS_PER_SLICE));
  }
}

function questionOf(name: WriteName, preview: WriteSummary): [heading: string, agree: string] {
  if (name === 'delete') {
    const { kind, id } = preview as ResultOf<'delete'>;
    const target = `${KINDS[kind].label} "${id}"`;
    return [t(`Delete ${target}?`, `删除 ${target}？`), t('Delete', '删除')];
  }
  if (name === 'apply') {
    const { length } = (preview as ResultOf<'apply'>).steps;
    return [t(`Apply ${plural(length, 'step')}?`, `执行 ${length} 个步骤？`), t('Apply', '执行')];
  }
  const title = stringAt(preview, 'undone', 'title') ?? '';
  return [t(`Undo "${title}"?`, `撤销 "${title}"？`), t('Undo', '撤销')];
}
