import { t } from '../../base/language.ts';
import type { Span, TextEdit } from '../../base/text.ts';
import type { Rewrite } from '../problem.ts';

/** Makes text of all that is written in the span. Lines fold in quotes as they do without. */
export function quoting(text: string, { start, end }: Span): Rewrite {
  const written = text.slice(start, end);
  const inQuotes = /["\\]/.test(written) ? `'${written.replaceAll("'", "''")}'` : `"${written}"`;
  return {
    id: 'quote',
    title: t('Put the value in quotes', '给该值加上引号'),
    edits: [{ start, end, text: inQuotes }],
  };
}

/** Only for a boolean or a number: a title must show no secret. */
export function writing(value: string, { start, end }: Span): Rewrite {
  return { id: `write:${value}`, title: t(`Write ${value}`, `改为 ${value}`), edits: [{ start, end, text: value }] };
}

/** An edit for each match in the span. */
export function replacing(text: string, span: Span, pattern: RegExp, by: (found: string) => string): TextEdit[] {
  return Array.from(text.slice(span.start, span.end).matchAll(pattern), ({ 0: found, index }) => ({
    start: span.start + index,
    end: span.start + index + found.length,
    text: by(found),
  }));
}
