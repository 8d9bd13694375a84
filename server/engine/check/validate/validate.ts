import { setImmediate } from 'node:timers/promises';
import { t } from '../../base/language.ts';
import { type CheckOutcome, checkResource } from '../resource.ts';
import { compareReported, findingsOf } from '../findings.ts';
import { type Asked, askFor } from '../opt-in.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import type { Host } from '../../base/host.ts';
import type { Branch, CheckResult, Report, ReportedDiagnostic, Validation } from '../../base/report.ts';
import { excerptOf } from './excerpt.ts';
import { forgetIfDone, prefetch } from './large-projects.ts';
import { type Selected, selectTargets } from './targets.ts';

export interface ValidateOptions {
  readonly targets?: readonly string[];
  /** What a target that is a path is relative to. Without it, every target is a kind or a `kind.id`. */
  readonly cwd?: string;
  readonly strict?: boolean;
  /** Groups and codes of rules that are off by default. */
  readonly with?: readonly string[];
  /** Runs the Tools' code, and gives the faults of each that it tried. */
  readonly importTools?: (project: Project, tools: readonly Resource[]) => Promise<ReadonlyMap<string, Diagnostic[]>>;
}

const SLICE_MS = 25;
const NO_DIAGNOSTICS: readonly ReportedDiagnostic[] = [];

export async function validate(project: Project, options: ValidateOptions = {}, host: Host = {}): Promise<Validation> {
  const { targets = [], strict = false } = options;
  const asked = askFor(options.with);
  const selection = selectTargets(project, targets, options.cwd);
  const resources = selection.map(({ resource }) => resource);
  prefetch(project, resources);
  const tools = resources.filter(({ kind }) => kind === 'tool');
  const imported = await options.importTools?.(project, tools);

  const branches: Branch[] = [];
  const childrenOf = new Map<string, Branch[]>();
  let pauseAt = performance.now() + SLICE_MS;
  for (const [done, selected] of selection.entries()) {
    const { kind, id } = selected.resource;
    const outcomes = checkResource(project, selected.resource, asked);
    if (kind === 'tool')
      outcomes.push({ label: t('import (--run-imports)', '导入（--run-imports）'), diagnostics: imported?.get(id) });
    const checks = outcomes.map((outcome) => resultOf(project, selected, outcome, strict, asked));
    const children: Branch[] = [];
    if (kind === 'ability') childrenOf.set(id, children);
    const siblings = (kind === 'node' && childrenOf.get(abilityOf(id))) || branches;
    if (!isSilentOptional(project, selected.resource, checks)) siblings.push({ kind, id, checks, children });
    forgetIfDone(project, selected.resource, resources[done + 1]);
    if (performance.now() < pauseAt) continue;
    host.onProgress?.(t('Validating', '正在校验'), done, selection.length);
    await setImmediate();
    host.signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  }
  return {
    report: reportOf(branches),
    branches,
    wholeProject: targets.length === 0,
    excerpt: (diagnostic) => excerptOf(project, diagnostic),
  };
}

/** The settings and `retrieval.yaml` need no branch while they are absent and nothing is wrong. */
function isSilentOptional(project: Project, resource: Resource, checks: readonly CheckResult[]): boolean {
  const isOptional = resource.kind === 'settings' || resource.kind === 'retrieval';
  return (
    isOptional &&
    !project.store.entry(mainFileOf(resource)) &&
    checks.every(({ diagnostics }) => diagnostics.length === 0)
  );
}

function resultOf(
  project: Project,
  { wants }: Selected,
  outcome: CheckOutcome,
  strict: boolean,
  asked: Asked,
): CheckResult {
  const label = typeof outcome.label === 'string' ? outcome.label : outcome.label();
  if (!outcome.diagnostics) return { label, status: 'not-run', diagnostics: NO_DIAGNOSTICS };
  if (outcome.diagnostics.length === 0) return passed(label);
  const diagnostics = findingsOf(project, wants ? outcome.diagnostics.filter(wants) : outcome.diagnostics, asked).map(
    ({ reported }) => reported,
  );
  const failed = diagnostics.some(({ severity }) => strict || severity === 'error');
  return { label, status: failed ? 'failed' : 'passed', diagnostics };
}

// A large project has a hundred thousand checks that pass, and only a few labels.
const passedByLabel = new Map<string, CheckResult>();

function passed(label: string): CheckResult {
  const result = passedByLabel.get(label) ?? { label, status: 'passed', diagnostics: NO_DIAGNOSTICS };
  passedByLabel.set(label, result);
  return result;
}

function reportOf(branches: readonly Branch[]): Report {
  const counts = { passed: 0, failed: 0, 'not-run': 0 };
  const diagnostics: ReportedDiagnostic[] = [];
  const count = ({ checks, children }: Branch): void => {
    for (const check of checks) {
      counts[check.status]++;
      for (const diagnostic of check.diagnostics) diagnostics.push(diagnostic);
    }
    children.forEach(count);
  };
  branches.forEach(count);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  return {
    status: counts.failed > 0 ? 'error' : 'successful',
    summary: {
      checks: counts.passed + counts.failed,
      successful: counts.passed,
      errors,
      warnings: diagnostics.length - errors,
      not_run: counts['not-run'],
    },
    diagnostics: diagnostics.sort(compareReported),
  };
}
