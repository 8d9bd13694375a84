import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode, t, UsageError } from '../../../server/engine/api/base.ts';
import type { PromptPreview, PromptRanking } from '../../../server/engine/api/editor.ts';
import type { Context } from '../../context.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { hanging, table } from '../../terminal/layout.ts';
import { linesOf, oneLine } from '../../terminal/sanitize.ts';
import { dim } from '../../terminal/style.ts';

export interface RenderOptions extends JsonOptions {
  readonly input?: readonly string[];
  readonly var?: readonly string[];
  readonly inputs?: string;
}

/** The text alone goes to stdout, so that it can be piped. What there is to say of it goes to stderr. */
export async function printRendered(context: Context, id: string | undefined, options: RenderOptions): Promise<void> {
  const input = {
    id,
    inputs: pairsOf('--input', options.input),
    variables: pairsOf('--var', options.var),
    inputsText: options.inputs === undefined ? undefined : readInputs(context, options.inputs),
  };
  const result = await printQuery(context, 'render', input, options, (found) =>
    'nodes' in found ? rankingLines(found, context.out.columns) : linesOf(found.text),
  );
  if (!options.json && 'text' in result) context.err.print(noteLines(result, context.err.columns));
}

function pairsOf(flag: string, written: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    written.map((pair) => {
      const at = pair.search(/[=＝]/);
      if (at > 0) return [pair.slice(0, at), pair.slice(at + 1)];
      throw new UsageError('usage', t(`${flag} takes NAME=VALUE.`, `${flag} 的写法是 NAME=VALUE。`));
    }),
  );
}

function readInputs({ cwd }: Context, file: string): string {
  try {
    const bytes = readFileSync(file === '-' ? 0 : resolve(cwd, file));
    // Windows PowerShell's `>` writes UTF-16.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true }).decode(
      bytes,
    );
  } catch (error) {
    const cause = error instanceof TypeError ? t('it is not UTF-8', '它不是 UTF-8 编码') : errorCode(error);
    throw new UsageError('invalid-input', t(`${file} cannot be read: ${cause}.`, `无法读取 ${file}：${cause}。`));
  }
}

function estimateNote(tokenizer: string): string {
  return t(
    `Tokens are an estimate (${tokenizer}): how TrisMind assembles a request is not public.`,
    `token 数是估算值（${tokenizer}）：TrisMind 如何组装请求并未公开。`,
  );
}

function noteLines(
  { tokens, tokenizer, sources, placeholders, assumptions, blanks }: PromptPreview,
  columns: number,
): string[] {
  const list = placeholders.join(', ');
  const notes = [
    ...(list === '' ? [] : [t(`No value, so shown in ‹ ›: ${list}`, `没有值，显示在 ‹ › 中：${list}`)]),
    ...assumptions.map(({ file, line, tag, taken }) => {
      const outcome =
        taken === undefined
          ? t('run with a placeholder', '按占位符执行')
          : taken
            ? t('taken as true', '视为成立')
            : t('taken as false', '视为不成立');
      return `${file}:${line}: ${oneLine(tag)} ${outcome}`;
    }),
    ...blanks.map(
      ({ file, line, tag }) =>
        `${file}:${line}: ${oneLine(tag)} ${t('is undefined, and prints nothing', '未定义，不输出任何内容')}`,
    ),
    estimateNote(tokenizer),
  ];
  const width = String(tokens).length;
  const rows = [...sources, ...(sources.length > 1 ? [{ tokens, file: t('in all', '合计') }] : [])];
  const sizes = rows.map((row) => `${String(row.tokens).padStart(width)} ${t('tokens', '个 token')}  ${row.file}`);
  return ['', ...sizes, ...notes.flatMap((note) => hanging('', note, columns))].map((line) => line && dim(line));
}

function rankingLines({ nodes, tokenizer }: PromptRanking, columns: number): string[] {
  if (nodes.length === 0) return [t('The project has no Nodes.', '项目中没有 Node。')];
  const rows = nodes.map(({ id, tokens = '-', promptTokens = '-' }) => [id, String(tokens), String(promptTokens)]);
  const head = ['Node', t('tokens', 'token 数'), t('prompt alone', '仅 Prompt')];
  const notes = [...nodes.flatMap(({ error }) => error?.message ?? []), estimateNote(tokenizer)];
  return [...table(head, rows, columns), '', ...[...new Set(notes)].flatMap((note) => hanging('', note, columns))];
}
