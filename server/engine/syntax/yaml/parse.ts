import type { Span } from '../../base/text.ts';
import type { Rewrite } from '../problem.ts';
import { problemOf } from './faults.ts';
import { findLookAlike, hasLookAlike, plainSpacing } from './look-alikes.ts';
import { indenting } from './unindented.ts';
import { readFull } from './full-reader.ts';
import { readQuick } from './quick-reader.ts';
import type { YamlDocument } from './tree.ts';

export interface ParseYamlOptions {
  /** Parses only this part, such as frontmatter. Offsets are still into the whole text. */
  readonly range?: Span;
  /** Allows several documents. All are checked, and the root is that of the first. */
  readonly manyDocuments?: boolean;
}

/** Never throws. A syntax fault gives one problem, the first; duplicate keys give one each. */
export function parseYaml(text: string, options?: ParseYamlOptions): YamlDocument {
  const source = options?.range ? text.slice(options.range.start, options.range.end) : text;
  const offset = options?.range?.start ?? 0;
  const document = readQuick(source, offset) ?? readFull(source, offset, options?.manyDocuments ?? false);
  const stray = findLookAlike(text, document.root);
  const [problem] = stray ? [problemOf(stray)] : document.problems;
  if (!problem) return document;
  const rewrite = rewriteFor(text, options?.range ?? { start: 0, end: text.length }, problem);
  const first = rewrite?.edits.length ? { ...problem, rewrites: [rewrite] } : problem;
  return { root: undefined, problems: [first, ...document.problems.slice(1)] };
}

function rewriteFor(text: string, range: Span, problem: Span): Rewrite | undefined {
  if (hasLookAlike(text.slice(problem.start, problem.start + 2))) return plainSpacing(text, range);
  return indenting(text, problem.start, range.end);
}
