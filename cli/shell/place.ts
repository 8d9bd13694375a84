import { byKind, KINDS, nameOf, PUBLIC_KINDS, type PublicKind } from '../../server/engine/api/base.ts';
import { abilityOf } from '../../server/engine/api/index.ts';

export type PromptKind = 'project' | PublicKind;

/** Where the user stands. Only an Ability and a Node have an id; a Node's is `ability/node`. */
export interface Place {
  readonly kind: PromptKind;
  readonly id: string;
}

export const TOP: Place = { kind: 'project', id: '' };

export const TITLES = { project: 'project', ...byKind(PUBLIC_KINDS, (kind) => KINDS[kind].label) };

export function titleOf({ kind, id }: Place): string {
  return id === '' ? TITLES[kind] : `${TITLES[kind]}(${nameOf(id)})`;
}

/** Where `exit` leads. From the top it leaves the shell. */
export function placeAbove({ kind, id }: Place): Place | undefined {
  if (kind === 'node') return { kind: 'ability', id: abilityOf(id) };
  if (kind === 'mcp') return { kind: 'tool', id: '' };
  return kind === 'project' ? undefined : TOP;
}
