import type { Span, TextEdit } from '../base/text.ts';

/** A fix that whoever finds the fault can spell out, from the file's text alone. */
export interface Rewrite {
  readonly id: string;
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** The one right answer, which `--fix` applies. */
  readonly automatic?: boolean;
}

/** Why a text does not parse. The message never quotes a value, which could be a secret. */
export interface SyntaxProblem extends Span {
  readonly code: 'yaml-syntax' | 'template-syntax' | 'script-syntax' | 'merge-conflict' | 'limit-exceeded';
  readonly message: string;
  readonly rewrites?: readonly Rewrite[];
}
