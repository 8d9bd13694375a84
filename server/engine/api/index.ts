// The engine's facade: open a project, check it, follow it. The other operations are in operations/.
export { openProject } from '../host/open.ts';
export type { Branch, CheckResult, Excerpt, Report, ReportedDiagnostic, Validation } from '../base/report.ts';
export { type ValidateOptions, validate } from '../check/validate/validate.ts';
export type { Finding } from '../check/findings.ts';
export { LiveFindings } from '../check/live-findings.ts';
export type { Project } from '../model/project.ts';
export { findRoot } from '../host/root.ts';
export { RULES, ruleOf } from '../check/rules/index.ts';
export type { Example, Rule } from '../check/rules/rule.ts';
export { type WatchedProject, watchProject } from '../host/watch/watch-project.ts';
