import {
  type CancellationToken,
  type DocumentHighlight,
  DocumentHighlightKind,
  type DocumentHighlightParams,
  type Location,
  type ReferenceParams,
} from 'vscode-languageserver';
import { highlightsAt, referencesAt } from '../../../engine/api/editor.ts';
import type { FeatureContext } from '../../feature.ts';
import { mapInSlices } from '../../slices.ts';
import { cursorAt, indexedCursorAt } from './cursor.ts';

export async function references(
  context: FeatureContext,
  params: ReferenceParams,
  token: CancellationToken,
): Promise<Location[]> {
  const cursor = await indexedCursorAt(context, params, token);
  if (!cursor) return [];
  const { project, file, offset } = cursor;
  // Some clients leave out the context.
  const found = referencesAt(project, file, offset, params.context?.includeDeclaration ?? false);
  return mapInSlices(found, (location) => context.locationOf(project, location), token);
}

export async function highlights(
  context: FeatureContext,
  params: DocumentHighlightParams,
): Promise<DocumentHighlight[]> {
  const cursor = await cursorAt(context, params);
  if (!cursor) return [];
  return highlightsAt(cursor.project, cursor.file, cursor.offset).map((highlight) => ({
    range: cursor.rangeOf(highlight),
    kind: highlight.role === 'declaration' ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
  }));
}
