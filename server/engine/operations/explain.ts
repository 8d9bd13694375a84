import * as z from 'zod/mini';
import { defineQuery, described } from './operation.ts';
import { t } from '../base/language.ts';
import { explanationOf, requireRule } from '../check/rules/explain.ts';
const example = z.object({ files: z.optional(z.record(z.string(), z.string())), description: z.optional(z.string()) });

export const explainQuery = defineQuery({
  description: () =>
    t(
      'Explains a code that validate reported: what it means, why it matters, and a failing and a fixed example.',
      '解释 validate 报告的诊断代码：含义、为什么重要，以及错误示例和修正后的示例。',
    ),
  input: z.object({ code: described(z.string(), () => t('Such as "ref-unresolved".', '例如 "ref-unresolved"。')) }),
  output: z.object({
    code: z.string(),
    severity: z.enum(['error', 'warning']),
    origin: z.string(),
    summary: z.string(),
    why: z.string(),
    failing: example,
    fixed: example,
  }),
  run: (_project, { code }) => explanationOf(requireRule(code)),
});
