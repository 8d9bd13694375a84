import {
  byKind,
  type FolderKind,
  KINDS as TABLE,
  PUBLIC_KINDS,
  type PublicKind,
} from '../../server/engine/api/base.ts';
import type { ListItem } from '../../server/engine/api/operations.ts';
import type { Project } from './projects.ts';
import type { Server } from './server.ts';

const ICONS: Partial<Record<PublicKind, string>> = {
  ability: 'package',
  node: 'circle-large-outline',
  skill: 'mortar-board',
  tool: 'tools',
  mcp: 'plug',
  knowledge: 'library',
  prompt: 'comment',
  policy: 'shield',
  config: 'gear',
};

export const KINDS = byKind(PUBLIC_KINDS, (kind) => ({ label: TABLE[kind].label, icon: ICONS[kind] ?? 'folder' }));

export interface Listed {
  readonly id: string;
  /** Its name or description, where it has one. */
  readonly about: string | undefined;
}

/** Nodes come in running order. */
export async function listOf(server: Server, { root }: Project, kind: FolderKind, ability?: string): Promise<Listed[]> {
  const items = await server.ask<ListItem<FolderKind>[]>('trismind.list', { root, kind, ability, running: true });
  // The list of Tools also holds the MCP servers.
  return items
    .filter((item) => item.kind === kind)
    .map((item) => ({
      id: item.id,
      about: ('name' in item ? item.name : 'description' in item ? item.description : undefined) ?? undefined,
    }));
}
