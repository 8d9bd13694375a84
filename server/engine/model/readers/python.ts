import { findConflicts } from '../../syntax/conflicts.ts';
import type { SyntaxProblem } from '../../syntax/problem.ts';
import { readPythonModule } from '../../syntax/script/parsers.ts';
import { type Facts, NOTHING_TO_SAY, type Source, unparsed } from '../facts.ts';

/** Conflict markers explain a script that does not parse. In one that does, they are text in a string. */
export function explainScriptProblem(text: string, problem: SyntaxProblem): SyntaxProblem[] {
  const conflicts = findConflicts(text);
  return conflicts.length > 0 ? conflicts : [problem];
}

export function readPython({ text }: Source): Facts {
  const python = readPythonModule(text);
  return python.problem ? unparsed(explainScriptProblem(text, python.problem)) : { ...NOTHING_TO_SAY, python };
}
