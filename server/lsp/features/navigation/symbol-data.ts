import { stringAt } from '../../../engine/base/data.ts';
import { isFolderKind } from '../../../engine/base/kinds.ts';
import type { SymbolId } from '../../../engine/model/reference.ts';

/** The resource or MCP tool in the `data` that a client hands back with a lens or a call hierarchy item. */
export function symbolOfData(data: unknown): SymbolId | undefined {
  const [kind, id] = [stringAt(data, 'kind') ?? '', stringAt(data, 'id')];
  return id !== undefined && (isFolderKind(kind) || kind === 'mcp-tool') ? { kind, id } : undefined;
}
