import type { CancellationToken, Position, Range } from 'vscode-languageserver';
import type { Span } from '../engine/api/base.ts';
import { lineIndexOf, type Project } from '../engine/api/index.ts';
import { diagnosticOf } from './diagnostics/convert.ts';
import { loadParsers } from './diagnostics/parsers.ts';
import { catchUpWithDisk, editsOnDisk } from './disk-client.ts';
import type { FeatureContext, ProjectDocument } from './feature.ts';
import { answer, type Session } from './session.ts';
import { indexed } from './slices.ts';
import { servedOf } from './workspace/served-project.ts';

export function createContext(session: Session): FeatureContext {
  const { connection, workspace, messages, client } = session;
  return {
    client,
    onRequest(type, handler) {
      connection.onRequest<unknown, unknown>(
        type.method,
        (params: Parameters<typeof handler>[0], token: CancellationToken) =>
          answer(session, token, () =>
            editsOnDisk(client)
              ? catchUpWithDisk(session, type.method).then(() => handler(params, token))
              : handler(params, token),
          ),
      );
    },
    onNotification: (type, handler) => void connection.onNotification(type.method, handler),
    onProjectChanged: (listener) => session.scheduler.onChecked(({ project }) => listener(project)),
    sendRequest: ({ method }: { method: string }, params?: unknown) =>
      params === undefined ? connection.sendRequest(method) : connection.sendRequest(method, params),
    showMessage: (level, message) => messages.show(level, message),
    documentAt(uri) {
      const found = workspace.find(uri);
      return found && documentOf(found.served.project, found.file);
    },
    documentOf,
    uriOf: (project, file) => servedOf(project).uriOf(file),
    locationOf: (project, location) => ({
      uri: servedOf(project).uriOf(location.file),
      range: rangeIn(project, location.file, location),
    }),
    projects: async () => (await workspace.discovered()).map(({ project }) => project),
    openFiles: (project) => servedOf(project).documents,
    findingsIn: (project, file) => servedOf(project).findings.in(file),
    diagnosticOf: (project, finding) => diagnosticOf(servedOf(project), finding),
    parsersLoaded: loadParsers,
    indexed,
  };
}

function documentOf(project: Project, file: string): ProjectDocument {
  const lines = lineIndexOf(project, file);
  return {
    project,
    file,
    uri: servedOf(project).uriOf(file),
    text: project.store.text(file) ?? '',
    offsetAt: (position) => lines.offsetAt(position),
    positionAt: (offset) => lines.positionAt(offset),
    rangeOf: ({ start, end }) => ({ start: lines.positionAt(start), end: lines.positionAt(end) }),
    spanOf: ({ start, end }) => ({ start: lines.offsetAt(start), end: lines.offsetAt(end) }),
  };
}

/** The start of a file is known without reading it. */
function rangeIn(project: Project, file: string, { start, end }: Span): Range {
  const at = (offset: number): Position =>
    offset === 0 ? { line: 0, character: 0 } : lineIndexOf(project, file).positionAt(offset);
  return { start: at(start), end: at(end) };
}
