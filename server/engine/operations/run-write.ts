import { t } from '../base/language.ts';
import { errorMessage } from '../base/refusal.ts';
import { type Notice, pathsOf } from '../base/change.ts';
import { checkPlan } from '../check/check-plan.ts';
import { tracedResources } from '../check/compare.ts';
import { isUnchanged } from '../check/units.ts';
import { prefetch } from '../check/validate/large-projects.ts';
import { TraceCache } from '../host/cache/trace-cache.ts';
import { withTraces } from '../host/cache/with-traces.ts';
import type { Project } from '../model/project.ts';
import { allResources } from '../model/resources.ts';
import { bystandersAmong } from '../refactor/manage/bystanders.ts';
import { commitSteps } from '../host/transaction/commit.ts';
import { systemDisk } from '../host/transaction/disk.ts';
import { mergeChanges } from '../edit/merge.ts';
import { planChanged, rememberPreview } from '../host/transaction/plan-id.ts';
import { readOnly } from '../edit/refusals.ts';
import { planSteps } from '../host/transaction/steps.ts';
import { summarize } from '../host/transaction/summary.ts';
import { recoverInterruptedWrite, withWriteLock } from '../host/transaction/transaction.ts';
import { openProject } from '../host/open.ts';
import { parseInput } from './input.ts';
import type { OnProgress } from '../base/host.ts';
import type { Turn, Write, WriteOptions, WriteResult } from './operation.ts';
import { checkoutOf } from '../host/transaction/checkout.ts';
import { followServers } from '../host/mcp/stored-state.ts';
import { History } from '../host/history/history.ts';
import { commitWithHistory, historyNotices } from '../host/history/record.ts';
import { titleOf } from './title.ts';
import { requireSaved } from '../refactor/unsaved-guard.ts';
import { redactText } from '../secrets/redact.ts';
import { withPlainIds } from '../model/plain-ids.ts';

/** The one way that a write runs, from every front: plan it on the disk's files, check the plan, commit it. */
export async function runWrite<Input, Details, Prepared>(
  root: string,
  write: Write<Input, Details, Prepared>,
  rawInput: unknown,
  options: WriteOptions = {},
): Promise<WriteResult<Details>> {
  const input = withPlainIds(openProject(root), parseInput(write.input, rawInput), write.idKind);
  const { dryRun, signal, onProgress, finish, turn } = options;
  const here = ({ prepared, recovery }: Turn): Promise<WriteResult<Details>> =>
    withHints(root, write, input, options, (hints) =>
      planAndCommit(root, write, input, prepared as Prepared, { ...options, ...hints }, recovery),
    );
  if (turn) return here(turn);
  const proceed = (finish as typeof here | undefined) ?? here;
  // Taking the lock recovers too, so this is only for what reads without it.
  const found = dryRun || write.prepare ? await recoverInterruptedWrite(root, { reportOnly: dryRun }) : [];
  const prepared = await write.prepare?.(openProject(root), input, options);
  if (dryRun) return proceed({ prepared, recovery: found, hasWaited: false });

  const undone = found.filter(({ code }) => code === 'write-undone');
  let hasWaited = false;
  const onWait: OnProgress = (...progress) => {
    hasWaited = true;
    onProgress?.(...progress);
  };
  return withWriteLock(root, (recovered) => proceed({ prepared, recovery: [...undone, ...recovered], hasWaited }), {
    signal,
    onProgress: onWait,
  });
}

type Hints = Pick<WriteOptions, 'bystanders' | 'reachOf'> & { readonly base?: Project };

/** The cache tells what a server's live index would: which folders to pass over, and which checks a change reaches. */
function withHints<Input, Result>(
  root: string,
  write: Pick<Write<Input>, 'searchesFor' | 'removes'>,
  input: Input,
  { cache, dryRun, env = process.env }: WriteOptions,
  work: (hints: Hints) => Promise<Result>,
): Promise<Result> {
  // Other Abilities cannot use a Node, so they are not read in any case.
  const isShared = write.removes?.(input).some(({ kind }) => kind !== 'node');
  const names = cache && isShared ? write.searchesFor?.(input) : undefined;
  // To fill the cache costs a validation. That pays for a preview, which is followed by the write, and not for the write.
  if (!names || !(dryRun || TraceCache.of(root, env)?.exists)) return work({});
  const base = openProject(root, { live: true });
  const withAll = (): Promise<Result> => {
    prefetch(base, allResources(base), (unit) => isUnchanged(base, unit));
    return work({
      base,
      bystanders: bystandersAmong(base, names),
      reachOf: (change) => Promise.resolve(tracedResources(base, base.after(change), change)),
    });
  };
  return withTraces(base, () => (base.traces ? withAll() : work({})), env);
}

async function planAndCommit<Input, Details, Prepared>(
  root: string,
  write: Write<Input, Details, Prepared>,
  input: Input,
  prepared: Prepared,
  {
    name = 'write',
    dryRun,
    expectPlan,
    seen,
    guard,
    base,
    bystanders,
    reachOf,
    signal,
    onProgress,
    env = process.env,
  }: WriteOptions & Hints,
  recovery: readonly Notice[],
): Promise<WriteResult<Details>> {
  onProgress?.(t('Planning', '正在生成计划'), 0, 1);
  const checkout = checkoutOf(root);
  const project = base?.on(base.store.disk, { bystanders }) ?? openProject(root, { bystanders });
  const plan = write.plan(project, input, prepared, seen);
  const change = mergeChanges([plan.change]);
  if (seen) requireSaved(seen, pathsOf(change), write.removes?.(input));
  await guard?.(change, project);

  // A preview is worth having in a checkout that cannot be written, so there it only warns, once.
  const obstacles: Notice[] = [];
  const warn = (file: string): void => {
    if (obstacles.length === 0) obstacles.push({ code: 'read-only', message: readOnly(file).message });
  };
  const steps = await planSteps(systemDisk, root, change, dryRun ? warn : undefined);
  onProgress?.(t('Checking the plan', '正在检查计划'), 0, 1);
  let added: Notice[];
  try {
    added = checkPlan(project, plan, await reachOf?.(change));
  } catch (error) {
    throw plan.blame?.(error) ?? error;
  }
  const summary = await summarize(root, change, steps);
  if (expectPlan !== undefined && expectPlan !== summary.planId) throw planChanged(expectPlan, steps);

  const history = new History(root, env);
  const planned = { title: titleOf(name, input), change, steps, summary, undoes: plan.undoes };
  const notices = [...recovery, ...historyNotices(history, planned), ...plan.notices, ...added, ...obstacles];
  let undoId: string | undefined;
  if (dryRun) rememberPreview(summary.planId, steps);
  else {
    const updateState = followServers(project, change);
    const kept = await commitWithHistory(history, planned, () =>
      commitSteps(root, steps, { signal, onProgress, checkout }),
    );
    undoId = kept.undoId;
    notices.push(...kept.notices);
    try {
      updateState(env);
    } catch (error) {
      notices.push(stateNotUpdated(errorMessage(error)));
    }
  }
  const diff = plan.secrets?.length ? redactText(summary.diff, plan.secrets) : summary.diff;
  return { ...summary, ...(undoId === undefined ? {} : { undoId }), diff, notices, ...plan.details };
}

function stateNotUpdated(cause: string): Notice {
  const message = t(
    `The project was changed, but your stored state could not be updated: ${cause}`,
    `项目已修改，但无法更新本机保存的状态：${cause}`,
  );
  return { code: 'state-not-updated', message };
}
