import { type ChangeLevel, failsOn } from '../../../server/engine/api/base.ts';
import { findRoot, openProject } from '../../../server/engine/api/index.ts';
import { type InputOf, query } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { EXIT_FAILED } from '../../failure.ts';
import { pathsFrom, repositoryAround } from '../../render/repository.ts';
import { diffLines } from './diff-text.ts';
import { diffMarkdown } from './diff-markdown.ts';

export interface DiffOptions {
  readonly format?: 'text' | 'json' | 'markdown';
  readonly failOn?: readonly ChangeLevel[];
}

export async function diffCommand(context: Context, input: InputOf<'diff'>, options: DiffOptions): Promise<number> {
  const { cwd, out } = context;
  // The working files may be the side that has no project.
  const project = findRoot(cwd) === undefined ? openProject(cwd) : await context.project({ readOnly: true });
  const diff = await query(project, 'diff', input, context.host);
  if (options.format === 'json') out.json(diff);
  else if (options.format === 'markdown')
    out.print(diffMarkdown(diff, pathsFrom(repositoryAround(project.root), project.root)));
  else out.print(diffLines(diff, pathsFrom(cwd, project.root), out.columns));
  return failsOn(diff, options.failOn ?? []) ? EXIT_FAILED : 0;
}
