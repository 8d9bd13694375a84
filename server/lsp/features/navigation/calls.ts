import type {
  CallHierarchyIncomingCall,
  CallHierarchyItem,
  CallHierarchyOutgoingCall,
  CallHierarchyPrepareParams,
  CancellationToken,
} from 'vscode-languageserver';
import { type Callable, callablesAt, incomingCalls, outgoingCalls } from '../../../engine/api/editor.ts';
import type { Project } from '../../../engine/api/index.ts';
import type { FeatureContext } from '../../feature.ts';
import { mapInSlices } from '../../slices.ts';
import { cursorAt, usesIndexed } from './cursor.ts';
import { symbolOfData } from './symbol-data.ts';
import { symbolKindOf } from './symbol-kinds.ts';

interface ItemParams {
  readonly item: CallHierarchyItem;
}

function itemOf(context: FeatureContext, project: Project, { symbol, detail, target }: Callable): CallHierarchyItem {
  const { uri, range } = context.locationOf(project, target);
  return {
    name: symbol.id,
    kind: symbolKindOf(symbol.kind),
    detail,
    uri,
    range: context.locationOf(project, { file: target.file, ...target.whole }).range,
    selectionRange: range,
    data: symbol,
  };
}

export async function prepare(
  context: FeatureContext,
  params: CallHierarchyPrepareParams,
): Promise<CallHierarchyItem[] | null> {
  const cursor = await cursorAt(context, params);
  if (!cursor) return null;
  const items = callablesAt(cursor.project, cursor.file, cursor.offset).map((found) =>
    itemOf(context, cursor.project, found),
  );
  return items.length > 0 ? items : null;
}

export async function incoming(
  context: FeatureContext,
  { item }: ItemParams,
  token: CancellationToken,
): Promise<CallHierarchyIncomingCall[]> {
  const [project, symbol] = [context.documentAt(item.uri)?.project, symbolOfData(item.data)];
  if (!project || !symbol) return [];
  await usesIndexed(context, project, token);
  return mapInSlices(
    incomingCalls(project, symbol),
    ({ other, spans }) => ({
      from: itemOf(context, project, other),
      fromRanges: spans.map((span) => context.locationOf(project, { file: other.target.file, ...span }).range),
    }),
    token,
  );
}

export async function outgoing(context: FeatureContext, { item }: ItemParams): Promise<CallHierarchyOutgoingCall[]> {
  await context.parsersLoaded();
  const [caller, symbol] = [context.documentAt(item.uri), symbolOfData(item.data)];
  if (!caller || !symbol) return [];
  return mapInSlices(outgoingCalls(caller.project, symbol), ({ other, spans }) => ({
    to: itemOf(context, caller.project, other),
    fromRanges: spans.map((span) => caller.rangeOf(span)),
  }));
}
