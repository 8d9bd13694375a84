import { redactText } from '../secrets/redact.ts';

const MAX_LENGTH = 300;
/** Enough to hold whole any secret that starts in what is kept. */
const READ_AHEAD = 16_000;

/** A name or description from a project file, fit for a listing: one line, short, and without secrets. */
export function summaryLine(text: string | undefined): string {
  const line = redactText((text ?? '').slice(0, READ_AHEAD))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return clipped(line, MAX_LENGTH);
}

/** Never cuts a character in two. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}
