import { commandFor, forcing, onCommandLine } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { isWithin, joinPath, nameOf, parentOf, ancestorsOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change, Move, Notice, Plan } from '../../base/change.ts';
import { checkPlan } from '../../check/check-plan.ts';
import { throughLink } from '../../edit/refusals.ts';
import { folderOf, type Resource, resourceAt } from '../../model/layout.ts';
import { type FolderKind, isFolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import { planKeyRename } from './key.ts';
import { planRename } from '../../refactor/manage/rename.ts';
import { FilesInTheWay } from '../../refactor/unsaved-guard.ts';

/** The editor that will apply the change, step by step and with no way back. */
export interface Applier {
  readonly movesFolders: boolean;
  readonly unsavedFiles: readonly string[];
}

export interface EditorChange {
  readonly change: Change;
  readonly notices: readonly Notice[];
}

/** The command line's plan for a resource, and the same checks, on the text that the editor shows. */
export function planSymbolRename(project: Project, symbol: SymbolId, newName: string, applier: Applier): EditorChange {
  return checkedForEditor(project, planUncheckedRename(project, symbol, newName, applier));
}

export function checkedForEditor(project: Project, plan: Plan<unknown>, reached?: readonly Resource[]): EditorChange {
  return { change: plan.change, notices: [...plan.notices, ...checkPlan(project, plan, reached)] };
}

export function planUncheckedRename(
  project: Project,
  symbol: SymbolId,
  newName: string,
  applier: Applier,
): Plan<unknown> {
  const { kind, id } = symbol;
  const plan = isFolderKind(kind)
    ? planResourceRename(project, { kind, id }, newName)
    : planKeyRename(project, symbol, newName);
  for (const move of plan.change.moves) requireMovable(project, move, applier);
  for (const { path } of plan.change.edits) {
    const link = linkOnWayTo(project, path);
    if (link !== undefined) throw throughLink(path, link);
  }
  return plan;
}

/** A rename in an editor takes no options, so a refusal that can be overridden says where. */
function planResourceRename(project: Project, { kind, id }: Resource<FolderKind>, newName: string): Plan<unknown> {
  try {
    return planRename(project, kind, id, newName);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.message.includes(forcing())) throw error;
    const command = commandFor('rename', kind, id, newName);
    const advice = onCommandLine(
      t(
        `To force it, run: trismind-lsp ${kind} rename ${id} ${newName} --force`,
        `如需强制执行，请运行：trismind-lsp ${kind} rename ${id} ${newName} --force`,
      ),
      t(`That choice is part of ${command}.`, `${command} 提供这个选项。`),
    );
    throw new Refusal(error.code, `${error.message}\n${advice}`);
  }
}

export function linkOnWayTo({ store }: Project, path: string): string | undefined {
  return [...ancestorsOf(path), path].find((step) => store.entry(step)?.link !== undefined);
}

/** It spells out the command, because a coding agent sees only the message. */
function renameCommand({ from, to }: Move): string {
  const resource = resourceAt(from);
  const isRename = resource && folderOf(resource) === from && parentOf(from) === parentOf(to);
  const [kind, id, name] = isRename ? [resource.kind, resource.id, nameOf(to)] : ['KIND', 'ID', 'NEW'];
  return commandFor('rename', kind, id, name + onCommandLine(' --yes'));
}

export function cannotMoveFolder(move: Move): Refusal {
  const [folder, command] = [joinPath(move.from, ''), renameCommand(move)];
  const message = t(
    `This rename moves ${folder}, and the editor cannot move folders. Use the command trismind.rename, or run ${command}.`,
    `这次重命名需要移动 ${folder}，但编辑器不支持移动目录。请使用命令 trismind.rename，或运行 ${command}。`,
  );
  return new Refusal('client-unsupported', message);
}

function requireMovable(project: Project, move: Move, { movesFolders, unsavedFiles }: Applier): void {
  const { from } = move;
  if (!movesFolders) throw cannotMoveFolder(move);
  const command = onCommandLine(t('the command trismind.rename', '命令 trismind.rename'), renameCommand(move));
  if (project.store.entry(from)?.kind === 'broken' || project.store.entry(from)?.link !== undefined) {
    const message = t(
      `${from} is a link, and an editor may move what it leads to instead. Use ${command}.`,
      `${from} 是链接，编辑器可能会误移动它指向的内容。请使用 ${command}。`,
    );
    throw new Refusal('write-through-link', message);
  }
  const unsaved = unsavedFiles.filter((file) => isWithin(from, file));
  if (unsaved.length === 0) return;
  const message = t(
    `${unsaved[0]} has unsaved changes, which moving its folder could lose. Save it, then rename again or use ${command}.`,
    `${unsaved[0]} 有未保存的修改，移动目录可能导致丢失。请先保存，再重命名或使用 ${command}。`,
  );
  throw new FilesInTheWay('unsaved-changes', message, unsaved);
}
