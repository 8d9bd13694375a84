import { t } from '../../server/engine/api/base.ts';
import {
  type Explanation,
  explanationOf,
  requireRule,
  type Rule,
  RULES,
  type ShownExample,
} from '../../server/engine/api/index.ts';
import type { Context } from '../context.ts';
import type { JsonOptions } from '../run-query.ts';
import { hanging, table } from '../terminal/layout.ts';
import { linesOf } from '../terminal/sanitize.ts';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.ts';

const READING_WIDTH = 100;

export function explain({ out }: Context, code: string | undefined, options: JsonOptions = {}): void {
  if (code === undefined) {
    if (options.json) return out.json(RULES.map(explanationOf));
    const rows = RULES.map(explanationOf).map(({ code, severity, optIn, summary }) => [
      cyan(code),
      optIn ? dim(t('off', '关闭')) : levelLabel(severity),
      summary,
    ]);
    return out.print(table([t('code', '代码'), t('level', '级别'), t('when', '含义')], rows, out.columns));
  }
  const explanation = explanationOf(requireRule(code));
  if (options.json) out.json(explanation);
  else out.print(explanationLines(explanation, out.isTerminal ? Math.min(out.columns, READING_WIDTH) : Infinity));
}

function levelLabel(level: Rule['level']): string {
  return level === 'error' ? red(t('error', '错误')) : yellow(t('warning', '警告'));
}

function explanationLines(
  { code, severity, origin, optIn, group, summary, why, failing, fixed }: Explanation,
  columns: number,
): string[] {
  const prose = (text: string, indent = ''): string[] =>
    linesOf(text).flatMap((line) => hanging(indent, line, columns));
  const exampleLines = (example: ShownExample): string[] =>
    'description' in example
      ? prose(example.description, '  ')
      : Object.entries(example.files).flatMap(([path, text]) => [
          `  ${cyan(path)}`,
          ...linesOf(text.trimEnd()).map((line) => `  ${dim('│')} ${line}`.trimEnd()),
        ]);
  const source =
    origin === 'manual'
      ? t("from TrisMind's manual", '来自 TrisMind 手册')
      : t('inferred by this tool', '由本工具推断');
  return [
    ...prose(`${bold(code)}  ${levelLabel(severity)}  ${dim(source)}`),
    '',
    ...prose(summary),
    ...(optIn
      ? prose(
          dim(
            t(
              `Off by default: "validate --with ${group ?? code}" or the settings turn it on.`,
              `默认关闭：可用 "validate --with ${group ?? code}" 或在设置中开启。`,
            ),
          ),
        )
      : []),
    '',
    bold(t('Why it matters', '为什么重要')),
    ...prose(why, '  '),
    '',
    bold(red(t('Failing', '错误示例'))),
    ...exampleLines(failing),
    '',
    bold(green(t('Fixed', '修正后'))),
    ...exampleLines(fixed),
  ];
}
