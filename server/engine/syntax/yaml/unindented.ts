import { t } from '../../base/language.ts';
import { lineAround } from '../../base/text.ts';
import type { Rewrite } from '../problem.ts';
import { replacing } from './rewrites.ts';

/** Where the quote or bracket at `start` closes, if it does so on a later line and as a value would. */
export function endOfUnindented(text: string, start: number, limit: number): number | undefined {
  if (!/["'[{]/.test(text.charAt(start))) return undefined;
  let [depth, quote] = [0, ''];
  for (const { 0: token, index } of text.slice(start, limit).matchAll(/\\[\\"]|''|["'[\]{}]/g)) {
    const end = start + index + token.length;
    if (quote) quote = token === quote ? '' : quote;
    else if ('[{'.includes(token)) depth++;
    else if (']}'.includes(token)) depth--;
    else if (token.length === 1 && (index === 0 || /[\s,:[{]/.test(text.charAt(end - 2)))) quote = token;
    if (quote || depth > 0) continue;
    const line = lineAround(text, end);
    return line.start > start && /^[ \]},]*(?:#.*)?$/.test(text.slice(end, line.end)) ? end : undefined;
  }
  return undefined;
}

export function indenting(text: string, start: number, limit: number): Rewrite | undefined {
  const end = endOfUnindented(text, start, limit);
  if (end === undefined) return undefined;
  const line = lineAround(text, start);
  const margin = ' '.repeat(text.slice(line.start, line.end).search(/[^ -]/) + 2);
  const edits = replacing(text, { start, end }, /(?<=\n) *(?=\S)/g, (own) => margin + own);
  return { id: 'indent', title: t('Indent the further lines', '缩进后续行'), edits };
}
