import { commands, type ExtensionContext, window } from 'vscode';
import { isRecord } from '../../server/engine/api/base.ts';
import { deleteResource, renameResource } from './commands/change.ts';
import { createWithSource, newResource } from './commands/create.ts';
import { showGraph, showReferences, validate } from './commands/look.ts';
import { showingFailure } from './messages.ts';
import { Projects } from './projects.ts';
import { Server } from './server.ts';
import type { Services } from './services.ts';
import { GraphPanel } from './views/graph-panel.ts';
import { createStatusItem } from './views/status.ts';
import { ResourceTree } from './views/tree.ts';
import { runCommand } from './writes/commit.ts';
import { ExplorerEdits } from './writes/explorer-edits.ts';
import { Preview } from './writes/preview.ts';

type Command = (services: Services, ...args: never[]) => unknown;

/** Those in package.json. The language client registers the server's own, such as `trismind.delete`. */
const MENU_COMMANDS: Record<string, Command> = {
  'trismind.newResource': newResource,
  'trismind.renameResource': renameResource,
  'trismind.deleteResource': deleteResource,
  'trismind.validateProject': validate,
  'trismind.showGraph': showGraph,
};

/** Those that the server puts in code lenses and code actions. */
const CLIENT_COMMANDS: Record<string, Command> = {
  'trismind.showReferences': showReferences,
  'trismind.createWithSource': createWithSource,
};

export function createSession(context: ExtensionContext): Services {
  const explorerEdits = new ExplorerEdits();
  const server = new Server({
    module: context.asAbsolutePath('dist/server/trismind-lsp.js'),
    clientCommands: Object.keys(CLIENT_COMMANDS),
    middleware: {
      executeCommand: (command, [argument]: unknown[]) =>
        runCommand(services, command, isRecord(argument) ? argument : {}),
      workspace: explorerEdits.middleware,
    },
  });
  const projects = new Projects(server);
  const services: Services = {
    server,
    projects,
    preview: new Preview(),
    graph: new GraphPanel(context.extensionUri, server, projects),
  };
  context.subscriptions.push(
    server,
    projects,
    services.preview,
    services.graph,
    explorerEdits,
    createStatusItem(server, projects),
    window.createTreeView('trismind.resources', {
      treeDataProvider: new ResourceTree(server, projects),
      showCollapseAll: true,
    }),
    projects.onDidChange(() => commands.executeCommand('setContext', 'trismind.hasProject', projects.all.length > 0)),
    ...Object.entries({ ...MENU_COMMANDS, ...CLIENT_COMMANDS }).map(([id, command]) =>
      commands.registerCommand(
        id,
        showingFailure((...args: never[]) => command(services, ...args)),
      ),
    ),
  );
  return services;
}
