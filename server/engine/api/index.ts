// The door to a project: find it, open it, read its model, check it, follow it.
export type { Finding } from '../check/findings.ts';
export { LiveFindings } from '../check/live-findings.ts';
export { diagnosticsOf } from '../check/resource.ts';
export { type Explanation, explanationOf, requireRule, type ShownExample } from '../check/rules/explain.ts';
export { RULES } from '../check/rules/index.ts';
export type { Example, Rule } from '../check/rules/rule.ts';
export { lineIndexOf } from '../check/silencing.ts';
export { validate } from '../check/validate/validate.ts';
export type { FileContent } from '../db/disk.ts';
export { CacheFile, isCacheOff } from '../host/cache/cache-file.ts';
export { TraceCache } from '../host/cache/trace-cache.ts';
export { withTraces } from '../host/cache/with-traces.ts';
export { openProject } from '../host/open.ts';
export { findRoot, isFolder, isRoot } from '../host/root.ts';
export { recoverInterruptedWrite } from '../host/transaction/transaction.ts';
export { Discovery, type DiscoveryEvents } from '../host/watch/discovery.ts';
export { type WatchedProject, watchProject } from '../host/watch/watch-project.ts';
export { readNodesInSteps } from '../ide/completion/predecessors.ts';
export { checkersOf } from '../model/fragments.ts';
export { describeIdRule, isValidId } from '../model/ids.ts';
export {
  abilityOf,
  CONFIG_FILE,
  folderOf,
  mainFileOf,
  parentFolderOf,
  POLICY_FILE,
  type Resource,
  resourceAt,
  RETRIEVAL_FILE,
  SETTINGS_FILE,
  soleResource,
} from '../model/layout.ts';
export { mcpToolsOf } from '../model/mcp-tools.ts';
export type { Project } from '../model/project.ts';
export { referenceIndexOf } from '../model/reference-index.ts';
export { type SymbolId, symbolKey } from '../model/reference.ts';
export { requireFreeId, requireResource } from '../model/require.ts';
export { allResources, hasResource, idsOf, nodeNamesOf } from '../model/resources.ts';
export { viewOf } from '../model/views.ts';
export { bundledSchemaJson } from '../schema/bundled.ts';
export { fieldAt, fieldsOf } from '../schema/fields.ts';
export type { FileSchema } from '../schema/file-schema.ts';
export { startLoadingPython, warmScriptParsers } from '../syntax/script/parsers.ts';
export { type AccessRow, type Audit, audit } from '../check/audit/audit.ts';
export { sinceRevision } from '../host/git/since.ts';
export { namesIn } from '../model/symbols.ts';
export { marksUnused } from '../check/hints.ts';
export { spellAsOnDisk } from '../db/walk.ts';
