// The door to the operations: running one by name, and the inputs and results of each.
export { itemsOf, type ListItem } from '../host/list.ts';
export { userStateFolder } from '../host/user-folders.ts';
export { findProgram, isBareName, NOT_IN_CURRENT_FOLDER } from '../host/python/find-program.ts';
export { pythonImporter } from '../host/python/importer.ts';
export { absolutePath } from '../host/user-path.ts';
export { type ContextFile, DEFAULT_BUDGET, type WorkContext } from '../ide/context/context.ts';
export { inlined, type LeftOut } from '../ide/context/text.ts';
export type { SearchHit } from '../ide/search/search.ts';
export { clipped } from '../ide/summary-line.ts';
export { requireFolderPlace } from '../integrations/init/plan.ts';
export { PLATFORM_NAMES } from '../integrations/sync/names.ts';
export { PLATFORMS, requirePlatform } from '../integrations/sync/platforms.ts';
export type { Setup } from '../integrations/sync/setup.ts';
export { parseExactInput, parseInput, parseWriteFlags } from '../operations/input.ts';
export { WRITE_OUTPUT } from '../operations/outputs.ts';
export { described, type Write, type WriteOptions, type WriteResult } from '../operations/operation.ts';
export {
  COMMAND_NAMES,
  type DetailsOf,
  type InputOf,
  isWrite,
  loadOperation,
  type OperationName,
  type QueryName,
  type ResultOf,
  type WriteName,
} from '../operations/registry.ts';
export { plainInputOf, query, write } from '../operations/run.ts';
export { guardAgentWrite, refusalForAgent } from '../refactor/agent-guard.ts';
export type { FixedProject } from '../refactor/fixes/fix-automatically.ts';
export type { AddedKnowledge } from '../refactor/knowledge/add.ts';
export { faultOfFile } from '../refactor/manage/broken-files.ts';
export type { CreatedResource } from '../refactor/manage/create.ts';
export type { DeletedResource } from '../refactor/manage/delete.ts';
export { holdsSecret, KEYED_KINDS, keyedFileOf, type KeyedKind, keysOf, typedKeyOf } from '../refactor/manage/keys.ts';
export { type SetValue, valueRequired } from '../refactor/manage/set.ts';
export { refuseLiteralSecrets, variableNamesOf } from '../refactor/mcp/add.ts';
export type { Discovery } from '../refactor/mcp/discover.ts';
export { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from '../refactor/mcp/limits.ts';
export { type Extracted, extractSecrets, mayBeSecret } from '../refactor/mcp/literal-secrets.ts';
export { isVariableName, type ServerConfig, withAssignmentsAsEnv } from '../refactor/mcp/server-config.ts';
export { FilesInTheWay, requireClosed, requireSaved } from '../refactor/unsaved-guard.ts';
export { type Passage, SearchQuery } from '../retrieval/index.ts';
export { isHiddenName } from '../secrets/names.ts';
export { secretsInText } from '../secrets/patterns.ts';
export { findVariables, holdsLiteral } from '../secrets/variables.ts';
export { stepsIn } from '../operations/apply.ts';
export { agentSteps } from '../refactor/agent-steps.ts';
