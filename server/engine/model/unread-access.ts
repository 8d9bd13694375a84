import { FILE_START, type Location } from '../base/text.ts';
import { pairAt } from '../syntax/yaml/navigate.ts';
import { MCP } from './fields.ts';
import { mainFileOf, type Resource } from './layout.ts';
import { symbolsNamedIn } from './named-in.ts';
import type { Project } from './project.ts';
import type { SymbolId } from './reference.ts';
import { existenceOf } from './symbols.ts';
import { unreadKeysOf } from './unread.ts';
import { viewOf, yamlTreeOf } from './views.ts';

const isTool = ({ kind }: SymbolId): boolean => kind === 'tool' || kind === 'mcp-tool';

/** Where a file may grant, control or enable a tool in a spelling that we do not read. What a Node has is then in doubt. */
export function unreadAccessOf(project: Project, resource: Resource): Location[] {
  const { kind } = resource;
  if (kind !== 'ability' && kind !== 'node' && kind !== 'policy' && kind !== 'mcp') return [];
  const file = mainFileOf(resource);
  const keys = unreadKeysOf(project, file)
    .filter(({ why, names }) => why !== 'plain' && names.some((name) => isTool(name) || name.kind === 'mcp'))
    .map(({ path }) => {
      const { start, end } = pairAt(yamlTreeOf(project, file), path)?.key ?? FILE_START;
      return { file, start, end };
    });
  // A name that is merely wrong gives nothing. One that holds a tool's name is that tool, in another notation.
  const names = project
    .facts(file)
    .references.filter(({ target }) => isTool(target) && existenceOf(project, target) === 'missing')
    .filter(({ site }) => symbolsNamedIn(project, resource, site.written).some(isTool));
  return [...keys, ...names, ...(kind === 'mcp' ? unreadSwitchesOf(project, resource.id) : [])];
}

/** The unknown keys of tools that do not say whether they are enabled: one of them may say it. */
function unreadSwitchesOf(project: Project, server: string): Location[] {
  const view = viewOf(project, 'mcp', server);
  const { file } = view;
  const entries = (view.values.tools ?? []).map((_, index) => MCP.tools.at(index));
  const silent = new Set(
    entries.filter((entry) => view.raw(entry.enabled) === undefined).map((entry) => view.pathOf(entry).join('\0')),
  );
  return project
    .facts(file)
    .faults.filter(({ code, path = [] }) => code === 'unknown-key' && silent.has(path.slice(0, -1).join('\0')))
    .map(({ start, end }) => ({ file, start, end }));
}
