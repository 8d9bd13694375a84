import { isFolderKind, stringAt } from '../../../engine/api/base.ts';
import type { SymbolId } from '../../../engine/api/index.ts';

/** The resource or MCP tool in the `data` that a client hands back with a lens or a call hierarchy item. */
export function symbolOfData(data: unknown): SymbolId | undefined {
  const [kind, id] = [stringAt(data, 'kind') ?? '', stringAt(data, 'id')];
  return id !== undefined && (isFolderKind(kind) || kind === 'mcp-tool') ? { kind, id } : undefined;
}
