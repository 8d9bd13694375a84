import type { CancellationToken, TextDocumentPositionParams } from 'vscode-languageserver';
import { symbolAt, updateUses } from '../../../engine/api/editor.ts';
import type { Project } from '../../../engine/api/index.ts';
import type { FeatureContext, ProjectDocument } from '../../feature.ts';
import { inSlices } from '../../slices.ts';

export type Cursor = ProjectDocument & { readonly offset: number };

/** Only a question about a Tool waits for Python's parser. */
export async function documentToRead(context: FeatureContext, uri: string): Promise<ProjectDocument | undefined> {
  if (uri.endsWith('.py') && context.documentAt(uri)) await context.parsersLoaded();
  return context.documentAt(uri);
}

function cursorNow(
  context: FeatureContext,
  { textDocument, position }: TextDocumentPositionParams,
): Cursor | undefined {
  const document = context.documentAt(textDocument.uri);
  return document && { ...document, offset: document.offsetAt(position) };
}

/** For a question that reads only a few files. */
export async function cursorAt(
  context: FeatureContext,
  params: TextDocumentPositionParams,
): Promise<Cursor | undefined> {
  const cursor = cursorNow(context, params);
  if (!cursor) return undefined;
  const { project, file, offset } = cursor;
  if (!file.endsWith('.py') && symbolAt(project, file, offset)?.symbol.kind !== 'tool') return cursor;
  await context.parsersLoaded();
  return cursorNow(context, params);
}

/** For a question about the whole project. */
export async function indexedCursorAt(
  context: FeatureContext,
  params: TextDocumentPositionParams,
  token: CancellationToken,
): Promise<Cursor | undefined> {
  const project = context.documentAt(params.textDocument.uri)?.project;
  if (project) await usesIndexed(context, project, token);
  return cursorNow(context, params);
}

export async function usesIndexed(context: FeatureContext, project: Project, token?: CancellationToken): Promise<void> {
  await context.indexed(project, token);
  await inSlices((shouldPause) => updateUses(project, shouldPause), token);
}
