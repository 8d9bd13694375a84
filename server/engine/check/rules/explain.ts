import { commandFor } from '../../base/advice.ts';
import { type Rule, type Example, isOptIn } from './rule.ts';
import { ruleOf, RULES } from './index.ts';
import { nearMisses, didYouMean } from '../../base/near-miss.ts';
import { UsageError } from '../../base/refusal.ts';
import { t } from '../../base/language.ts';

export type ShownExample = { readonly files: Readonly<Record<string, string>> } | { readonly description: string };

/** The public JSON of `explain`. */
export interface Explanation extends Pick<Rule, 'code' | 'origin' | 'group'> {
  /** Present when the rule is off by default. */
  readonly optIn?: true;
  readonly severity: Rule['level'];
  readonly summary: string;
  readonly why: string;
  readonly failing: ShownExample;
  readonly fixed: ShownExample;
}

export function requireRule(code: string): Rule {
  const rule = ruleOf(code);
  if (rule) return rule;
  const codes = RULES.map((known) => known.code);
  const near = nearMisses(code, codes);
  const hint = didYouMean(near.length > 0 ? near : codes.filter((known) => known.includes(code.toLowerCase())));
  throw new UsageError(
    'unknown-code',
    t(
      `No diagnostic has the code "${code}".${hint} ${commandFor('explain')} lists them all.`,
      `没有代码为 "${code}" 的诊断。${hint}${commandFor('explain')} 可列出全部代码。`,
    ),
  );
}

export function explanationOf(rule: Rule): Explanation {
  const { code, level, origin, group, summary, why, failing, fixed } = rule;
  const shown = (example: Example): ShownExample =>
    typeof example === 'function' ? { description: example() } : { files: example };
  return {
    code,
    severity: level,
    origin,
    ...(isOptIn(rule) && { optIn: true }),
    ...(group && { group }),
    summary: summary(),
    why: why(),
    failing: shown(failing),
    fixed: shown(fixed),
  };
}
