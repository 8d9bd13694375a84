import { type CodeAction, CodeActionKind, type Command, type WorkspaceEdit } from 'vscode-languageserver';
import { type Change, listAt } from '../../../engine/api/base.ts';
import type { Fix } from '../../../engine/api/editor.ts';
import type { Finding, Project } from '../../../engine/api/index.ts';
import { editsOnDisk } from '../../disk-client.ts';
import type { FeatureContext, ProjectDocument } from '../../feature.ts';
import { workspaceEditOf, documentChangesOf } from '../../workspace-edit.ts';

/** A command of the client's, which asks for the source of new Knowledge or a new MCP server. */
const CREATE_WITH_SOURCE = 'trismind.createWithSource';

/** Another, which puts the questions of `adopt`. */
const ADOPT_WITH_QUESTIONS = 'trismind.adoptWithQuestions';

export interface Offer {
  readonly finding: Finding;
  readonly fix: Fix;
}

/** Editors do not apply file operations atomically, so only a fix that edits text is an edit. */
export function actionOf(context: FeatureContext, document: ProjectDocument, offer: Offer): CodeAction | undefined {
  const { finding, fix } = offer;
  const action: CodeAction = {
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [context.diagnosticOf(document.project, finding)],
    ...(fix.preferred && { isPreferred: true }),
  };
  if ('change' in fix && editsOnly(fix.change) && (!fix.uncovers || editsOnDisk(context.client)))
    return { ...action, edit: editOf(context, document.project, fix.change) };
  const command = commandOf(context, document, offer);
  return command && { ...action, command };
}

function editsOnly({ creations, moves, deletions }: Change): boolean {
  return creations.length + moves.length + deletions.length === 0;
}

/** Any fix can run as a command, which is all that a client without code action literals takes. */
export function commandOf(
  context: FeatureContext,
  { project, uri }: ProjectDocument,
  { finding, fix }: Offer,
): Command | undefined {
  const root = context.uriOf(project, '');
  const running = (command: string, argument: object): Command => ({
    title: fix.title,
    command,
    arguments: [{ ...argument, root }],
  });
  if ('change' in fix || fix.operation.name === 'fix') {
    const { code, range } = context.diagnosticOf(project, finding);
    return running('trismind.fix', { uri, code, range, fixId: fix.id });
  }
  const { name, input } = fix.operation;
  const clientCommands = listAt(context.client.options, 'clientCommands');
  if (name === 'adopt' && clientCommands.includes(ADOPT_WITH_QUESTIONS)) return running(ADOPT_WITH_QUESTIONS, input);
  const needsSource = name === 'create' && (input.kind === 'knowledge' || input.kind === 'mcp');
  if (!needsSource) return running(`trismind.${name}`, input);
  const canAsk = clientCommands.includes(CREATE_WITH_SOURCE);
  return canAsk ? running(CREATE_WITH_SOURCE, input) : undefined;
}

export function editOf(context: FeatureContext, project: Project, change: Change): WorkspaceEdit {
  return workspaceEditOf(context.client, [...documentChangesOf(context, project, change, { versioned: true })]);
}
