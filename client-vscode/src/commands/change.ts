import { window } from 'vscode';
import { errorMessage, nameOf, t, type WriteSummary } from '../../../server/engine/api/base.ts';
import { KINDS } from '../kinds.ts';
import type { Services } from '../services.ts';
import { askSavingFirst, refusalCodeOf, runCommand } from '../writes/commit.ts';
import type { Question } from '../writes/preview.ts';
import { type Aim, askName, pickResource } from './ask.ts';

/** The refusals that `force` overrides. */
const FORCEABLE = new Set<string | undefined>(['possible-reference', 'folder-in-use']);

export async function deleteResource(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim);
  if (!resource) return;
  const { project, kind, id } = resource;
  const { label } = KINDS[kind];
  await previewThenCommit(
    services,
    'trismind.delete',
    { root: project.root, kind, id, confirmed: true },
    { title: t(`Delete the ${label} ${id}?`, `删除 ${label} ${id}？`), action: t('Delete', '删除') },
  );
}

export async function renameResource(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim);
  if (!resource) return;
  const { project, kind, id } = resource;
  const { label } = KINDS[kind];
  const newId = await askName(t(`New id of the ${label} ${id}`, `${label} ${id} 的新 id`), kind, nameOf(id));
  if (newId === undefined || newId === nameOf(id)) return;
  await previewThenCommit(
    services,
    'trismind.rename',
    { root: project.root, kind, id, newId },
    {
      title: t(`Rename the ${label} ${id} to ${newId}?`, `把 ${label} ${id} 重命名为 ${newId}？`),
      action: t('Rename', '重命名'),
    },
  );
}

/** Commits exactly the plan that was shown. If the project has changed since, the server refuses. */
async function previewThenCommit(
  services: Services,
  command: string,
  argument: Record<string, unknown>,
  question: Question,
): Promise<void> {
  let plan: WriteSummary | undefined;
  try {
    plan = await askSavingFirst<WriteSummary>(services, command, { ...argument, dryRun: true });
  } catch (error) {
    if (argument.force || !FORCEABLE.has(refusalCodeOf(error))) throw error;
    const options = { modal: true, detail: errorMessage(error) };
    const goesOn = await window.showWarningMessage(question.title, options, t('Preview Anyway', '仍然预览'));
    return goesOn ? previewThenCommit(services, command, { ...argument, force: true }, question) : undefined;
  }
  if (plan && (await services.preview.confirm(plan, question))) {
    await runCommand(services, command, { ...argument, expectPlan: plan.planId });
  }
}
