import type { Span } from './text.ts';

/** Lines and columns start at 1, in UTF-16 units. */
export interface ReportedRange {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface ReportedDiagnostic extends ReportedRange {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly related?: readonly (ReportedRange & { readonly message: string })[];
}

/** The public JSON of `validate`. */
export interface Report {
  readonly status: 'successful' | 'error';
  readonly summary: {
    readonly checks: number;
    readonly successful: number;
    readonly errors: number;
    readonly warnings: number;
    readonly not_run: number;
    /** With `since`: the faults that the revision had too, which are counted nowhere else. */
    readonly old?: number;
    readonly max_warnings?: number;
  };
  readonly diagnostics: readonly ReportedDiagnostic[];
}

/** A fault's source line with secrets masked. The span marks the token in it. */
export interface Excerpt extends Span {
  readonly text: string;
}

export interface CheckResult {
  /** Such as `node.yaml` or `references`. */
  readonly label: string;
  /** A check that has only warnings passes, unless the run is strict. */
  readonly status: 'passed' | 'failed' | 'not-run';
  readonly diagnostics: readonly ReportedDiagnostic[];
}

/** One resource in the check tree. An Ability's children are its Nodes. */
export interface Branch {
  readonly kind: string;
  readonly id: string;
  readonly checks: readonly CheckResult[];
  readonly children: readonly Branch[];
}

export interface Validation {
  readonly report: Report;
  readonly branches: readonly Branch[];
  /** No target narrowed the run. */
  readonly wholeProject: boolean;
  /** Absent where there is no line, or where it may not be shown. */
  readonly excerpt: (diagnostic: ReportedDiagnostic) => Excerpt | undefined;
}
