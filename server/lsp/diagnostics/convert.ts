import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from 'vscode-languageserver';
import type { ReportedRange } from '../../engine/api/base.ts';
import { type Finding, marksUnused } from '../../engine/api/index.ts';
import type { ServedProject } from '../workspace/served-project.ts';

export const SOURCE = 'trismind';

export function diagnosticOf(served: ServedProject, { reported, isHint }: Finding): Diagnostic {
  const { severity, code, message, related } = reported;
  const relatedInformation = related?.map((place) => ({
    location: { uri: served.uriOf(place.file), range: rangeOf(place) },
    message: place.message,
  }));
  return {
    range: rangeOf(reported),
    severity: isHint
      ? DiagnosticSeverity.Hint
      : severity === 'error'
        ? DiagnosticSeverity.Error
        : DiagnosticSeverity.Warning,
    ...(marksUnused(code) && { tags: [DiagnosticTag.Unnecessary] }),
    code,
    source: SOURCE,
    message,
    ...(relatedInformation && { relatedInformation }),
  };
}

function rangeOf({ line, column, endLine, endColumn }: ReportedRange): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}
