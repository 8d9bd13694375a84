import { workerData } from 'node:worker_threads';
import type { Diagnostic, Workspace } from '@astral-sh/ruff-wasm-nodejs';
import { LineIndex } from '../../../base/line-index.ts';
import type { Fault } from '../jobs.ts';
import { stayOnBaseline } from './baseline-only.ts';

/** Ruff files these under lint rules, but Python's compiler refuses each with a SyntaxError. */
const COMPILE_ERRORS = [
  'F404', // a late `from __future__`
  'F406', // `import *` in a function
  'F407', // an unknown future feature
  'F622', // two starred targets
  'F701', // `break` outside a loop
  'F702', // `continue` outside a loop
  'F704', // `yield` or `await` outside a function
  'F706', // `return` outside a function
  'F707', // a bare `except` that is not last
  'PLE0115', // both `nonlocal` and `global`
  'PLE0117', // `nonlocal` with nothing to bind
  'PLE0118', // a use before its `global`
  'PLE1142', // `await` outside `async def`
  'PLE1700', // `yield from` in `async def`
];

export async function loadRuff(): Promise<Workspace> {
  await stayOnBaseline((workerData as { isOwnProcess?: boolean } | null)?.isOwnProcess ?? true);
  const { Workspace, PositionEncoding } = (await import('@astral-sh/ruff-wasm-nodejs')).default;
  return new Workspace({ 'target-version': 'py315', lint: { select: COMPILE_ERRORS } }, PositionEncoding.Utf16);
}

export function findPythonFault(ruff: Workspace, text: string): Fault | undefined {
  const diagnostics = ruff.check(text) as Diagnostic[];
  if (diagnostics.length === 0) return undefined;
  const lines = new LineIndex(text);
  const offsetOf = ({ row, column }: Diagnostic['start_location']): number =>
    lines.offsetAt({ line: row - 1, character: column - 1 });
  return diagnostics
    .map((each) => ({ start: offsetOf(each.start_location), end: offsetOf(each.end_location), detail: each.message }))
    .reduce((first, fault) => (fault.start < first.start ? fault : first));
}
