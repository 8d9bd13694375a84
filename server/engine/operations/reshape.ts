import * as z from 'zod/mini';
import { SCAFFOLDED_KINDS } from '../base/kinds.ts';
import { t } from '../base/language.ts';
import { planCopy } from '../refactor/reshape/copy.ts';
import { planMove } from '../refactor/reshape/move.ts';
import { defineWrite } from './operation.ts';

export const moveNodes = defineWrite({
  description: () =>
    t(
      'Moves Nodes into another Ability, with their entries, their links to each other and what they were granted.',
      '把 Node 移到另一个 Ability，连同它们的条目、相互之间的连接和被授予的资源。',
    ),
  input: z.object({ ids: z.array(z.string()), to: z.string(), force: z.optional(z.boolean()) }),
  removes: ({ ids }) => ids.map((id) => ({ kind: 'node', id })),
  plan: (project, { ids, to, force }) => planMove(project, ids, to, { force }),
  step: (project, { ids, to, force }) => planMove(project, ids, to, { force, isStep: true }),
});

export const copyResource = defineWrite({
  description: () =>
    t(
      'Copies an Ability, Node, Skill or local Tool under a new id. A Node can be copied into another Ability.',
      '以新的 id 复制 Ability、Node、Skill 或本地 Tool。Node 可以复制到另一个 Ability 中。',
    ),
  input: z.object({ kind: z.enum(SCAFFOLDED_KINDS), id: z.string(), newId: z.string() }),
  plan: (project, { kind, id, newId }) => planCopy(project, kind, id, newId),
});
