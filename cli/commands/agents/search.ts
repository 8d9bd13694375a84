import { t } from '../../../server/engine/api/base.ts';
import type { InputOf, SearchHit } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { hanging } from '../../terminal/layout.ts';
import { bold, cyan, dim, yellow } from '../../terminal/style.ts';

export interface SearchOptions extends JsonOptions {
  readonly kind?: InputOf<'search'>['kind'];
  readonly limit?: number;
}

export async function printSearch(context: Context, text: string, options: SearchOptions = {}): Promise<void> {
  const input = { text, kind: options.kind, limit: options.limit };
  await printQuery(context, 'search', input, options, (hits) =>
    hits.length > 0
      ? hitLines(hits, context.out.columns)
      : [t(`Nothing matches "${text}".`, `没有与 "${text}" 匹配的资源。`)],
  );
}

function hitLines(hits: readonly SearchHit[], columns: number): string[] {
  const indent = ' '.repeat(`${hits.length}. `.length);
  const lines = hits.flatMap(({ kind, id, name, description, file, line, enabled }, at) => {
    const title = [
      `${dim(kind)} ${bold(id)}`,
      ...(name === '' || name === id ? [] : [name]),
      ...(enabled === false ? [yellow(t('(not enabled)', '（未启用）'))] : []),
    ];
    return [
      '',
      ...hanging(`${at + 1}.`.padEnd(indent.length), title.join('  '), columns),
      ...(description === '' ? [] : hanging(indent, description, columns)),
      // Never wrapped, so that the terminal can still open it.
      indent + cyan(`${file}:${line}`),
    ];
  });
  return lines.slice(1);
}
