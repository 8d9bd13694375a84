// Every operation, by its public name. A row loads its definition on demand, so that naming them all costs nothing.
import type { Query, Write, WriteResult } from './operation.ts';

/** Each is the workspace command `trismind.NAME`, and a method of the library. */
const COMMANDS = {
  create: async () => (await import('./resources.ts')).createResource,
  delete: async () => (await import('./resources.ts')).deleteResource,
  rename: async () => (await import('./resources.ts')).renameResource,
  move: async () => (await import('./reshape.ts')).moveNodes,
  copy: async () => (await import('./reshape.ts')).copyResource,
  apply: async () => (await import('./apply.ts')).applyWith(loadStep),
  undo: async () => (await import('./undo.ts')).undoWrite,
  'history.list': async () => (await import('./undo.ts')).historyList,
  'history.forget': async () => (await import('./undo.ts')).historyForget,
  'history.turn': async () => (await import('./undo.ts')).historyTurn,
  fix: async () => (await import('./fix.ts')).fixOperation,
  explain: async () => (await import('./explain.ts')).explainQuery,
  'policy.explain': async () => (await import('./keys.ts')).explainPolicy,
  fixAll: async () => (await import('./fix.ts')).fixAutomatically,
  sync: async () => (await import('./sync.ts')).sync,
  adopt: async () => (await import('./adopt.ts')).adoptSpelling,
  list: async () => (await import('./list.ts')).listResources,
  validate: async () => (await import('./validate.ts')).validateQuery,
  get: async () => (await import('./keys.ts')).getValue,
  set: async () => (await import('./keys.ts')).setValue,
  unset: async () => (await import('./keys.ts')).unsetValue,
  'mcp.discover': async () => (await import('./mcp.ts')).discoverMcp,
  'mcp.connect': async () => (await import('./mcp.ts')).connectMcp,
  'mcp.enable': async () => (await import('./mcp.ts')).enableMcpTools,
  'mcp.disable': async () => (await import('./mcp.ts')).disableMcpTools,
  'mcp.tools': async () => (await import('./mcp.ts')).mcpTools,
  'mcp.schema': async () => (await import('./mcp.ts')).mcpToolSchema,
  'mcp.import': async () => (await import('./mcp.ts')).importMcpServers,
  'knowledge.preview': async () => (await import('./knowledge.ts')).knowledgePreview,
  search: async () => (await import('./search.ts')).searchQuery,
  context: async () => (await import('./context.ts')).contextQuery,
  render: async () => (await import('./render.ts')).renderQuery,
  graph: async () => (await import('./graph.ts')).graphQuery,
  diff: async () => (await import('./review.ts')).diffQuery,
  audit: async () => (await import('./review.ts')).auditQuery,
};

/** The library has these too. An editor has its own ways to them. */
const METHODS = {
  ...COMMANDS,
  references: async () => (await import('./references.ts')).referencesQuery,
};

/** No method of a project: `init` comes before one, and outside the command line `create` does the adding. */
const OPERATIONS = {
  ...METHODS,
  init: async () => (await import('./init.ts')).initWrite,
  'mcp.add': async () => (await import('./mcp.ts')).addMcpServer,
  'knowledge.add': async () => (await import('./knowledge.ts')).knowledgeAdd,
};

export type Operation = Query<unknown> | Write<unknown, object>;
export type OperationName = keyof typeof OPERATIONS;
export type MethodName = keyof typeof METHODS;
export type CommandName = keyof typeof COMMANDS;

type Defined<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

export type WriteName = { [Name in OperationName]: 'plan' extends keyof Defined<Name> ? Name : never }[OperationName];
export type QueryName = Exclude<OperationName, WriteName>;
export type InputOf<Name extends OperationName> = Defined<Name>['input']['_zod']['output'];
export type DetailsOf<Name extends WriteName> =
  Defined<Name> extends { plan(...args: never): { details: infer Details } } ? Details : never;
export type ResultOf<Name extends OperationName> = Name extends WriteName
  ? WriteResult<DetailsOf<Name>>
  : Defined<Name> extends { run(...args: never): infer Result }
    ? Awaited<Result>
    : never;

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export function loadOperation(name: OperationName): Promise<Operation> {
  return OPERATIONS[name]();
}

function loadStep(name: string): Promise<unknown> {
  return loadOperation(name as OperationName);
}

export function isWrite(operation: Operation): operation is Write<unknown, object> {
  return 'plan' in operation;
}
