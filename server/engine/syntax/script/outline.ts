import type { Span } from '../../base/text.ts';
import type { SyntaxProblem } from '../problem.ts';

export interface PythonName extends Span {
  readonly name: string;
}

/** The span is the name's, with its stars. */
export interface PythonParameter extends PythonName {
  readonly variadic: '*' | '**' | undefined;
  readonly annotated: boolean;
}

/** The span is the name's. */
export interface PythonFunction extends PythonName {
  readonly parameters: readonly PythonParameter[];
  readonly returnAnnotated: boolean;
  /** From `def` or `async` to the return type, as written. */
  readonly signature: string;
  readonly docstring: string | undefined;
  readonly whole: Span;
}

/** `from ..a.b import c` has level 2, module `a`, `b` and the name `c`. The span covers `..a.b`. */
export interface RelativeImport extends Span {
  readonly level: number;
  readonly module: readonly string[];
  readonly names: readonly PythonName[];
  /** Inside a `try` that catches `ImportError`. */
  readonly optional: boolean;
}

export interface PythonModule {
  /** The first syntax fault. With one, the lists are empty. */
  readonly problem: SyntaxProblem | undefined;
  /** Top-level functions, in text order. */
  readonly functions: readonly PythonFunction[];
  readonly relativeImports: readonly RelativeImport[];
}

export interface NameUse extends Span {
  /**
   * A `read` happens while the module loads, and a `later` one when a function is called. An `import` has no `as`, so
   * its word is another module's too. An `export` stands in `__all__`.
   */
  readonly role: 'binding' | 'read' | 'later' | 'import' | 'export';
}

/** The places, in text order, that mean one variable of one scope. */
export interface PythonVariable {
  readonly isGlobal: boolean;
  readonly uses: readonly NameUse[];
}

/** One item of an import. `from ..a.b import c as d` has level 2, module `a`, `b`, member `c` and alias `d`. */
export interface PythonImport {
  readonly level: number;
  readonly module: readonly PythonName[];
  /** May be `*`. */
  readonly member: PythonName | undefined;
  readonly alias: PythonName | undefined;
}

/** What a module does with one name. */
export interface PythonNames {
  readonly variables: readonly PythonVariable[];
  /** All of them, at any depth. */
  readonly imports: readonly PythonImport[];
  /** The dotted names that end in it, such as `a.b.name`. */
  readonly attributes: readonly (readonly PythonName[])[];
}

/** `name` is dotted. It starts with a dot for a method of what has no name, as in `Path(x).unlink()`. */
export interface PythonCall extends PythonName {
  /** How each string among its arguments starts. */
  readonly strings: readonly string[];
  readonly keywords: readonly string[];
  /** Of all its arguments. */
  readonly count: number;
}

export interface PythonCalls {
  /** `from a import b` is `a.b`. */
  readonly imports: readonly PythonName[];
  readonly calls: readonly PythonCall[];
}
