import { type Host, t } from '../server/engine/api/base.ts';
import type { Project } from '../server/engine/api/index.ts';
import { EXIT_FAILED, reportFailure } from './failure.ts';
import { type Output, stderr, stdout } from './terminal/output.ts';
import { createProgress } from './terminal/progress.ts';

const EXIT_INTERRUPTED = 130;
const PIPE_CLOSED = new Error('The output was closed.');

/** All that a command's work may know of where it runs, so that the command line and the shell can share it. */
export interface Context {
  /** Relative paths in arguments start here. */
  readonly cwd: string;
  /** For results. */
  readonly out: Output;
  /** For errors, notes and progress. */
  readonly err: Output;
  readonly host: Host & { readonly signal: AbortSignal };
  /** Whether there is a person at a terminal to ask. */
  readonly interactive: boolean;
  /** The project around `cwd`, as it is on disk now. With `readOnly`, an interrupted write is reported, not mended. */
  project(options?: { readonly readOnly?: boolean }): Promise<Project>;
}

/** A command's work. It throws a `Refusal`, or returns its exit code; nothing means 0. */
export type Work = (context: Context) => Promise<number | void>;

export interface RunOptions extends Partial<Pick<Context, 'cwd' | 'interactive' | 'project'>> {
  /** Prints a failure as the error object too. */
  readonly json?: boolean;
}

/** Runs one command on this process's streams, prints its failure if any, and returns its exit code. */
export async function runInContext(work: Work, options: RunOptions = {}): Promise<number> {
  const interrupt = createInterrupt();
  try {
    const context: Context = {
      cwd: options.cwd ?? process.cwd(),
      out: stdout,
      err: stderr,
      interactive: options.interactive ?? Boolean(process.stdin.isTTY && process.stderr.isTTY),
      host: {
        get signal() {
          return interrupt.signal();
        },
        onProgress: createProgress(stderr),
        showLink: (url) => stderr.print([t('Open this link to continue:', '请打开此链接以继续：'), `  ${url}`]),
        async askLine(label, signal) {
          if (!context.interactive) return undefined;
          const { askText } = await import('./terminal/questions.ts');
          return askText({ label, signal });
        },
      },
      project: options.project ?? (async (how) => (await import('./project.ts')).openProjectAt(context, how)),
    };
    return (await work(context)) ?? 0;
  } catch (error) {
    // Whoever closed the pipe wants to hear no more.
    if (error === PIPE_CLOSED) return EXIT_FAILED;
    return reportFailure({ out: stdout, err: stderr }, error, options.json);
  } finally {
    interrupt.release();
    stderr.status('');
  }
}

/**
 * Ctrl-C as a signal. A handler cannot run inside the engine's synchronous loops, so none is set until some work
 * asks for the signal: until then Ctrl-C simply ends the process, at once.
 */
function createInterrupt(): { signal(): AbortSignal; release(): void } {
  const controller = new AbortController();
  let listening = false;
  let terminated = false;
  const onInterrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT_INTERRUPTED);
    controller.abort();
  };
  const onClosed = (): void => controller.abort(PIPE_CLOSED);
  // The work first undoes its write or stops its servers. Then the process ends as it was told to.
  const onTerminate = (): void => {
    terminated = true;
    controller.abort();
  };
  return {
    signal() {
      if (!listening) {
        listening = true;
        process.on('SIGINT', onInterrupt).on('SIGTERM', onTerminate);
        process.stdout.on('error', onClosed);
      }
      return controller.signal;
    },
    release() {
      process.off('SIGINT', onInterrupt).off('SIGTERM', onTerminate);
      process.stdout.off('error', onClosed);
      if (terminated) process.kill(process.pid, 'SIGTERM');
    },
  };
}
