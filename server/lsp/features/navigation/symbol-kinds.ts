import { SymbolKind } from 'vscode-languageserver';
import { byKind, FOLDER_KINDS } from '../../../engine/api/base.ts';
import type { OutlineKind } from '../../../engine/api/editor.ts';

/** Only kinds of the protocol's first version, which every client knows. */
const KINDS: Record<OutlineKind, SymbolKind> = {
  ...byKind(FOLDER_KINDS, () => SymbolKind.Module),
  ability: SymbolKind.Class,
  node: SymbolKind.Method,
  tool: SymbolKind.Function,
  mcp: SymbolKind.Interface,
  'mcp-tool': SymbolKind.Function,
  knowledge: SymbolKind.Package,
  input: SymbolKind.Field,
  output: SymbolKind.Field,
  variable: SymbolKind.Variable,
  'ability-field': SymbolKind.Property,
  global: SymbolKind.Variable,
  file: SymbolKind.File,
  map: SymbolKind.Namespace,
  list: SymbolKind.Array,
  key: SymbolKind.Property,
  heading: SymbolKind.String,
  function: SymbolKind.Function,
};

/** `supported` is the client's own list, if it gave one. */
export function symbolKindOf(kind: OutlineKind, supported?: readonly SymbolKind[]): SymbolKind {
  return !supported || supported.includes(KINDS[kind]) ? KINDS[kind] : (supported[0] ?? KINDS[kind]);
}
