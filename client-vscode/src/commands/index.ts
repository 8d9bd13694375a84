import type { Services } from '../services.ts';
import { type Argument, runCommand } from '../writes/commit.ts';
import { copyResource, deleteResource, fixAll, moveNodes, renameResource, setUpAgents } from './change.ts';
import { create, createWithSource, newResource } from './create.ts';
import { showHistory, undoLastWrite } from './history.ts';
import { explainRule, exportGraph, previewPrompt, showGraph, showReferences, validate, validateAll } from './look.ts';
import { chooseTools, connect, discover, explainControl, importServers, showSchema } from './mcp.ts';
import { audit, showChanges, showNeededFiles, showPromptSizes } from './reports.ts';
import { searchKnowledge, searchResources } from './search.ts';
import { adopt } from './start.ts';

type Command = (services: Services, ...args: never[]) => unknown;

/** The language client registers the server's own, such as `trismind.delete`. */
export const COMMANDS: Record<string, Command> = {
  'trismind.adoptWithQuestions': adopt,
  'trismind.newResource': newResource,
  'trismind.renameResource': renameResource,
  'trismind.deleteResource': deleteResource,
  'trismind.copyResource': copyResource,
  'trismind.moveNodes': moveNodes,
  'trismind.fixProject': fixAll,
  'trismind.setUpAgents': setUpAgents,
  'trismind.undoLastWrite': undoLastWrite,
  'trismind.showHistory': showHistory,
  'trismind.validateProject': validate,
  'trismind.explainRule': explainRule,
  'trismind.showGraph': showGraph,
  'trismind.exportGraph': exportGraph,
  'trismind.previewPrompt': previewPrompt,
  'trismind.searchResources': searchResources,
  'trismind.searchKnowledge': searchKnowledge,
  'trismind.showChanges': showChanges,
  'trismind.auditAccess': audit,
  'trismind.showPromptSizes': showPromptSizes,
  'trismind.showNeededFiles': showNeededFiles,
  'trismind.refreshReport': ({ report }) => report.refresh(),
  'trismind.discoverTools': discover,
  'trismind.connectServer': connect,
  'trismind.chooseTools': chooseTools,
  'trismind.showToolSchema': showSchema,
  'trismind.explainControl': explainControl,
  'trismind.importServers': importServers,
  // VS Code gives a view's title buttons the row that has the focus, and these must not act on it.
  'trismind.title.new': (services) => newResource(services, undefined),
  'trismind.title.graph': (services) => showGraph(services, undefined),
  'trismind.title.validate': validateAll,
  'trismind.showReferences': showReferences,
  'trismind.createWithSource': createWithSource,
};

/** Those that the server may put in code lenses and code actions. */
export const CLIENT_COMMANDS = ['trismind.showReferences', 'trismind.createWithSource', 'trismind.adoptWithQuestions'];

/** Runs one of the server's commands for a code action, a key binding or another extension. */
export function runServerCommand(services: Services, command: string, argument: Argument): Promise<unknown> {
  if (command === 'trismind.mcp.discover') return discover(services, { ...argument, kind: 'mcp' });
  if (command === 'trismind.mcp.connect') return connect(services, { ...argument, kind: 'mcp' });
  if (command === 'trismind.create' && !argument.dryRun) return create(services, argument);
  return runCommand(services, command, argument);
}
