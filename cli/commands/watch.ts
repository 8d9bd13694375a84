import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, t, type Validation } from '../../server/engine/api/base.ts';
import { type Project, resourceAt, watchProject } from '../../server/engine/api/index.ts';
import type { Context } from '../context.ts';
import { EXIT_FAILED, reportFailure } from '../failure.ts';
import { dim } from '../terminal/style.ts';

export interface Watching {
  readonly format: string;
  check(project: Project): Promise<Validation>;
  print(validation: Validation): Promise<void>;
}

type Outcome = Validation | Refusal;

const CLEAR_SCREEN = '\x1b[H\x1b[2J';
/** So that a burst, such as a branch switch, gives one report. */
const SETTLE_MS = 50;

/** Reports again after each change, until Ctrl-C. Returns the exit code of the last report. */
export async function watch(context: Context, root: string, watching: Watching): Promise<number> {
  const { out, err } = context;
  const { signal } = context.host;
  const clearsScreen = out.isTerminal && (watching.format === 'tree' || watching.format === 'text');
  let changed: string[] = [];
  let limited = false;
  let wake = (): void => {};
  const watched = watchProject(root, {
    onChange(paths) {
      changed = changed.concat(paths);
      wake();
    },
    onLimit() {
      limited = true;
    },
  });
  signal.addEventListener('abort', () => wake());

  let last: Outcome | undefined;
  try {
    while (!signal.aborted) {
      const concernsProject = changed.some((path) => resourceAt(path) !== undefined);
      changed = [];
      const outcome = await watching.check(watched.project).catch((error: unknown) => {
        if (signal.aborted) return undefined;
        // A target that was there at the start may come back.
        if (last && error instanceof Refusal) return error;
        throw error;
      });
      if (!outcome || signal.aborted) break;
      // The output may go to a file in the project, and writing it must not call for another report.
      if (concernsProject || !last || summaryOf(outcome) !== summaryOf(last)) {
        if (clearsScreen) out.write(CLEAR_SCREEN);
        if (outcome instanceof Refusal) printRefusal(context, outcome, watching.format);
        else await watching.print(outcome);
        err.print(dim(waitingLine(limited)));
      }
      last = outcome;
      if (changed.length === 0 && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
      await sleep(SETTLE_MS);
    }
  } finally {
    watched.close();
  }
  return last && !(last instanceof Refusal) && last.report.status === 'successful' ? 0 : EXIT_FAILED;
}

function summaryOf(outcome: Outcome): string {
  return outcome instanceof Refusal ? outcome.message : JSON.stringify(outcome.report);
}

function printRefusal(context: Context, refusal: Refusal, format: string): void {
  reportFailure(context, refusal);
  if (format === 'json') context.out.json({ error: { code: refusal.code, message: refusal.message } }, 0);
}

function waitingLine(limited: boolean): string {
  const time = new Date().toTimeString().slice(0, 8);
  const slowly = limited
    ? t(' The system allows no more watches, so some are noticed late.', '系统的监视数量已达上限，部分变化会稍晚发现。')
    : '';
  return t(
    `${time} Watching for changes.${slowly} Ctrl-C stops.`,
    `${time} 正在监视文件变化。${slowly}按 Ctrl-C 停止。`,
  );
}
