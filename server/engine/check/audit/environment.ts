import { isRecord } from '../../base/data.ts';
import { compareText } from '../../base/text.ts';
import { walk } from '../../db/walk.ts';
import { CONNECTION_FIELDS, MCP } from '../../model/fields.ts';
import { CONFIG_FILE, folderOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { idsOf, resourcesOf } from '../../model/resources.ts';
import { viewOf } from '../../model/views.ts';
import { looksLikeVariableName } from '../../secrets/values.ts';
import { findVariables } from '../../secrets/variables.ts';

export interface EnvironmentVariable {
  readonly name: string;
  readonly files: readonly string[];
}

const READ_IN_PYTHON = /^[ \t]*#.*|\b(?:getenv\(|environ\.get\(|environ\[)\s*["']([A-Za-z_]\w*)["'](?!\]\s*=[^=])/gm;

/** The variables that the Config, the servers' connections and the local Tools' code read by name. */
export function environmentOf(project: Project): EnvironmentVariable[] {
  const files = new Map<string, Set<string>>();
  const add = (name: string | undefined, file: string): void => {
    if (name !== undefined) files.set(name, (files.get(name) ?? new Set()).add(file));
  };
  const visit = (value: unknown, file: string): void => {
    if (typeof value === 'string') for (const { name } of findVariables(value)) add(name, file);
    else if (Array.isArray(value) || isRecord(value)) for (const inner of Object.values(value)) visit(inner, file);
  };
  visit(viewOf(project, 'config').written, CONFIG_FILE);
  for (const id of idsOf(project, 'mcp')) {
    const server = viewOf(project, 'mcp', id);
    for (const field of CONNECTION_FIELDS) visit(server.raw(field), server.file);
    // A token may have been pasted in place of its name.
    const name = server.get(MCP.auth.token_env) ?? '';
    if (looksLikeVariableName(name.toUpperCase())) add(name, server.file);
  }
  for (const tool of resourcesOf(project, 'tool')) {
    for (const { path } of walk(project.store, folderOf(tool), { followLinks: true }))
      if (path.endsWith('.py'))
        for (const [, name] of project.store.text(path)?.matchAll(READ_IN_PYTHON) ?? []) add(name, path);
  }
  return [...files]
    .map(([name, paths]) => ({ name, files: [...paths].sort(compareText) }))
    .sort((a, b) => compareText(a.name, b.name));
}
