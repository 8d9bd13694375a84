import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Branch,
  type Report,
  type ReportedDiagnostic,
  t,
  UsageError,
  type Validation,
} from '../../server/engine/api/base.ts';
import type { Context } from '../context.ts';
import { pathsFrom, repositoryAround } from '../render/repository.ts';
import { branchLines, summaryLines } from '../render/tree.ts';
import { bold } from '../terminal/style.ts';
import { contextAt, exitCodeOf, prepareValidation, printValidation, type ValidateOptions } from './validate.ts';

interface Checked {
  readonly root: string;
  readonly fixed: object;
  readonly validation: Validation;
}

/** One report of several projects, given the targets of each by its root. */
export async function validateSeveral(
  context: Context,
  groups: ReadonlyMap<string, readonly string[]>,
  options: ValidateOptions,
): Promise<number> {
  if (options.watch) {
    const message = t(
      '--watch follows one project, and the paths lead into several.',
      '--watch 只能跟踪一个项目，而这些路径属于多个项目。',
    );
    throw new UsageError('usage', message);
  }
  const checked: Checked[] = [];
  for (const [root, targets] of groups) {
    try {
      const { project, fixed, check } = await prepareValidation(
        contextAt(context, root),
        targets,
        context.cwd,
        options,
      );
      checked.push({ root, fixed, validation: await check(project) });
    } catch (error) {
      // As in one project, a file of no resource is passed over while there is something else to check.
      const isSpare =
        error instanceof UsageError &&
        error.code === 'unknown-target' &&
        targets.every((path) => existsSync(resolve(context.cwd, path)));
      if (!isSpare || (checked.length === 0 && root === [...groups.keys()].at(-1))) throw error;
      context.err.print(error.message);
    }
  }
  const isForHost = options.format === 'github' || options.format === 'sarif';
  const repositories = new Set(checked.map(({ root }) => repositoryAround(root)));
  const [base = context.cwd] = isForHost && repositories.size === 1 ? repositories : [];
  const whole = merged(checked, base, options.maxWarnings);
  await printValidation(context, base, whole, options, (columns) => [
    ...checked.flatMap(({ root, validation }) => [
      bold(`${pathsFrom(base, root)('.')}/`),
      ...branchLines(rebased(validation, base, root), columns),
      '',
    ]),
    ...summaryLines(whole.report, columns),
  ]);
  return exitCodeOf(whole);
}

/** The same with its paths from `base`. */
function rebased(validation: Validation, base: string, root: string): Validation {
  const pathOf = pathsFrom(base, root);
  const move = (diagnostic: ReportedDiagnostic): ReportedDiagnostic => ({
    ...diagnostic,
    file: pathOf(diagnostic.file),
    ...(diagnostic.related && { related: diagnostic.related.map((place) => ({ ...place, file: pathOf(place.file) })) }),
  });
  const moveBranch = (branch: Branch): Branch => ({
    ...branch,
    checks: branch.checks.map((check) => ({ ...check, diagnostics: check.diagnostics.map(move) })),
    children: branch.children.map(moveBranch),
  });
  const { report, branches, excerpt } = validation;
  return {
    ...validation,
    report: { ...report, diagnostics: report.diagnostics.map(move) },
    branches: branches.map(moveBranch),
    excerpt: (diagnostic) => excerpt({ ...diagnostic, file: pathsFrom(root, base)(diagnostic.file) }),
  };
}

function merged(checked: readonly Checked[], base: string, maxWarnings = Infinity): Validation {
  const parts = checked.map(({ root, validation }) => rebased(validation, base, root));
  const owners = new Map(
    parts.flatMap((part) => part.report.diagnostics.map((diagnostic) => [diagnostic, part] as const)),
  );
  const sum = (key: keyof Report['summary']): number =>
    parts.reduce((total, { report }) => total + (report.summary[key] ?? 0), 0);
  const first = parts[0]?.report.summary;
  const summary = {
    ...first,
    checks: sum('checks'),
    successful: sum('successful'),
    errors: sum('errors'),
    warnings: sum('warnings'),
    not_run: sum('not_run'),
    ...(first?.old !== undefined && { old: sum('old') }),
  };
  const failed = summary.warnings > maxWarnings || parts.some(({ report }) => report.status === 'error');
  const projects = checked.map(({ root, fixed, validation }) => ({ root, status: validation.report.status, ...fixed }));
  const report = {
    status: failed ? 'error' : 'successful',
    summary,
    diagnostics: [...owners.keys()],
    root: base,
    projects,
  } as const;
  return {
    report,
    branches: [],
    wholeProject: false,
    excerpt: (diagnostic) => owners.get(diagnostic)?.excerpt(diagnostic),
  };
}
