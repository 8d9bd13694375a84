import type { Location } from '../base/text.ts';
import { walk } from '../db/walk.ts';
import { pythonCalls } from '../syntax/script/parsers.ts';
import { folderOf, mainFileOf } from './layout.ts';
import { mcpToolsOf } from './mcp-tools.ts';
import { memoized, type Project } from './project.ts';
import { effectsOf, type Permission, PERMISSIONS } from './python-effects.ts';
import { splitMember, toolSymbol } from './reference.ts';
import { named } from './values.ts';
import { viewOf } from './views.ts';

export interface ToolPermissions {
  /** In the order of `PERMISSIONS`. */
  readonly permissions: readonly Permission[];
  /** `unknown`: an MCP tool declares none, or a file that would tell is broken. */
  readonly basis: 'declared' | 'inferred' | 'unknown';
  /** For each that is inferred, the first import or call that shows it. */
  readonly evidence?: ReadonlyMap<Permission, Location & { readonly name: string }>;
}

const inOrder = (words: readonly unknown[]): Permission[] => PERMISSIONS.filter((each) => words.includes(each));

/** What a tool can do. For a local Tool that the settings do not declare, this starts the Python parser. */
export const permissionsOfTool = memoized((project, tool): ToolPermissions => {
  const symbol = toolSymbol(tool);
  if (symbol.kind === 'tool') {
    const declared = named(viewOf(project, 'settings').values.permissions, tool);
    return declared ? { permissions: inOrder(declared), basis: 'declared' } : inferred(project, tool);
  }
  const { owner, name } = splitMember(symbol);
  const permissions = inOrder(mcpToolsOf(project, owner)?.get(name)?.values.permissions ?? []);
  return { permissions, basis: permissions.length > 0 ? 'declared' : 'unknown' };
});

/** Every module in the folder counts, as the Tool may import any of them. */
function inferred(project: Project, id: string): ToolPermissions {
  const tool = { kind: 'tool', id } as const;
  const evidence = new Map<Permission, Location & { name: string }>();
  const modules = walk(project.store, folderOf(tool), { followLinks: true }).flatMap(({ kind, path }) =>
    kind === 'file' && path.endsWith('.py') && !isTest(path.slice(folderOf(tool).length)) ? path : [],
  );
  let isWhole = true;
  for (const file of new Set([mainFileOf(tool), ...modules])) {
    const text = project.store.text(file);
    const calls = text === undefined ? undefined : pythonCalls(text);
    if (!calls) isWhole = false;
    for (const { permission, name, start, end } of calls ? effectsOf(calls) : [])
      if (!evidence.has(permission)) evidence.set(permission, { file, start, end, name });
  }
  return { permissions: inOrder([...evidence.keys()]), basis: isWhole ? 'inferred' : 'unknown', evidence };
}

const isTest = (path: string): boolean => /\/(?:tests?\/|test_[^/]*$|[^/]*_test\.py$|conftest\.py$)/.test(path);
