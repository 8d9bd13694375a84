import { t } from '../../base/language.ts';
import { pacer } from '../../base/pace.ts';
import { type CheckOutcome, checkResource } from '../resource.ts';
import { compareReported, findingsOf } from '../findings.ts';
import { type Asked, askFor } from '../opt-in.ts';
import { abilityOf, type Resource } from '../../model/layout.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import type { Host } from '../../base/host.ts';
import type { Branch, CheckResult, Report, ReportedDiagnostic, Validation } from '../../base/report.ts';
import { checkUnit, isUnchanged } from '../units.ts';
import { excerptOf } from './excerpt.ts';
import { byAbility, forgetIfDone, prefetch } from './large-projects.ts';
import { type Selected, selectTargets } from './targets.ts';
import { hasResource } from '../../model/resources.ts';

/** Those of a resource's faults that are new. */
export type WithoutOld = (resource: Resource, faults: readonly Diagnostic[]) => readonly Diagnostic[];

export interface ValidateOptions {
  readonly targets?: readonly string[];
  /** What a target that is a path is relative to. Without it, every target is a kind or a `kind.id`. */
  readonly cwd?: string;
  readonly strict?: boolean;
  /** More warnings than this fail the run. */
  readonly maxWarnings?: number;
  readonly withoutOld?: WithoutOld;
  /** In place of all the checks of a resource. */
  readonly outcomesOf?: (resource: Resource) => CheckOutcome[];
  /** Groups and codes of rules that are off by default. */
  readonly with?: readonly string[];
  /** Runs the Tools' code, and gives the faults of each that it tried. */
  readonly importTools?: (project: Project, tools: readonly Resource[]) => Promise<ReadonlyMap<string, Diagnostic[]>>;
}

const NO_DIAGNOSTICS: readonly ReportedDiagnostic[] = [];

export async function validate(project: Project, options: ValidateOptions = {}, host: Host = {}): Promise<Validation> {
  const { targets = [], strict = false, maxWarnings, withoutOld, outcomesOf } = options;
  const asked = askFor(options.with);
  const selection = byAbility(selectTargets(project, targets, options.cwd));
  const resources = selection.map(({ resource }) => resource);
  const isTraced = project.traces !== undefined && asked.length === 0 && !outcomesOf;
  if (isTraced && targets.length === 0) project.traces?.dropUnused();
  const check = isTraced
    ? checkerByUnits(project)
    : ({ resource }: Selected) => outcomesOf?.(resource) ?? checkResource(project, resource, asked);
  prefetch(project, resources, isTraced ? (resource) => isUnchanged(project, resource) : undefined);
  const tools = resources.filter((resource) => resource.kind === 'tool' && hasResource(project, resource));
  const imported = await options.importTools?.(project, tools);

  const branches: Branch[] = [];
  const childrenOf = new Map<string, Branch[]>();
  const pace = pacer(host, t('Validating', '正在校验'));
  let old = 0;
  for (const [done, selected] of selection.entries()) {
    const { kind, id } = selected.resource;
    let outcomes = check(selected);
    // A folder that git left behind.
    if (outcomes.length === 0 && !hasResource(project, selected.resource)) continue;
    if (withoutOld) {
      const faults = outcomes.flatMap(({ diagnostics }) => diagnostics ?? []);
      const shown = findingsOf(project, selected.wants ? faults.filter(selected.wants) : faults, asked);
      const fresh = new Set(
        withoutOld(
          selected.resource,
          shown.map(({ diagnostic }) => diagnostic),
        ),
      );
      old += shown.length - fresh.size;
      outcomes = outcomes.map(({ label, diagnostics }) => ({
        label,
        diagnostics: diagnostics?.filter((each) => fresh.has(each)),
      }));
    }
    if (kind === 'tool' && !outcomesOf)
      outcomes = [
        ...outcomes,
        { label: t('import (--run-imports)', '导入（--run-imports）'), diagnostics: imported?.get(id) },
      ];
    const checks = outcomes.map((outcome) => resultOf(project, selected, outcome, strict, asked));
    const children: Branch[] = [];
    if (kind === 'ability') childrenOf.set(id, children);
    const siblings = (kind === 'node' && childrenOf.get(abilityOf(id))) || branches;
    if (!isSilentOptional(project, selected.resource, checks)) siblings.push({ kind, id, checks, children });
    forgetIfDone(project, selected.resource, resources[done + 1]);
    const pause = pace(done, selection.length);
    if (pause) await pause;
  }
  return {
    report: reportOf(branches, withoutOld && old, maxWarnings),
    branches,
    wholeProject: targets.length === 0,
    excerpt: (diagnostic) => excerptOf(project, diagnostic),
  };
}

/** An Ability is checked together with its Nodes, whose outcomes then wait for their turn. */
function checkerByUnits(project: Project): (selected: Selected) => readonly CheckOutcome[] {
  const waiting = new Map<string, readonly CheckOutcome[]>();
  return ({ resource, wants }) => {
    if (resource.kind === 'node') return waiting.get(resource.id) ?? checkResource(project, resource);
    if (resource.kind === 'ability' && wants) return checkResource(project, resource);
    waiting.clear();
    const [own, ...nodes] = checkUnit(project, resource);
    for (const { member, outcomes } of nodes) waiting.set(member.id, outcomes);
    return own?.outcomes ?? [];
  };
}

/** The settings, `retrieval.yaml` and task manifests need no branch while they are absent and nothing is wrong. */
function isSilentOptional(project: Project, resource: Resource, checks: readonly CheckResult[]): boolean {
  const isOptional = ['settings', 'retrieval', 'tasks'].includes(resource.kind);
  return (
    isOptional &&
    project.presentFilesOf(resource).length === 0 &&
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

function reportOf(branches: readonly Branch[], old: number | undefined, maxWarnings: number | undefined): Report {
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
    status: counts.failed > 0 || diagnostics.length - errors > (maxWarnings ?? Infinity) ? 'error' : 'successful',
    summary: {
      checks: counts.passed + counts.failed,
      successful: counts.passed,
      errors,
      warnings: diagnostics.length - errors,
      not_run: counts['not-run'],
      ...(old !== undefined && { old }),
      ...(maxWarnings !== undefined && { max_warnings: maxWarnings }),
    },
    diagnostics: diagnostics.sort(compareReported),
  };
}
