// Why rendering stops, and the meter that makes it stop. Rendering is synchronous, so one meter serves all.
import { t } from '../../../base/language.ts';
import { MAX_FILE_BYTES } from '../../../base/limits.ts';
import { Refusal } from '../../../base/refusal.ts';

const MAX_STEPS = 1_000_000;
const MAX_CHARACTERS = MAX_FILE_BYTES;
const CHARACTERS_PER_STEP = 32;

export class RenderStop extends Refusal {
  /** Set by the innermost tag that it passes. */
  place: { readonly file: string; readonly line: number } | undefined;
}

export const meter = { steps: 0, /** How often a placeholder has stood for a truth value. */ guesses: 0 };

/** Gives one piece of work the whole allowance of steps. */
export function withMeter<Result>(work: () => Result): Result {
  meter.steps = 0;
  try {
    return work();
  } catch (error) {
    // A list that holds itself, or blocks and calls that together outgrow the stack.
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

/** Jinja2 would raise an error here too. */
export function fail(message: string): never {
  throw new RenderStop('render-failed', message);
}

/** Jinja2 might go on, but we cannot tell with what. */
export function unsupported(what: string): never {
  throw new RenderStop('render-unsupported', t(`Rendering does not support ${what}.`, `渲染不支持${what}。`));
}

export function tooDeep(): RenderStop {
  return new RenderStop(
    'limit-exceeded',
    t('Calls, fragments or values nest too deeply.', '调用、片段或值的嵌套过深。'),
  );
}

export function spend(steps = 1): void {
  meter.steps += steps;
  if (meter.steps <= MAX_STEPS) return;
  throw new RenderStop('limit-exceeded', t('Rendering takes over 1,000,000 steps.', '渲染超过了 1,000,000 步。'));
}

/** Called before a text of this length is made. */
export function allowLength(length: number): void {
  if (length <= MAX_CHARACTERS) return;
  const most = MAX_CHARACTERS.toLocaleString('en');
  throw new RenderStop('limit-exceeded', t(`A text grows past ${most} characters.`, `文本超过了 ${most} 个字符。`));
}

/** Pays for reading or writing a text. */
export function spendOn(text: string): string {
  allowLength(text.length);
  spend(text.length / CHARACTERS_PER_STEP);
  return text;
}

export function joined(parts: readonly string[], separator = ''): string {
  allowLength(parts.reduce((length, part) => length + part.length + separator.length, -separator.length));
  return spendOn(parts.join(separator));
}

export function repeated(text: string, times: number): string {
  allowLength(text.length * times);
  return text === '' ? '' : spendOn(text.repeat(Math.max(0, times)));
}
