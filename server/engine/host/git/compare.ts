import type { Host } from '../../base/host.ts';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import type { Diff } from '../../ide/review/changes.ts';
import { diffOf } from '../../ide/review/diff.ts';
import { hasProject } from '../../ide/review/sides.ts';
import type { Project } from '../../model/project.ts';
import { openSides } from './open-sides.ts';

export async function diffRevisions(project: Project, from?: string, to?: string, host?: Host): Promise<Diff> {
  const sides = openSides(project, from, to);
  if (hasProject(sides.before) || hasProject(sides.after)) return diffOf(sides, host);
  throw new UsageError(
    'no-project',
    t(
      `Neither side has a TrisMind project at ${project.root}. Name one with "-C DIR".`,
      `两个版本在 ${project.root} 都没有 TrisMind 项目。请用 "-C 目录" 指定项目。`,
    ),
  );
}
