import { commands, type ExtensionContext } from 'vscode';
import { isRecord } from '../../server/engine/api/base.ts';
import { CLIENT_COMMANDS, COMMANDS, runServerCommand } from './commands/index.ts';
import { switchTools } from './commands/mcp.ts';
import { showingFailure } from './messages.ts';
import { offerAdoption } from './offers.ts';
import { Projects } from './projects.ts';
import { Server } from './server.ts';
import type { Services } from './services.ts';
import { GraphPanel } from './views/graph-panel.ts';
import { PromptPanel } from './views/prompt-panel.ts';
import { ReportView } from './views/report.ts';
import { createStatusItem } from './views/status.ts';
import { ResourceTree } from './views/tree.ts';
import { ExplorerEdits } from './writes/explorer-edits.ts';
import { PartialUndo } from './writes/partial-undo.ts';
import { Preview } from './writes/preview.ts';
import { savingFirst } from './writes/unsaved.ts';

export function createSession(context: ExtensionContext): Services {
  const explorerEdits = new ExplorerEdits();
  const server = new Server({
    module: context.asAbsolutePath('dist/server/trismind-lsp.js'),
    clientCommands: [...CLIENT_COMMANDS, 'editor.action.triggerSuggest'],
    middleware: {
      executeCommand: (command, [argument]: unknown[]) =>
        runServerCommand(services, command, isRecord(argument) ? argument : {}),
      provideRenameEdits: (document, position, name, token, next) =>
        savingFirst(async () => next(document, position, name, token)),
      workspace: explorerEdits.middleware,
    },
  });
  const projects = new Projects(server);
  const services: Services = {
    server,
    projects,
    preview: new Preview(),
    partialUndo: new PartialUndo(),
    graph: new GraphPanel(server, projects),
    prompt: new PromptPanel(context.extensionUri, server, projects),
    report: new ReportView(),
  };
  context.subscriptions.push(
    server,
    projects,
    services.preview,
    services.partialUndo,
    services.graph,
    services.prompt,
    services.report,
    explorerEdits,
    createStatusItem(server, projects),
    new ResourceTree(server, projects, (place, tools, isOn) => switchTools(services, place, tools, isOn)),
    projects.onDidChange(async () => {
      await commands.executeCommand('setContext', 'trismind.hasProject', projects.all.length > 0);
      offerAdoption(context, projects);
    }),
    ...Object.entries(COMMANDS).map(([id, command]) =>
      commands.registerCommand(
        id,
        showingFailure((...args: never[]) => command(services, ...args)),
      ),
    ),
  );
  return services;
}
