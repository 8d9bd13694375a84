import {
  type CompletionClientCapabilities,
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
  InsertTextFormat,
  InsertTextMode,
} from 'vscode-languageserver';
import { byKind, FOLDER_KINDS, listAt } from '../../engine/api/base.ts';
import {
  complete,
  type CompletionItem as Item,
  escapeSnippet,
  type ItemKind,
  toPlainText,
} from '../../engine/api/editor.ts';
import type { FeatureContext, ProjectDocument } from '../feature.ts';
import { markupOf } from './hover.ts';

type ItemSupport = NonNullable<CompletionClientCapabilities['completionItem']>;

/** VS Code's name for a command that other clients may have too. */
const SUGGEST = 'editor.action.triggerSuggest';

// Only kinds from the protocol's first version, which every client knows.
const KINDS: Record<ItemKind, CompletionItemKind> = {
  ...byKind(FOLDER_KINDS, () => CompletionItemKind.Module),
  node: CompletionItemKind.Class,
  skill: CompletionItemKind.Interface,
  tool: CompletionItemKind.Function,
  'mcp-tool': CompletionItemKind.Method,
  knowledge: CompletionItemKind.Reference,
  input: CompletionItemKind.Field,
  output: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
  'ability-field': CompletionItemKind.Field,
  global: CompletionItemKind.Variable,
  local: CompletionItemKind.Variable,
  file: CompletionItemKind.File,
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  rule: CompletionItemKind.Enum,
};

function convert(
  item: Item,
  rank: number,
  document: ProjectDocument,
  support: ItemSupport,
  suggests: boolean,
): CompletionItem {
  const { label, text, detail, documentation = [] } = item;
  // Neovim inserts plain text only up to its first space, but a snippet whole.
  const isSnippet = item.isSnippet === true || (support.snippetSupport === true && /\s/.test(text));
  const { documentationFormat } = support;
  return {
    label,
    kind: KINDS[item.kind],
    sortText: String(rank).padStart(3, '0'),
    filterText: item.filterText ?? label,
    textEdit: {
      range: document.rangeOf(item.span),
      newText: isSnippet && !item.isSnippet ? escapeSnippet(text) : text,
    },
    ...(isSnippet && { insertTextFormat: InsertTextFormat.Snippet }),
    ...(reindents(support) && text.includes('\n') && { insertTextMode: InsertTextMode.adjustIndentation }),
    ...(suggests && item.opensValues && { command: { title: '', command: SUGGEST } }),
    ...(detail && { detail }),
    ...(documentation.length > 0 && {
      documentation: documentationFormat ? markupOf(documentation, documentationFormat) : toPlainText(documentation),
    }),
  };
}

function reindents({ insertTextModeSupport }: ItemSupport): boolean {
  return insertTextModeSupport?.valueSet.includes(InsertTextMode.adjustIndentation) ?? false;
}

export function completionAt(context: FeatureContext, { textDocument, position }: CompletionParams): CompletionList {
  const document = context.documentAt(textDocument.uri);
  if (!document) return { isIncomplete: false, items: [] };
  const support = context.client.capabilities.textDocument?.completion?.completionItem ?? {};
  const options = { snippets: support.snippetSupport === true, reindents: reindents(support) };
  const { items, incomplete } = complete(document.project, document.file, document.offsetAt(position), options);
  const suggests = listAt(context.client.options, 'clientCommands').includes(SUGGEST);
  return {
    isIncomplete: incomplete,
    items: items.map((item, rank) => convert(item, rank, document, support, suggests)),
  };
}
