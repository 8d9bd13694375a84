import { isRecord, recordAt, valueAt } from '../base/data.ts';
import { parentOf } from '../base/paths.ts';
import { FILE_START, type Location } from '../base/text.ts';
import { findPath, isBehindUnreadableFolder } from '../db/walk.ts';
import { abilityOf, folderOf, mainFileOf, parentFolderOf } from './layout.ts';
import { type FolderKind, byKind, FOLDER_KINDS } from '../base/kinds.ts';
import { hasNamelessTool, mcpToolsOf } from './mcp-tools.ts';
import { kept, onlyIf } from './kept.ts';
import type { Project } from './project.ts';
import {
  ALL_TOOLS,
  NO_NODE,
  type SymbolId,
  type SymbolKind,
  splitMember,
  variableId,
  variablePath,
} from './reference.ts';
import { hasResource, idsOf, nodeNamesOf } from './resources.ts';
import { templateGlobalsOf } from './settings.ts';
import { declaringMemberOf, variableField } from './declarations.ts';
import { PORTS, isField, CONFIG, MCP } from './fields.ts';
import { viewOf } from './views.ts';
import { namesOf } from './values.ts';

/** `unknown`: the file that would declare it is broken, which is reported there and not at each use. */
export type Existence = 'found' | 'missing' | 'unknown';

interface SymbolType {
  exists(project: Project, id: string): Existence;
  /** The part of an id that says where to look; empty for the whole project. */
  scopeOf(id: string): string;
  namesIn(project: Project, scope: string): Iterable<string>;
  declaration(project: Project, id: string): Location | undefined;
}

export const ABILITY_FIELDS = ['id', 'name', 'description'] as const;

const existence = (found: boolean): Existence => (found ? 'found' : 'missing');

function resourceExists(project: Project, kind: FolderKind, id: string): Existence {
  if (hasResource(project, { kind, id })) return 'found';
  return isBehindUnreadableFolder(project.store, folderOf({ kind, id })) ? 'unknown' : 'missing';
}

function resourceType(kind: FolderKind): SymbolType {
  return {
    exists: (project, id) => resourceExists(project, kind, id),
    scopeOf: () => '',
    namesIn: (project) => idsOf(project, kind),
    declaration: (_, id) => ({ file: mainFileOf({ kind, id }), ...FILE_START }),
  };
}

function memberLocation(project: Project, symbol: SymbolId): Location | undefined {
  const member = declaringMemberOf(project, symbol);
  return member?.view.keyLocation(member.field);
}

function portType(kind: 'input' | 'output'): SymbolType {
  const ports = PORTS[kind];
  return {
    exists(project, id) {
      const { owner, name } = splitMember({ kind, id });
      if (!hasResource(project, { kind: 'node', id: owner })) return owner === NO_NODE ? 'missing' : 'unknown';
      const node = viewOf(project, 'node', owner);
      return node.isMap && !node.isWrong(ports) ? existence(Object.hasOwn(node.get(ports) ?? {}, name)) : 'unknown';
    },
    scopeOf: (id) => splitMember({ kind, id }).owner,
    namesIn: (project, node) => namesOf(viewOf(project, 'node', node).get(ports)),
    declaration: (project, id) => memberLocation(project, { kind, id }),
  };
}

function namesType(namesIn: (project: Project) => readonly string[]): SymbolType {
  return {
    exists: (project, id) => existence(namesIn(project).includes(id)),
    scopeOf: () => '',
    namesIn,
    declaration: () => undefined,
  };
}

// These two are remembered by id, so that an edit of one shared file re-checks only the users of what it changed.
const variableExists = kept('variable', onlyIf<Existence>('found'), (project, id): Existence => {
  const config = viewOf(project, 'config');
  const [top = '', ...keys] = variablePath(id);
  const root = variableField(top);
  let value: unknown = config.raw(root) ?? (isField(root, CONFIG.variables) ? {} : undefined);
  if (!config.isMap || !isRecord(value)) return 'unknown';
  for (const [index, key] of keys.entries()) {
    if (Array.isArray(value)) return 'unknown';
    value = valueAt(value, [key]);
    // A missing parent is reported where it is named, and a Config without its name by the schema.
    if (value === undefined)
      return index < keys.length - 1 || isField(variableField(id), CONFIG.metadata.name) ? 'unknown' : 'missing';
  }
  return 'found';
});

const mcpToolExists = kept('mcp-tool', onlyIf<Existence>('found'), (project, id): Existence => {
  const { owner, name } = splitMember({ kind: 'mcp-tool', id });
  const server = resourceExists(project, 'mcp', owner);
  if (server !== 'found') return server;
  if (name === ALL_TOOLS) return 'found';
  const tools = mcpToolsOf(project, owner);
  if (tools?.has(name)) return 'found';
  return tools && !hasNamelessTool(project, owner) ? 'missing' : 'unknown';
});

const SYMBOL_TYPES: Record<SymbolKind, SymbolType> = {
  ...byKind(FOLDER_KINDS, resourceType),
  node: {
    ...resourceType('node'),
    exists(project, id) {
      if (hasResource(project, { kind: 'node', id })) return 'found';
      if (!hasResource(project, { kind: 'ability', id: abilityOf(id) })) return 'missing';
      const nodes = parentFolderOf('node', abilityOf(id));
      return project.store.entry(nodes)?.kind === 'folder' && !project.store.list(nodes).failure
        ? 'missing'
        : 'unknown';
    },
    scopeOf: abilityOf,
    namesIn: nodeNamesOf,
  },
  tool: {
    ...resourceType('tool'),
    declaration(project, id) {
      const file = mainFileOf({ kind: 'tool', id });
      const { start, end } = project.facts(file).python?.functions.findLast(({ name }) => name === id) ?? FILE_START;
      return { file, start, end };
    },
  },
  knowledge: {
    ...resourceType('knowledge'),
    declaration: (project, id) => memberLocation(project, { kind: 'knowledge', id }),
  },
  'mcp-tool': {
    exists: mcpToolExists,
    scopeOf: (id) => splitMember({ kind: 'mcp-tool', id }).owner,
    namesIn: (project, server) => mcpToolsOf(project, server)?.keys() ?? [],
    declaration(project, id) {
      const { owner, name } = splitMember({ kind: 'mcp-tool', id });
      const tool = mcpToolsOf(project, owner)?.get(name);
      return viewOf(project, 'mcp', owner).keyLocation(tool ? MCP.tools.at(tool.index) : MCP.tools);
    },
  },
  input: portType('input'),
  output: portType('output'),
  variable: {
    exists: variableExists,
    scopeOf: (id) => variableId(variablePath(id).slice(0, -1)),
    namesIn: (project, scope) => Object.keys(recordAt(viewOf(project, 'config').raw(variableField(scope)))),
    declaration: (project, id) => memberLocation(project, { kind: 'variable', id }),
  },
  'ability-field': namesType(() => ABILITY_FIELDS),
  global: namesType(templateGlobalsOf),
  file: {
    exists: (project, id) => existence(findPath(project.store, id) !== undefined),
    scopeOf: parentOf,
    namesIn: (project, folder) => project.store.list(folder).entries.keys(),
    declaration: (project, id) => ({ file: findPath(project.store, id) ?? id, ...FILE_START }),
  },
};

export function existenceOf(project: Project, { kind, id }: SymbolId): Existence {
  return SYMBOL_TYPES[kind].exists(project, id);
}

export function scopeOf({ kind, id }: SymbolId): string {
  return SYMBOL_TYPES[kind].scopeOf(id);
}

/** The names that a reference can use: an Ability's Nodes, a server's tools, a Node's outputs, all Skills and so on. */
export function namesIn(project: Project, kind: SymbolKind, scope = ''): string[] {
  return [...SYMBOL_TYPES[kind].namesIn(project, scope)];
}

/** Where a symbol is declared: its name where that is written, else the start of its main file. */
export function declarationOf(project: Project, symbol: SymbolId): Location | undefined {
  return existenceOf(project, symbol) === 'found'
    ? SYMBOL_TYPES[symbol.kind].declaration(project, symbol.id)
    : undefined;
}
