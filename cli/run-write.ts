import { t, UsageError } from '../server/engine/api/base.ts';
import {
  type DetailsOf,
  type InputOf,
  write,
  type WriteName,
  type WriteResult,
} from '../server/engine/api/operations.ts';
import type { Context } from './context.ts';
import { Cancelled } from './failure.ts';
import { requireRoot } from './project.ts';
import { printWriteResult, type WriteFlags } from './render/write.ts';
import type { Confirmation } from './terminal/questions.ts';

export type { WriteFlags };

export interface WriteView<Details> {
  /** What to say once it is written. The notices follow by themselves. */
  done(result: WriteResult<Details>): readonly string[];
  /** If present, the user must confirm this preview of the plan, unless `--yes`. */
  confirm?(plan: WriteResult<Details>): Confirmation;
}

/** Runs a write on the current project, and prints its result. Throws `Cancelled` if the user declines. */
export async function printWrite<Name extends WriteName>(
  context: Context,
  name: Name,
  input: InputOf<Name>,
  flags: WriteFlags,
  view: WriteView<DetailsOf<Name>>,
): Promise<WriteResult<DetailsOf<Name>>> {
  // A dry run reports an interrupted write among its own notices.
  const root = flags.dryRun ? requireRoot(context.cwd) : (await context.project()).root;
  let expectPlan: string | undefined;
  if (view.confirm && !flags.yes && !flags.dryRun) {
    // Planning comes first, so that a wrong id is named even where nobody can be asked.
    const plan = await write(root, name, input, { ...context.host, cache: true, dryRun: true });
    await requireConsent(context, view.confirm(plan));
    expectPlan = plan.planId;
  }
  const result = await write(root, name, input, { ...context.host, cache: true, dryRun: flags.dryRun, expectPlan });
  printWriteResult(context, result, flags, () => view.done(result));
  return result;
}

export async function requireConsent(context: Context, confirmation: Confirmation): Promise<void> {
  if (!context.interactive) {
    throw new UsageError(
      'confirmation-required',
      t(
        'This needs confirmation, and there is no terminal to ask on. Add --yes to go ahead, or --dry-run to see the plan.',
        '此操作需要确认，但当前没有可用于询问的终端。加上 --yes 直接执行，或加上 --dry-run 查看计划。',
      ),
    );
  }
  const { askConfirm } = await import('./terminal/questions.ts');
  if (!(await askConfirm(confirmation))) throw new Cancelled();
}
