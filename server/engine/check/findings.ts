import { compareText, type Location } from '../base/text.ts';
import type { ReportedDiagnostic, ReportedRange } from '../base/report.ts';
import { redactUrls } from '../secrets/redact.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Project } from '../model/project.ts';
import type { Asked } from './opt-in.ts';
import { lineIndexOf, reportedSeverityOf } from './silencing.ts';

/** A diagnostic that the user gets to see. Every front shows `reported`, so they cannot disagree. */
export interface Finding {
  readonly diagnostic: Diagnostic;
  readonly reported: ReportedDiagnostic;
  /** Only an editor shows it, and not as a problem. */
  readonly isHint?: true;
}

export function rangeOf(project: Project, { file, start, end }: Location): ReportedRange {
  if (end === 0) return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const lines = lineIndexOf(project, file);
  const from = lines.positionAt(start);
  const to = lines.positionAt(end);
  return { file, line: from.line + 1, column: from.character + 1, endLine: to.line + 1, endColumn: to.character + 1 };
}

/** Drops what is silenced, and gives the rest their severities and positions. */
export function findingsOf(project: Project, diagnostics: readonly Diagnostic[], asked?: Asked): Finding[] {
  const findings: Finding[] = [];
  for (const diagnostic of diagnostics) {
    const severity = reportedSeverityOf(project, diagnostic, asked);
    if (!severity) continue;
    const { code } = diagnostic;
    const message = redactUrls(diagnostic.message);
    const related = diagnostic.related?.map((place) => ({ ...rangeOf(project, place), message: place.message }));
    const reported = {
      ...rangeOf(project, diagnostic),
      severity,
      code,
      message,
      ...(related?.length ? { related } : {}),
    };
    findings.push({ diagnostic, reported });
  }
  return findings.sort((a, b) => compareReported(a.reported, b.reported));
}

export function compareReported(a: ReportedDiagnostic, b: ReportedDiagnostic): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.code, b.code) ||
    compareText(a.message, b.message)
  );
}
