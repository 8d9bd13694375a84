import type { Change } from '../../base/change.ts';
import { RULES } from '../../check/rules/index.ts';

/** A file under a wrong name was never read: the errors that show once it is renamed were there before. */
export function errorsThatMayShow({ moves }: Change, uncovers = false): string[] {
  return uncovers || moves.length > 0 ? RULES.map(({ code }) => code) : ['ability-empty'];
}
