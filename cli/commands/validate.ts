import { resolve } from 'node:path';
import { t, type Validation } from '../../server/engine/api/base.ts';
import { type Project, sinceRevision, validate, withTraces } from '../../server/engine/api/index.ts';
import { pythonImporter } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { EXIT_FAILED } from '../failure.ts';
import { openProjectAt } from '../project.ts';
import { githubLines, textLines } from '../render/line-formats.ts';
import { pathsFrom, repositoryAround } from '../render/repository.ts';
import { summaryLines, treeLines, verdictNotes } from '../render/tree.ts';
import { dim } from '../terminal/style.ts';
import { targetsByProject } from './validate-targets.ts';

export interface ValidateOptions {
  readonly format?: 'tree' | 'text' | 'json' | 'sarif' | 'github';
  readonly strict?: boolean;
  readonly maxWarnings?: number;
  readonly since?: string;
  readonly with?: readonly string[];
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly watch?: boolean;
  readonly runImports?: boolean;
  readonly python?: string;
}

/** `validate`, and `KIND validate`, which passes `namesOnly` so that no file is taken for its kind. Returns the exit code. */
export async function validateCommand(
  context: Context,
  targets: readonly string[],
  options: ValidateOptions & { readonly namesOnly?: boolean } = {},
): Promise<number> {
  if (options.namesOnly) return validateProject(context, targets, undefined, options);
  const groups = await targetsByProject(context, targets);
  if (groups.size > 1) return (await import('./validate-several.ts')).validateSeveral(context, groups, options);
  const [[root, own] = [undefined, targets]] = groups;
  return validateProject(context, own, context.cwd, options, root);
}

export function contextAt(context: Context, root: string | undefined): Context {
  if (root === undefined) return context;
  const there: Context = { ...context, cwd: root, project: (how) => openProjectAt(there, how) };
  return there;
}

/** Of the project around `context.cwd`. A target that is a path starts at `cwd`. */
export async function prepareValidation(
  context: Context,
  targets: readonly string[],
  cwd: string | undefined,
  options: ValidateOptions,
): Promise<{ project: Project; fixed: object; check: (project: Project) => Promise<Validation> }> {
  const { format = 'tree', dryRun = false, strict, maxWarnings, runImports } = options;
  // An unknown revision must stop the command before it writes.
  if (options.fix && options.since !== undefined)
    await sinceRevision(await context.project({ readOnly: true }), options.since);
  const fixed = options.fix
    ? await (await import('./fix.ts')).fixProject(context, { targets, cwd, dryRun, format })
    : {};
  // A bare name, such as python3.12, is looked up on PATH.
  const python =
    options.python && /[\\/]/.test(options.python) ? resolve(cwd ?? context.cwd, options.python) : options.python;
  const importTools = runImports ? pythonImporter(python, context.host) : undefined;
  const checkAnew = async (project: Project): Promise<Validation> => {
    const withoutOld = await sinceRevision(project, options.since);
    return validate(
      project,
      { targets, cwd, strict, maxWarnings, withoutOld, importTools, with: options.with },
      context.host,
    );
  };
  // A live project remembers for itself.
  const check = (project: Project): Promise<Validation> =>
    project.graph.tracks ? checkAnew(project) : withTraces(project, () => checkAnew(project));
  return { project: await context.project({ readOnly: dryRun }), fixed, check };
}

async function validateProject(
  context: Context,
  targets: readonly string[],
  cwd: string | undefined,
  options: ValidateOptions,
  root?: string,
): Promise<number> {
  const { format = 'tree' } = options;
  const { project, fixed, check } = await prepareValidation(contextAt(context, root), targets, cwd, options);
  const print = (validation: Validation): Promise<void> =>
    printValidation(
      context,
      project.root,
      { ...validation, report: { ...validation.report, ...fixed, ...(root && { root }) } },
      options,
    );

  if (options.watch) return (await import('./watch.ts')).watch(context, project.root, { format, check, print });
  const validation = await check(project);
  await print(validation);
  return exitCodeOf(validation);
}

export const exitCodeOf = ({ report }: Validation): number => (report.status === 'successful' ? 0 : EXIT_FAILED);

export async function printValidation(
  { out, err, cwd }: Context,
  root: string,
  validation: Validation,
  { format = 'tree', watch }: ValidateOptions,
  tree = (columns: number): string[] => treeLines(validation, columns),
): Promise<void> {
  const { report } = validation;
  const indent = watch ? 0 : 2;
  const hasSummary = format === 'tree' || format === 'json' || (format === 'text' && out.isTerminal);
  if (!hasSummary) err.print(verdictNotes(report));
  switch (format) {
    case 'tree':
      if (root !== cwd) out.print(dim(t(`Paths are relative to ${root}`, `路径相对于 ${root}`)));
      return out.print(tree(out.columns));
    case 'text':
      return out.print([
        ...textLines(report, pathsFrom(cwd, root)),
        ...(out.isTerminal ? summaryLines(report, out.columns) : []),
      ]);
    case 'json':
      return out.json(report, indent);
    case 'github':
      return out.write([...githubLines(report, pathsFrom(repositoryAround(root), root)), ''].join('\n'));
    case 'sarif': {
      const { sarifCutNotice, sarifLog } = await import('../render/sarif.ts');
      const cut = sarifCutNotice(report);
      if (cut) err.print(cut);
      return out.json(sarifLog(validation, root, repositoryAround(root)), indent);
    }
  }
}
