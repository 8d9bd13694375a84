import type { Change, Notice, Plan } from '../../base/change.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { offsetMover, relocator } from '../../base/relocation.ts';
import { applyEdits } from '../../base/text.ts';
import { checkPlan } from '../../check/check-plan.ts';
import { RULES } from '../../check/rules/index.ts';
import { mergeChanges } from '../../edit/merge.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { hasResource } from '../../model/resources.ts';
import { leftoverNotices } from '../manage/leftovers.ts';
import { Draft } from './draft.ts';

export interface Step {
  readonly op: string;
  /** Such as `rename skill a → b`. */
  readonly title: string;
  /** As the operation declares them. */
  readonly searchesFor?: readonly string[];
  plan(project: Project): Plan<object>;
}

export interface AppliedSteps {
  /** For each step, its `op` and the fields of that operation's own result. */
  readonly steps: readonly { readonly op: string; readonly title: string }[];
}

/** Learning what each resource holds costs about as much as this many searches of them all. */
const SEARCHES_WITHOUT_INDEX = 4;

/** The same refusal, which now says whose it is. `index` starts at 0. */
export function inStep(index: number, title: string, error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  const message = t(`Step ${index + 1} (${title}): `, `第 ${index + 1} 步（${title}）：`) + error.message;
  return new (error instanceof UsageError ? UsageError : Refusal)(error.code, message, { cause: error });
}

/** Each step is planned on what those before it leave. Only the whole is checked. */
export function planSteps(project: Project, steps: readonly Step[]): Plan<AppliedSteps> {
  const draft = new Draft(project);
  const [plans, changesSoFar]: [Plan<object>[], Change[]] = [[], []];
  const narrows = steps.filter((step) => step.searchesFor).length > SEARCHES_WITHOUT_INDEX;
  let notices: Notice[] = [];
  for (const [index, step] of steps.entries()) {
    try {
      const plan = step.plan(narrows && step.searchesFor ? draft.narrowedTo(step.searchesFor) : draft.project);
      const change = mergeChanges([plan.change]);
      notices = [...carried(notices, change), ...plan.notices];
      draft.take(change);
      plans.push(plan);
      changesSoFar.push(draft.change);
    } catch (error) {
      throw inStep(index, step.title, error);
    }
  }
  const { change } = draft;
  const gone = [...change.deletions, ...change.moves.map(({ from }) => from)].flatMap((path) => {
    const { kind = '', id = '' } = resourceAt(path) ?? {};
    const isGone = isFolderKind(kind) && folderOf({ kind, id }) === path && !hasResource(draft.project, { kind, id });
    return isGone ? [{ kind, id }] : [];
  });
  const mayAdd = plans.flatMap((plan) => plan.mayAdd ?? []);
  return {
    change,
    notices: [...notices, ...leftoverNotices(project, change, gone, notices)],
    details: { steps: steps.map(({ op, title }, index) => ({ op, title, ...plans[index]?.details })) },
    mayAdd,
    secrets: plans.flatMap((plan) => plan.secrets ?? []),
    blame(refusal) {
      const index = stepThatAdds(project, changesSoFar, mayAdd);
      return inStep(index, steps[index]?.title ?? '', refusal);
    },
  };
}

/** Earlier notices, at the places that a later change gives them. */
function carried(notices: readonly Notice[], change: Change): Notice[] {
  const [relocate, moveOffset] = [relocator(change), offsetMover(change)];
  const edited = new Map(change.edits.map((edit) => [edit.path, edit]));
  return notices.flatMap((notice) => {
    if (notice.file === undefined) return notice;
    const [file, edit] = [relocate(notice.file), edited.get(notice.file)];
    if (file === undefined) return [];
    if (!edit || notice.line === undefined) return { ...notice, file };
    const offset = moveOffset(edit.path, new LineIndex(edit.before).line(notice.line - 1).start);
    return { ...notice, file, line: new LineIndex(applyEdits(edit.before, edit.edits)).positionAt(offset).line + 1 };
  });
}

/** The step that brings the first of the errors that the end state adds. A check is slow, so it bisects. */
function stepThatAdds(project: Project, changesSoFar: readonly Change[], mayAdd: readonly string[]): number {
  const addedBy = (index: number): Notice[] => {
    const change = changesSoFar[index];
    return change ? checkPlan(project, { change, mayAdd: RULES.map(({ code }) => code) }) : [];
  };
  let [low, high] = [0, changesSoFar.length - 1];
  const first = addedBy(high).find(({ code }) => !mayAdd.includes(code));
  // A later step can change the suggestion that follows the first sentence.
  const gistOf = (notice: Notice | undefined): string =>
    `${notice?.code} ${notice?.message.split(/\. |。/)[0]?.replace(/\.$/, '')}`;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (addedBy(middle).some((error) => gistOf(error) === gistOf(first))) high = middle;
    else low = middle + 1;
  }
  return high;
}
