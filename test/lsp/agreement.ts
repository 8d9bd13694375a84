import { openProject, validate } from '../../server/engine/api/index.ts';
import type { LspClient } from '../support/lsp-client.ts';

/** What the editor has been shown, a line for each diagnostic. A missing file's is shown on another, so files go unnamed. */
export function shown(client: LspClient) {
  const lines = [...client.diagnostics].flatMap(([file, diagnostics]) =>
    diagnostics.map(({ range: { start, end }, severity, code, message }) =>
      lineOf(file, [start.line + 1, start.character + 1, end.line + 1, end.character + 1], severity, code, message),
    ),
  );
  return lines.sort();
}

/** The same lines from a fresh `validate`, with unsaved texts laid over the disk. */
export async function fresh(root: string, unsaved: Iterable<[string, string]> = []) {
  const project = openProject(root);
  for (const [file, text] of unsaved) project.store.setUnsaved(file, text);
  const { diagnostics } = (await validate(project)).report;
  const lines = diagnostics.map(({ file, line, column, endLine, endColumn, severity, code, message }) =>
    lineOf(file, [line, column, endLine, endColumn], severity === 'error' ? 1 : 2, code, message),
  );
  return lines.sort();
}

function lineOf(file: string, range: number[], severity: number, code: string, message: string) {
  return `${code === 'file-missing' ? '' : file}:${range.join(':')} ${severity} ${code} ${message}`;
}
