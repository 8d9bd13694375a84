import type { OnProgress } from '../../server/engine/api/base.ts';
import type { Output } from './output.ts';
import { oneLine } from './sanitize.ts';
import { cyan, dim } from './style.ts';
import { clipEnd } from './width.ts';

const QUIET_MS = 400;
const REDRAW_MS = 80;
const BAR_WIDTH = 16;

/** Draws from the callback, because no timer fires inside the engine's synchronous loops. A short run draws nothing. */
export function createProgress(output: Output, now = (): number => performance.now()): OnProgress {
  if (!output.isTerminal) return () => {};
  let nextDraw: number | undefined;
  return (step, done, total) => {
    nextDraw ??= now() + QUIET_MS;
    if (total > 0 && done >= total) return output.status('');
    if (now() < nextDraw) return;
    nextDraw = now() + REDRAW_MS;
    const filled = total > 0 ? Math.floor((BAR_WIDTH * done) / total) : 0;
    const bar = `${cyan('━'.repeat(filled))}${dim('─'.repeat(BAR_WIDTH - filled))}`;
    const line = total > 0 ? `${bar} ${oneLine(step)} ${dim(`${done}/${total}`)}` : `${oneLine(step)}…`;
    output.status(clipEnd(line, output.columns - 1));
  };
}
