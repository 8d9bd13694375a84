import { createHash } from 'node:crypto';
import type {
  Diagnostic,
  DocumentDiagnosticParams,
  FullDocumentDiagnosticReport,
  UnchangedDocumentDiagnosticReport,
  WorkspaceDiagnosticParams,
  WorkspaceDiagnosticReport,
} from 'vscode-languageserver';
import { resourceAt } from '../../engine/api/index.ts';
import { answer, type Session } from '../session.ts';
import { mapInSlices } from '../slices.ts';
import { pathOfUri } from '../uris.ts';
import { loadParsers, waitsForParsers } from './parsers.ts';

type FileReport = FullDocumentDiagnosticReport | UnchangedDocumentDiagnosticReport;

/** Pull requests are answered whether or not they were advertised. */
export function registerPull(session: Session): void {
  const { diagnostics } = session.connection.languages;
  diagnostics.on((params, token) => answer(session, token, () => pullDocument(session, params)));
  diagnostics.onWorkspace((params, token) => answer(session, token, () => pullWorkspace(session, params)));
}

async function pullDocument(session: Session, params: DocumentDiagnosticParams): Promise<FileReport> {
  const found = session.workspace.find(params.textDocument.uri);
  if (!found) return reportOf([], params.previousResultId);
  const { served, file } = found;
  const resource = resourceAt(file);
  await served.recovery;
  // A file of no resource's own, such as a Knowledge source, is only reached by checking the rest.
  if (!resource) await session.scheduler.settled();
  if (waitsForParsers(served.project, resource)) await loadParsers();
  served.findings.in(file);
  return reportOf(session.publisher.current(served, file), params.previousResultId);
}

async function pullWorkspace(
  { workspace, scheduler, publisher }: Session,
  { previousResultIds = [] }: Partial<WorkspaceDiagnosticParams>,
): Promise<WorkspaceDiagnosticReport> {
  await workspace.discovered();
  await scheduler.settled();
  const previous = new Map(await mapInSlices(previousResultIds, (known) => [pathOfUri(known.uri), known] as const));
  const items = await mapInSlices(publisher.all(), ({ uri, version = null, diagnostics }) => {
    const known = previous.get(pathOfUri(uri));
    previous.delete(pathOfUri(uri));
    return { uri: known?.uri ?? uri, version, ...reportOf(diagnostics, known?.value) };
  });
  const cleared = [...previous.values()].map(({ uri, value }) => ({ uri, version: null, ...reportOf([], value) }));
  return { items: items.concat(cleared) };
}

function reportOf(items: Diagnostic[], previousResultId: string | undefined): FileReport {
  const resultId = createHash('sha256').update(JSON.stringify(items)).digest('base64url').slice(0, 16);
  return resultId === previousResultId ? { kind: 'unchanged', resultId } : { kind: 'full', resultId, items };
}
