import { t } from '../../../server/engine/api/base.ts';
import { type Passage, SearchQuery } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { hanging } from '../../terminal/layout.ts';
import { cyan, dim } from '../../terminal/style.ts';
import { snippetOf } from './snippet.ts';

export interface PreviewOptions extends JsonOptions {
  readonly query?: string;
}

export async function previewKnowledge(context: Context, id: string, options: PreviewOptions = {}): Promise<void> {
  const query = options.query?.trim() ?? '';
  await printQuery(context, 'knowledge.preview', { id, query }, options, (passages) => {
    if (passages.length > 0) return passageLines(passages, query, context.out.columns);
    return query === ''
      ? [t(`Knowledge ${id} holds no text.`, `Knowledge ${id} 中没有文本。`)]
      : [t(`Nothing in Knowledge ${id} matches "${query}".`, `Knowledge ${id} 中没有与 "${query}" 匹配的内容。`)];
  });
}

function passageLines(passages: readonly Passage[], queryText: string, columns: number): string[] {
  const query = new SearchQuery(queryText);
  const indent = ' '.repeat(`${passages.length}. `.length);
  const lines = passages.flatMap(({ file, startLine, endLine, score, text }, at) => [
    '',
    // Never wrapped, so that the terminal can still open it.
    `${`${at + 1}.`.padEnd(indent.length)}${cyan(`${file}:${startLine}-${endLine}`)}`,
    ...(queryText === '' ? [] : [`${indent}${dim(t('relevance', '相关度'))}  ${Math.max(score, 0.01).toFixed(2)}`]),
    ...snippetOf(text, query.matchesIn(text)).flatMap((line) => hanging(indent, line, columns)),
  ]);
  return lines.slice(1);
}
