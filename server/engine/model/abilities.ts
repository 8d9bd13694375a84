import { ABILITY } from './fields.ts';
import { validItems } from './values.ts';
import type { View } from './view.ts';

/** The names under an Ability's `nodes`. An unquoted `null` or `true` is the schema's fault to report, and does list that Node. */
export function listedNodesOf(ability: View<'ability'>): string[] {
  const listed = ability.raw(ABILITY.nodes);
  return Array.isArray(listed) ? listed.map(String) : [];
}

/** False when the list is no list, or holds a map or a list, which may stand for any Node. */
export function saysWhichNodes(ability: View<'ability'>): boolean {
  const listed = ability.raw(ABILITY.nodes) ?? [];
  return ability.isMap && Array.isArray(listed) && listed.every((item) => item === null || typeof item !== 'object');
}

/** The name of the Node that runs first, were the Node `without` gone. */
export function entryNodeOf({ values }: View<'ability'>, without?: string): string | undefined {
  return validItems([values.entry, ...(values.nodes ?? [])]).find((name) => name !== without);
}
