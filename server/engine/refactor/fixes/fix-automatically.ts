import { t } from '../../base/language.ts';
import type { Notice, Plan } from '../../base/change.ts';
import { isBehindLink } from './files.ts';
import { planAutomaticFixes } from './index.ts';
import { proposalsFor } from './table.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { compareReported } from '../../check/findings.ts';
import type { Project } from '../../model/project.ts';
import { reportedSeverityOf } from '../../check/silencing.ts';
import { selectTargets } from '../../check/validate/targets.ts';
import { errorsThatMayShow } from './may-add.ts';

/** A diagnostic that was fixed, and in `title` how. */
export interface FixedProblem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly code: string;
  readonly title: string;
}

export interface FixedProject {
  readonly fixes: readonly FixedProblem[];
}

/** The write behind `validate --fix`. `targets` and `cwd` are those of `validate`. */
export function planFixAll(project: Project, targets: readonly string[], cwd: string | undefined): Plan<FixedProject> {
  const skippedFiles = new Set<string>();
  const isWritable = (state: Project, diagnostic: Diagnostic): boolean => {
    if (!isBehindLink(state, diagnostic.file)) return true;
    const isFixable = proposalsFor(state, diagnostic).some(({ automatic }) => automatic);
    if (isFixable && reportedSeverityOf(state, diagnostic)) skippedFiles.add(diagnostic.file);
    return false;
  };
  const { change, applied } = planAutomaticFixes(project, (state) =>
    selectTargets(state, targets, cwd)
      .flatMap(({ resource, wants }) => diagnosticsOf(state, resource).filter(wants ?? (() => true)))
      .filter((diagnostic) => isWritable(state, diagnostic)),
  );
  const fixes = applied
    .sort((a, b) => compareReported(a.finding.reported, b.finding.reported))
    .map(({ finding: { reported }, title }): FixedProblem => {
      const { file, line, column, code } = reported;
      return { file, line, column, code, title };
    });
  const details: FixedProject = { fixes };
  return { change, notices: Array.from(skippedFiles, skipped), details, mayAdd: errorsThatMayShow(change) };
}

function skipped(file: string): Notice {
  const message = t(
    'This file was not fixed, because nothing is written through a link.',
    '未修复此文件，因为不会通过链接写入任何内容。',
  );
  return { code: 'link-skipped', message, file };
}
