import type { CancellationToken, CodeLens, CodeLensParams } from 'vscode-languageserver';
import { stringAt } from '../../../engine/api/base.ts';
import { describeUses, lensesIn } from '../../../engine/api/editor.ts';
import type { FeatureContext } from '../../feature.ts';
import { documentToRead, usesIndexed } from './cursor.ts';
import { lensWatchOf, locationsOfUses } from './lens-watch.ts';
import { symbolOfData } from './symbol-data.ts';

export async function codeLenses(
  context: FeatureContext,
  { textDocument: { uri } }: CodeLensParams,
): Promise<CodeLens[]> {
  const document = await documentToRead(context, uri);
  if (!document) return [];
  return lensesIn(document.project, document.file).map((lens) => ({
    range: document.rangeOf(lens),
    data: { uri, ...lens.symbol },
  }));
}

export async function resolveLens(
  context: FeatureContext,
  lens: CodeLens,
  token: CancellationToken,
): Promise<CodeLens> {
  const [uri, symbol] = [stringAt(lens.data, 'uri') ?? '', symbolOfData(lens.data)];
  const document = context.documentAt(uri);
  if (!document || !symbol) return lens;
  const { project, file } = document;
  await usesIndexed(context, project, token);
  const locations = await locationsOfUses(context, project, symbol);
  lensWatchOf(context)?.remember(project, file, symbol, locations);
  const title = describeUses(locations.length);
  return {
    ...lens,
    command: { title, command: 'trismind.showReferences', arguments: [uri, lens.range.start, locations] },
  };
}
