import { t } from '../base/language.ts';
import { didYouMean, nearMisses } from '../base/near-miss.ts';
import { UsageError } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import { memoized, type Project } from '../model/project.ts';
import { ruleSettingsOf } from '../model/settings.ts';
import { RULES, ruleOf } from './rules/index.ts';
import { isOptIn, RULE_GROUPS } from './rules/rule.ts';

/** The groups and codes of opt-in rules that one run turns on, as `--with` does. */
export type Asked = readonly string[];

export const NOTHING_ASKED: Asked = [];

/** What `--with` takes. */
export function optInNames(): string[] {
  return [...RULE_GROUPS, ...RULES.filter(isOptIn).map(({ code }) => code)];
}

/** Each item may hold several names, with commas between them. */
export function askFor(items: readonly string[] = []): Asked {
  const names = items.flatMap((item) => item.split(/[,，、]/)).map((name) => name.trim());
  const unknown = names.find((name) => !ruleOf(name) && !optInNames().includes(name));
  if (unknown === undefined) return names;
  const known = optInNames().join(', ');
  throw new UsageError(
    'unknown-code',
    t(`No rule or group is named ${quoted(unknown)}.`, `没有名为 ${quoted(unknown)} 的规则或规则组。`) +
      (didYouMean(nearMisses(unknown, optInNames())) ||
        t(` Off by default are: ${known}.`, `默认关闭的有：${known}。`)),
  );
}

/** What one layer of the settings says of a rule. Its own entry comes before its group's. */
export function levelIn(levels: Readonly<Record<string, unknown>>, code: string): unknown {
  const group = ruleOf(code)?.group;
  return levels[code] ?? (group && levels[group]);
}

export function isAsked(asked: Asked, code: string): boolean {
  return asked.some((name) => name === code || name === ruleOf(code)?.group);
}

const isTurnedOn = memoized((project, code) =>
  ruleSettingsOf(project).layers.some(({ levels }) => ['warning', 'error'].includes(String(levelIn(levels, code)))),
);

/** Whether a rule may be reported in some file. A check none of whose rules is on does not run. */
export function isOn(project: Project, code: string, asked: Asked): boolean {
  const rule = ruleOf(code);
  return !rule || !isOptIn(rule) || isAsked(asked, code) || isTurnedOn(project, code);
}
