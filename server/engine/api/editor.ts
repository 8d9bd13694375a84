// The door to what an editor asks at a place in a file, and to the edits that it applies itself.
export { fileChanged } from '../edit/refusals.ts';
export { rehearse } from '../host/transaction/editor-change.ts';
export { STATE_FOLDER } from '../host/transaction/paths.ts';
export { complete } from '../ide/completion/complete.ts';
export { type CompletionItem, escapeSnippet, type ItemKind } from '../ide/completion/item.ts';
export {
  type Edge,
  isOrdering,
  KIND_LABELS,
  type ProjectGraph,
  severityOf,
  shortIdOf,
  type Vertex,
} from '../ide/graph/graph.ts';
export type { Chart, FromPage, Sheet, ToPage } from '../ide/graph/drawing/chart.ts';
export { toPage } from '../ide/graph/drawing/page.ts';
export { hover, readsPython } from '../ide/hover/hover.ts';
export { type Block, toMarkdown, toPlainText } from '../ide/hover/markup.ts';
export { inlayHints } from '../ide/inlay-hints.ts';
export { type Callable, callablesAt, incomingCalls, outgoingCalls } from '../ide/navigation/call-hierarchy.ts';
export { definitionAt, type Jump } from '../ide/navigation/definition.ts';
export { implementationAt } from '../ide/navigation/implementation.ts';
export { describeUses, lensesIn } from '../ide/navigation/lenses.ts';
export { linksIn } from '../ide/navigation/links.ts';
export { type OutlineItem, type OutlineKind, outlineOf } from '../ide/navigation/outline.ts';
export { typeDefinitionAt } from '../ide/navigation/type-definition.ts';
export { effectiveUsesOf, highlightsAt, referencesAt, updateUses } from '../ide/navigation/uses.ts';
export { searchSymbols, symbolTableOf } from '../ide/navigation/workspace-symbols.ts';
export type { PromptPreview, PromptRanking } from '../ide/prompt-preview.ts';
export { type Mended, mendForDeletions, mendForMoves } from '../ide/rename/explorer.ts';
export {
  type Applier,
  cannotMoveFolder,
  checkedForEditor,
  type EditorChange,
  planSymbolRename,
  planUncheckedRename,
} from '../ide/rename/plan.ts';
export { renameableAt } from '../ide/rename/prepare.ts';
export { symbolAt } from '../ide/symbol-at.ts';
export { type Fix, fixesFor, mayFollowRename, planAutomaticFixes } from '../refactor/fixes/index.ts';
export { bystandersOf } from '../refactor/manage/bystanders.ts';
export { tracedResources } from '../check/compare.ts';
