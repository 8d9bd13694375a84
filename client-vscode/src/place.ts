import type { PublicKind } from '../../server/engine/api/base.ts';
import type { Project } from './projects.ts';

/** What a command is aimed at: a project, all of one kind in it, or one resource. */
export interface Place {
  readonly project: Project;
  readonly kind?: PublicKind;
  readonly id?: string;
  /** One tool of the MCP server `id`. */
  readonly tool?: string;
}
