import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { compareText } from '../../base/text.ts';
import { differingPaths } from './contents.ts';
import { hashOf } from '../../base/hash.ts';
import type { PlannedStep } from './steps.ts';

const PREVIEWS_KEPT = 8;
const PATHS_NAMED = 5;

type Deeds = { path: string; digest: string }[];

/** An id cannot say which file made it change, so the last few previews are kept for the message. */
const previews = new Map<string, Deeds>();

function deedsOf(planned: readonly PlannedStep[]): Deeds {
  return planned
    .filter(({ step }) => step.do !== 'mkdir')
    .flatMap(({ step, removes }) => removes ?? { path: step.path, digest: JSON.stringify(step) });
}

/** Covers the old and new content of each edited file, and everything that is created, moved or deleted. */
export function planIdOf(planned: readonly PlannedStep[]): string {
  const deeds = deedsOf(planned).map((deed) => JSON.stringify(deed));
  return hashOf(deeds.sort(compareText).join('\n')).slice(0, 32);
}

export function rememberPreview(planId: string, planned: readonly PlannedStep[]): void {
  previews.delete(planId);
  previews.set(planId, deedsOf(planned));
  for (const oldest of [...previews.keys()].slice(0, -PREVIEWS_KEPT)) previews.delete(oldest);
}

export function planChanged(expected: string, planned: readonly PlannedStep[]): Refusal {
  const preview = previews.get(expected);
  const paths = differingPaths(preview ?? [], deedsOf(planned));
  const files = paths.slice(0, PATHS_NAMED).join(', ') + (paths.length > PATHS_NAMED ? ', …' : '') || '-';
  const message = preview
    ? t(
        `The plan is no longer the one that was previewed: it differs for ${files}. Nothing was written. Preview it again.`,
        `写入计划已与预览时不同，差异在 ${files}。未写入任何内容，请重新预览。`,
      )
    : t(
        `The plan is not the one that was expected. Nothing was written. Preview it again: it now changes ${files}.`,
        `写入计划与预期的不同，未写入任何内容。请重新预览，它现在会修改 ${files}。`,
      );
  return new Refusal('plan-changed', message);
}
