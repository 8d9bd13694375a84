import type {
  DocumentLink,
  DocumentLinkParams,
  Location,
  LocationLink,
  TextDocumentPositionParams,
} from 'vscode-languageserver';
import { definitionAt, implementationAt, type Jump, linksIn, typeDefinitionAt } from '../../../engine/api/editor.ts';
import type { Project } from '../../../engine/api/index.ts';
import type { FeatureContext } from '../../feature.ts';
import { mapInSlices } from '../../slices.ts';
import { cursorAt, documentToRead } from './cursor.ts';

type JumpHandler = (
  context: FeatureContext,
  params: TextDocumentPositionParams,
) => Promise<Location[] | LocationLink[]>;

function jumpHandler(
  request: 'definition' | 'typeDefinition' | 'implementation',
  find: (project: Project, file: string, offset: number) => Jump,
): JumpHandler {
  return async (context, params) => {
    const cursor = await cursorAt(context, params);
    if (!cursor) return [];
    const { project, file, offset } = cursor;
    const { origin, targets } = find(project, file, offset);
    if (!context.client.capabilities.textDocument?.[request]?.linkSupport)
      return mapInSlices(targets, (target) => context.locationOf(project, target));
    return mapInSlices(targets, (target) => {
      const { uri, range } = context.locationOf(project, target);
      return {
        originSelectionRange: origin && cursor.rangeOf(origin),
        targetUri: uri,
        targetRange: context.locationOf(project, { file: target.file, ...target.whole }).range,
        targetSelectionRange: range,
      };
    });
  };
}

export const definition = jumpHandler('definition', definitionAt);
export const typeDefinition = jumpHandler('typeDefinition', typeDefinitionAt);
export const implementation = jumpHandler('implementation', implementationAt);

export async function documentLinks(
  context: FeatureContext,
  { textDocument }: DocumentLinkParams,
): Promise<DocumentLink[]> {
  const document = await documentToRead(context, textDocument.uri);
  if (!document) return [];
  const { project, file } = document;
  return linksIn(project, file).map((link) => ({
    range: document.rangeOf(link),
    target: context.uriOf(project, link.path),
  }));
}
