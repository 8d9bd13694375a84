import { lineAround, type Span } from '../../base/text.ts';
import { RULES } from '../../check/rules/index.ts';
import { prose } from '../hover/markup.ts';
import type { Completions } from './item.ts';

const OPEN_COMMENT = /(?:#|<!--|\/\/)[ \t]{0,20}trismind-ignore:([\w ,\t-]*)$/;
const MAX_COMMENT_LENGTH = 1000;

/** The code at the cursor in a `trismind-ignore:` comment, and the other codes of that comment. */
export function ignoredCodeAt(text: string, offset: number): { span: Span; others: string[] } | undefined {
  const line = lineAround(text, offset);
  const before = OPEN_COMMENT.exec(text.slice(Math.max(line.start, offset - MAX_COMMENT_LENGTH), offset))?.[1];
  if (before === undefined) return undefined;
  const after =
    /^(?:[\w ,\t]|-(?!-?>))*/.exec(text.slice(offset, Math.min(line.end, offset + MAX_COMMENT_LENGTH)))?.[0] ?? '';
  const [head, tail] = [before.split(/[ ,\t]/), after.split(/[ ,\t]/)];
  const [typed = '', rest = ''] = [head.pop(), tail.shift()];
  // After `--` comes the end of the comment, or a reason in the user's words.
  if (typed.startsWith('-') || before.includes('--')) return undefined;
  return { span: { start: offset - typed.length, end: offset + rest.length }, others: [...head, ...tail] };
}

export function completeRuleCodes(text: string, offset: number): Completions | undefined {
  const found = ignoredCodeAt(text, offset);
  if (!found) return undefined;
  const { span, others } = found;
  const [before, after] = [text[span.start - 1] === ':' ? ' ' : '', text.startsWith('-->', span.end) ? ' ' : ''];
  const items = RULES.filter(({ code }) => !others.includes(code)).map(({ code, level, summary }) => ({
    label: code,
    kind: 'rule' as const,
    span,
    text: before + code + after,
    detail: level,
    documentation: prose(summary()),
  }));
  return { items, incomplete: false };
}
