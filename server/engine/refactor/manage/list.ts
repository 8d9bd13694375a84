import * as z from 'zod/mini';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import { compareText } from '../../base/text.ts';
import { PUBLIC_KINDS, type PublicKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { LISTED_KINDS } from '../kinds/index.ts';
import type { ListOptions } from '../kinds/kind.ts';
import { defineQuery } from '../../operations/operation.ts';

export type ListItem<Kind extends PublicKind = PublicKind> = ReturnType<(typeof LISTED_KINDS)[Kind]['list']>[number];

export const listResources = defineQuery({
  name: 'list',
  input: z.object({ kind: z.enum(PUBLIC_KINDS), ability: z.optional(z.string()) }),
  run(project, { kind, ability }, { env }): ListItem[] {
    if (ability !== undefined && kind !== 'node') {
      throw new UsageError('invalid-input', t('"ability" is only for Nodes.', '"ability" 只适用于 Node。'));
    }
    const items: ListItem[] = itemsOf(project, kind, { ability, env });
    return items.sort((a, b) => ('key' in a && 'key' in b ? compareText(a.key, b.key) : 0));
  },
});

/** Resources are sorted by id. The keys of the Policy and the Config come in their file's order. */
export function itemsOf<Kind extends PublicKind>(
  project: Project,
  kind: Kind,
  options: ListOptions = {},
): ListItem<Kind>[] {
  return LISTED_KINDS[kind].list(project, options);
}
