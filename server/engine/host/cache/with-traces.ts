import { traceReaderOf } from '../../model/kept.ts';
import type { Project } from '../../model/project.ts';
import { Traces } from '../../db/traces.ts';
import { parserFailures } from '../../syntax/script/parsers.ts';
import type { Environment } from '../user-folders.ts';
import { TraceCache } from './trace-cache.ts';

/** Lets work on a project that was just opened take what earlier runs found, and keeps what it finds for later ones. */
export async function withTraces<Result>(
  project: Project,
  work: () => Result | Promise<Result>,
  env: Environment = process.env,
): Promise<Result> {
  // What was computed before now has left no trace.
  const cache = project.graph.isUnused ? TraceCache.of(project.root, env) : undefined;
  if (!cache) return work();
  const traces = new Traces(cache.load(), traceReaderOf, project);
  project.graph.notesSources = true;
  project.traces = traces;
  const failures = parserFailures();
  const result = await work();
  const { changed } = traces;
  // A parser can fail for want of time or memory, which says nothing of the file.
  if (changed && parserFailures() === failures) cache.save(changed);
  return result;
}
