import type { Span } from '../../base/text.ts';
import { memoized, type Project } from '../../model/project.ts';
import { lineIndexOf } from '../silencing.ts';
import { MASK, secretSpans } from '../../secrets/redact.ts';
import type { Excerpt, ReportedRange } from '../../base/report.ts';

const secretsOf = memoized((project, file): Span[] | undefined => {
  const text = project.store.text(file);
  const spans = text === undefined ? undefined : secretSpans(file, text);
  return spans && withoutOverlaps(spans);
});

function withoutOverlaps(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start < last.end) joined[joined.length - 1] = { start: last.start, end: Math.max(end, last.end) };
    else joined.push({ start, end });
  }
  return joined;
}

function spansWithin(spans: readonly Span[], window: Span): Span[] {
  const countBefore = (offset: number): number => {
    let low = 0;
    for (let high = spans.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return spans.slice(countBefore(window.start), countBefore(window.end) + 1).filter(({ start }) => start < window.end);
}

/** On each side of the token: more than a terminal shows. One line may hold a megabyte and many thousand faults. */
const CONTEXT = 400;

/** A fault's first line with its secrets masked, and the token's place in what is left. */
export function excerptOf(project: Project, range: ReportedRange): Excerpt | undefined {
  // A fault of the whole file has no token to show.
  if (range.endLine === 1 && range.endColumn === 1) return undefined;
  const secrets = secretsOf(project, range.file);
  const source = project.store.text(range.file);
  if (!secrets || source === undefined) return undefined;
  const whole = lineIndexOf(project, range.file).line(range.line - 1);
  const from = whole.start + range.column - 1;
  const to = range.endLine === range.line ? whole.start + range.endColumn - 1 : whole.end;
  const line = { start: Math.max(whole.start, from - CONTEXT), end: Math.min(whole.end, to + CONTEXT) };
  let text = '';
  let copied = line.start;
  let start = from - line.start;
  let end = to - line.start;
  for (const secret of spansWithin(secrets, line)) {
    const hiddenStart = Math.max(secret.start, copied);
    const hiddenEnd = Math.min(secret.end, line.end);
    text += source.slice(copied, hiddenStart) + MASK;
    copied = hiddenEnd;
    if (from >= hiddenStart) start = from < hiddenEnd ? text.length - MASK.length : text.length + from - hiddenEnd;
    if (to > hiddenStart) end = text.length + Math.max(0, to - hiddenEnd);
  }
  return { text: text + source.slice(copied, line.end), start, end: Math.max(start, end) };
}
