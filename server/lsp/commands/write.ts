import * as z from 'zod/mini';
import { FOLDER_KINDS, type Host, stringAt, t, type WriteSummary } from '../../engine/api/base.ts';
import type { Resource } from '../../engine/api/index.ts';
import { parseInput, write, type WriteName, type WriteOptions } from '../../engine/api/operations.ts';
import { loadParsers } from '../diagnostics/parsers.ts';
import type { Session } from '../session.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { confirmPlan } from './confirm.ts';
import { pathsOf, requireClosed, requireSaved } from './guard.ts';
import { updateDocuments } from './update-documents.ts';

const FLAGS = z.looseObject({
  dryRun: z.nullish(z.boolean()),
  confirmed: z.nullish(z.boolean()),
  expectPlan: z.nullish(z.string()),
});
const RESOURCE = z.object({ kind: z.enum(FOLDER_KINDS), id: z.string() });
/** Those that can take away files which the user has not named. */
const ASKS = new Set<WriteName>(['delete', 'undo']);

/** Commits through the engine's transaction, and answers when the editor and its diagnostics have caught up. */
export async function runWriteCommand(
  session: Session,
  served: ServedProject,
  name: WriteName,
  argument: unknown,
  host: Host & { signal: AbortSignal },
): Promise<WriteSummary> {
  const { dryRun, confirmed, expectPlan, ...input } = parseInput(FLAGS, argument);
  const { options, capabilities } = session.client;
  const reloadsFiles = options.reloadsFiles === true;
  const removed: Resource | undefined =
    name === 'delete' || name === 'rename' ? RESOURCE.safeParse(input).data : undefined;
  let touched: string[] = [];
  const guard: WriteOptions['guard'] = (change) => {
    requireSaved(served, change, removed);
    if (!dryRun && !reloadsFiles && !capabilities.workspace?.applyEdit) requireClosed(served, change);
    touched = pathsOf(change);
  };
  const run = (isDry: boolean, planId = expectPlan ?? undefined): Promise<WriteSummary> =>
    write(served.project.root, name, input, {
      ...host,
      seen: served.project,
      guard,
      dryRun: isDry,
      expectPlan: planId,
    });

  await loadParsers();
  served.refresh([]);
  if (dryRun) return run(true);
  const preview = ASKS.has(name) && !confirmed ? await run(true) : undefined;
  if (preview) {
    const target = removed ? `${served.project.types[removed.kind].label} "${removed.id}"` : preview.deleted.join(', ');
    await confirmPlan(session, questionOf(name, target, preview), preview, host.signal);
  }
  const result = await run(false, preview?.planId).finally(() => served.refresh(touched));
  if (!reloadsFiles && !host.signal.aborted) await updateDocuments(session, served, touched);
  if (!host.signal.aborted) await session.scheduler.settled();
  return result;
}

function questionOf(name: WriteName, target: string, preview: WriteSummary): [heading: string, agree: string] {
  if (name === 'delete') return [t(`Delete ${target}?`, `删除 ${target}？`), t('Delete', '删除')];
  const title = stringAt(preview, 'undone', 'title') ?? '';
  return [t(`Undo "${title}"?`, `撤销 "${title}"？`), t('Undo', '撤销')];
}
