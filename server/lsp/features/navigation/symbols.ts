import type {
  CancellationToken,
  DocumentSymbol,
  DocumentSymbolParams,
  SymbolInformation,
  WorkspaceSymbolParams,
} from 'vscode-languageserver';
import { type OutlineItem, outlineOf, searchSymbols, symbolTableOf } from '../../../engine/api/editor.ts';
import type { FeatureContext } from '../../feature.ts';
import { inSlices } from '../../slices.ts';
import { documentToRead } from './cursor.ts';
import { symbolKindOf } from './symbol-kinds.ts';

export async function documentSymbols(
  context: FeatureContext,
  { textDocument }: DocumentSymbolParams,
): Promise<DocumentSymbol[] | SymbolInformation[]> {
  const document = await documentToRead(context, textDocument.uri);
  if (!document) return [];
  const support = context.client.capabilities.textDocument?.documentSymbol;
  const nested = (item: OutlineItem): DocumentSymbol => ({
    name: item.name,
    detail: item.detail,
    kind: symbolKindOf(item.kind, support?.symbolKind?.valueSet),
    range: document.rangeOf(item.whole),
    selectionRange: document.rangeOf(item),
    children: item.children.map(nested),
  });
  const flat = ({ name, kind, range, children = [] }: DocumentSymbol, containerName?: string): SymbolInformation[] => [
    { name, kind, location: { uri: textDocument.uri, range }, containerName },
    ...children.flatMap((child) => flat(child, name)),
  ];
  const symbols = outlineOf(document.project, document.file).map(nested);
  return support?.hierarchicalDocumentSymbolSupport ? symbols : symbols.flatMap((symbol) => flat(symbol));
}

export async function workspaceSymbols(
  context: FeatureContext,
  { query }: WorkspaceSymbolParams,
  token: CancellationToken,
): Promise<SymbolInformation[]> {
  const projects = await context.projects();
  if (projects.length > 0) await context.parsersLoaded();
  for (const project of projects) await inSlices((shouldPause) => symbolTableOf(project).update(shouldPause), token);
  const kinds = context.client.capabilities.workspace?.symbol?.symbolKind?.valueSet;
  return searchSymbols(projects, query).map(({ project, symbol, label, container, target }) => ({
    name: label,
    kind: symbolKindOf(symbol.kind, kinds),
    location: context.locationOf(project, target),
    containerName: container,
  }));
}
