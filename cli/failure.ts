import { errorMessage, Refusal, refusalOf, t, UsageError } from '../server/engine/api/base.ts';
import type { Output } from './terminal/output.ts';
import { bold, dim, red } from './terminal/style.ts';
import { linesOf } from './terminal/sanitize.ts';

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** The user said no, or pressed Esc or Ctrl-C. */
export class Cancelled extends Refusal {
  constructor() {
    super('cancelled', t('Cancelled. Nothing was changed.', '已取消，未做任何修改。'));
  }
}

/** Prints a failure and returns its exit code. Only a fault of ours gets a stack. */
export function reportFailure({ out, err }: { out: Output; err: Output }, error: unknown, json = false): number {
  const refusal = refusalOf(error);
  const message =
    refusal?.message ??
    t(
      `Internal error, which is a bug in trismind-lsp: ${errorMessage(error)}`,
      `内部错误，这是 trismind-lsp 的缺陷：${errorMessage(error)}`,
    );
  const [first, ...rest] = linesOf(message);
  if (refusal?.code === 'cancelled') err.print(dim(message));
  else err.print([`${bold(red(t('error:', '错误：')))}${t(' ', '')}${first}`, ...rest]);
  if (!refusal && error instanceof Error) err.print(linesOf(error.stack ?? '').filter((line) => /^\s+at /.test(line)));
  if (json) out.json({ error: { code: refusal?.code ?? 'internal-error', message } });
  return refusal instanceof UsageError ? EXIT_USAGE : EXIT_FAILED;
}
