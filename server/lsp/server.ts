import {
  DidChangeWorkspaceFoldersNotification,
  ErrorCodes,
  type InitializeParams,
  ResponseError,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { version } from '../../package.json';
import { chooseLanguage, isRecord, FRONTS, setFront, setLanguage, stringAt, t } from '../engine/api/base.ts';
import { WORKSPACE_COMMANDS } from './commands/names.ts';
import { registerCommands } from './commands/register.ts';
import { createContext } from './context.ts';
import { Publisher } from './diagnostics/publisher.ts';
import { registerPull } from './diagnostics/pull.ts';
import { Scheduler } from './diagnostics/scheduler.ts';
import type { Client } from './feature.ts';
import { FEATURES, withFeatures } from './features.ts';
import type { Link, Session } from './session.ts';
import { uriOfPath } from './uris.ts';
import { Workspace, type WorkspaceEvents } from './workspace/workspace.ts';

export function serve(link: Link, language: string | undefined): void {
  const { connection } = link;
  connection.onRequest(
    (method) => new ResponseError(ErrorCodes.MethodNotFound, t(`Unknown method ${method}.`, `未知的方法 ${method}。`)),
  );
  connection.onInitialize((params) => {
    const locale = typeof params.locale === 'string' ? params.locale : undefined;
    setLanguage(chooseLanguage(language, process.env.TRISMIND_LANG, locale));
    setFront(FRONTS.find((front) => front === stringAt(params, 'initializationOptions', 'editor')) ?? 'cli');
    const session = startSession(link, params);
    return {
      capabilities: withFeatures(ownCapabilities(session.client), session.client),
      serverInfo: { name: 'trismind-lsp', version },
    };
  });
}

function ownCapabilities({ options }: Client): ServerCapabilities {
  const diagnosticProvider = { identifier: 'trismind', interFileDependencies: true, workspaceDiagnostics: true };
  return {
    positionEncoding: 'utf-16',
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: { includeText: false } },
    executeCommandProvider: { commands: WORKSPACE_COMMANDS, workDoneProgress: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    ...(options.pullDiagnostics === true && { diagnosticProvider }),
  };
}

function startSession(link: Link, params: InitializeParams): Session {
  const { connection, messages } = link;
  const client: Client = {
    name: params.clientInfo?.name,
    capabilities: params.capabilities,
    options: isRecord(params.initializationOptions) ? params.initializationOptions : {},
  };
  // A client that cannot fade them, such as a coding agent's, would take hints for problems.
  const withHints = client.capabilities.textDocument?.publishDiagnostics?.tagSupport !== undefined;
  const events: WorkspaceEvents = {
    changed: (served) => scheduler.projectChanged(served),
    removed: (served) => scheduler.projectRemoved(served),
    edited: (document) => scheduler.documentEdited(document),
    closed: (served, file) => publisher.touch(served, [file]),
  };
  const workspace: Workspace = new Workspace(messages, events, { withHints });
  const publisher = new Publisher(connection, client, workspace);
  const scheduler = new Scheduler(link, publisher);
  const session = { ...link, client, workspace, publisher, scheduler };

  connection.onInitialized(() => workspace.changeFolders(foldersOf(params), []));
  connection.onShutdown(() => {
    scheduler.stop();
    workspace.dispose();
  });
  if (client.options.projectNotifications === true)
    scheduler.onChecked(
      ({ root }) => void connection.sendNotification('trismind/didChangeProject', { root: root.uri }),
    );
  followClient(session);
  registerPull(session);
  registerCommands(session);
  const context = createContext(session);
  for (const feature of FEATURES) feature.register(context);
  return session;
}

function followClient({ connection, workspace }: Session): void {
  connection.onDidOpenTextDocument(({ textDocument }) => workspace.open(textDocument));
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) =>
    workspace.edit(uri, (document) => document.change(contentChanges, version)),
  );
  connection.onDidSaveTextDocument(({ textDocument }) => workspace.save(textDocument.uri));
  connection.onDidCloseTextDocument(({ textDocument }) => workspace.close(textDocument.uri));
  // Never asked for, but on a network drive the client may see changes that no watch here does.
  connection.onDidChangeWatchedFiles(({ changes }) => workspace.refresh(changes.map(({ uri }) => uri)));
  connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) =>
    workspace.changeFolders(
      added.map(({ uri }) => uri),
      removed.map(({ uri }) => uri),
    ),
  );
}

function foldersOf({ workspaceFolders, rootUri, rootPath }: InitializeParams): string[] {
  if (workspaceFolders?.length) return workspaceFolders.map(({ uri }) => uri);
  return rootUri ? [rootUri] : rootPath ? [uriOfPath(rootPath)] : [];
}
