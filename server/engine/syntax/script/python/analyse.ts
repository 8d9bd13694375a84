import type { Workspace } from '@astral-sh/ruff-wasm-nodejs';
import type { Findings, Job } from '../jobs.ts';
import { callsOf } from './calls.ts';
import { functionsOf } from './functions.ts';
import { relativeImportsOf } from './imports.ts';
import { findNames } from './name-uses.ts';
import { findPythonFault, loadRuff } from './ruff.ts';
import { findDeepNesting, linesOf, tokensOf } from './tokens.ts';

let loading: Promise<Workspace> | undefined;

function analyse(ruff: Workspace, job: Job): Findings {
  const { text } = job;
  const fault = findPythonFault(ruff, text);
  if (fault) return { fault };
  const tokens = tokensOf(ruff, text);
  const tooDeep = findDeepNesting(tokens);
  if (tooDeep || job.task === 'check') return { tooDeep };
  const lines = linesOf(tokens);
  if (job.task === 'calls') return { calls: callsOf(tokens, lines) };
  if (job.task === 'uses') return { names: findNames(ruff, job, tokens, lines) };
  return { outline: { functions: functionsOf(text, lines), relativeImports: relativeImportsOf(lines) } };
}

export async function loadPython(): Promise<(job: Job) => Findings> {
  const ruff = await (loading ??= loadRuff());
  return (job) => analyse(ruff, job);
}
