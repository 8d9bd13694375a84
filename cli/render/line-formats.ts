import type { Report } from '../../server/engine/api/base.ts';
import { oneLine, sanitize } from '../terminal/sanitize.ts';
import { bold, dim, red, withoutStyles, yellow } from '../terminal/style.ts';

type PathOf = (file: string) => string;

/** One line a fault, in the form that compilers use and editors' error lists read. */
export function textLines({ diagnostics }: Report, pathOf: PathOf): string[] {
  return diagnostics.map(({ file, line, column, severity, code, message }) => {
    const level = (severity === 'error' ? red : yellow)(severity);
    return `${bold(`${pathOf(file)}:${line}:${column}`)}: ${level}: ${oneLine(message)} ${dim(`[${code}]`)}`;
  });
}

/** GitHub Actions' workflow commands, which become annotations. Ready to write: `print` would disarm them. */
export function githubLines({ diagnostics }: Report, pathOf: PathOf): string[] {
  return diagnostics.map(({ file, line, column, endLine, endColumn, severity, code, message }) => {
    // GitHub takes columns only for a range within one line.
    const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
    const place = `file=${escapeProperty(pathOf(file))},line=${line},endLine=${endLine}${columns}`;
    return sanitize(withoutStyles(`::${severity} ${place},title=${escapeProperty(code)}::${escapeData(message)}`));
  });
}

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
