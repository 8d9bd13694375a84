import type { Span } from '../../base/text.ts';
import type { SyntaxProblem } from '../problem.ts';

/** One name of a dotted path. For `x["name"]` the span is inside the quotes. */
export interface PathSegment extends Span {
  readonly name: string;
}

/** Stands in a prefix for "an element of". No name can equal it. */
export const ELEMENT = '[]';

/** A read of something that the template does not bind itself, as far as its path is constant. */
export interface TemplateUse {
  /**
   * What a local name stands for, when the path starts at one: in `{% for a in abilities %}{{ a.id }}`
   * the prefix is `abilities`, `ELEMENT` and the one segment is `id`. Otherwise empty.
   */
  readonly prefix: readonly string[];
  /** Never empty. The name of a called method, as in `x.items()`, is left out. */
  readonly segments: readonly PathSegment[];
  /** Under `default` or `is defined`, so it may be missing. */
  readonly guarded: boolean;
}

/** An `include`, `import`, `from` or `extends`. The span is that of its tag. */
export interface Include extends Span {
  readonly verb: 'include' | 'import' | 'from' | 'extends';
  /** The first of them that exists is taken. None when the name is computed. */
  readonly names: readonly PathSegment[];
  readonly ignoresMissing: boolean;
  /** The names that are called from it: `greet` in `from "a.md" import greet`, or in `macros.greet()`. */
  readonly called: ReadonlySet<PathSegment>;
  /** Whether the other template sees what this one is given, and `locals`. */
  readonly withContext: boolean;
  /** Under an `if`, in a loop or in a macro, it may never run. */
  readonly conditional: boolean;
  /** The names that are bound here, each with the path that it stands for, if it has one. */
  readonly locals: ReadonlyMap<string, readonly string[] | undefined>;
  /** The paths that the tests around it have shown to be defined. */
  readonly guards: readonly (readonly string[])[];
}

export interface TemplateAnalysis {
  /** The first syntax fault. With one, `uses` is empty. */
  readonly problem: SyntaxProblem | undefined;
  /** Jinja's own globals are left out. */
  readonly uses: readonly TemplateUse[];
  readonly includes: readonly Include[];
  /** The filters and tests, those that `map` and its like are given by name too. */
  readonly applied: readonly (PathSegment & { readonly kind: 'filter' | 'test' })[];
  /** The names of the tags that need an extension. */
  readonly extensions: readonly PathSegment[];
  /** Each `{name}` in the text that is printed. The span takes in the braces. */
  readonly braced: readonly PathSegment[];
  /** What a template that extends this one may find bound in its blocks. */
  readonly namesAtBlocks: readonly string[];
  /** What it binds at its top, which is all that an importer can take. */
  readonly namesAtTop: readonly string[];
}
