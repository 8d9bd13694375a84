import type { FolderKind } from '../../base/kinds.ts';
import { folderOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import type { CreateOptions } from '../kinds/kind.ts';
import type { Plan } from '../../base/change.ts';

/** An MCP server and Knowledge have further fields, as from `mcp add` and `knowledge add`. */
export interface CreatedResource {
  readonly kind: FolderKind;
  readonly id: string;
  readonly path: string;
}

export function planCreate(
  project: Project,
  kind: FolderKind,
  id: string,
  options: CreateOptions = {},
): Plan<CreatedResource> {
  const managed = MANAGED_KINDS[kind];
  managed.checkName?.(id);
  const plan = managed.create(project, id, options);
  return { ...plan, details: { ...plan.details, kind, id, path: folderOf({ kind, id }) } };
}
