import type { ListItem } from '../../server/engine/refactor/manage/list.ts';
import type { FolderKind, PublicKind } from '../../server/engine/model/layout.ts';
import type { Project } from './projects.ts';
import type { Server } from './server.ts';

/** The names are the manual's, in both languages. */
export const KINDS: Record<PublicKind, { readonly label: string; readonly icon: string }> = {
  ability: { label: 'Ability', icon: 'package' },
  node: { label: 'Node', icon: 'circle-large-outline' },
  skill: { label: 'Skill', icon: 'mortar-board' },
  tool: { label: 'Tool', icon: 'tools' },
  mcp: { label: 'MCP', icon: 'plug' },
  knowledge: { label: 'Knowledge', icon: 'library' },
  prompt: { label: 'Prompt', icon: 'comment' },
  policy: { label: 'Policy', icon: 'shield' },
  config: { label: 'Config', icon: 'gear' },
};

export interface Listed {
  readonly id: string;
  /** Its name or description, where it has one. */
  readonly about: string | undefined;
}

export async function listOf(server: Server, { root }: Project, kind: FolderKind, ability?: string): Promise<Listed[]> {
  const items = await server.ask<ListItem<FolderKind>[]>('trismind.list', { root, kind, ability });
  // The list of Tools also holds the MCP servers.
  return items
    .filter((item) => item.kind === kind)
    .map((item) => ({
      id: item.id,
      about: ('name' in item ? item.name : 'description' in item ? item.description : undefined) ?? undefined,
    }));
}
