import * as z from 'zod/mini';
import { KEYED_KINDS } from '../refactor/manage/keys.ts';
import { defineQuery, defineWrite } from './operation.ts';
import { t } from '../base/language.ts';
import { planSet } from '../refactor/manage/set.ts';
import { explainControl } from '../ide/explain-policy.ts';
import { valueOfKey } from '../refactor/manage/get.ts';
import { planUnset } from '../refactor/manage/unset.ts';

/** An Ability or Node needs its `id`. */
const keyed = { kind: z.enum([...KEYED_KINDS, 'ability', 'node']), id: z.optional(z.string()), key: z.string() };

export const getValue = defineQuery({
  description: () =>
    t(
      'Gives one value of the Policy, the Config, an Ability or a Node, with secrets masked.',
      '给出 Policy、Config、Ability 或 Node 中的一个值，敏感值会被隐藏。',
    ),
  input: z.object(keyed),
  run: (project, { kind, id, key }) => valueOfKey(project, { kind, id }, key),
});

export const setValue = defineWrite({
  description: () =>
    t(
      'Sets one value of the Policy, the Config, an Ability or a Node.',
      '设置 Policy、Config、Ability 或 Node 中的一个值。',
    ),
  input: z.object({
    ...keyed,
    value: z.optional(z.unknown()),
    text: z.optional(z.boolean()),
    /** The value came in the open, as in a command's arguments, so a literal secret is refused. */
    visible: z.optional(z.boolean()),
  }),
  plan: (project, { kind, id, key, value, text, visible }) =>
    planSet(project, { kind, id }, key, value, { takesSecret: !visible, text }),
  step: (project, { kind, id, key, value, text, visible }) =>
    planSet(project, { kind, id }, key, value, { takesSecret: !visible, text, isStep: true }),
});

export const unsetValue = defineWrite({
  description: () =>
    t(
      'Removes one key of the Policy, the Config, an Ability or a Node.',
      '移除 Policy、Config、Ability 或 Node 中的一个 key。',
    ),
  input: z.object(keyed),
  plan: (project, { kind, id, key }) => planUnset(project, { kind, id }, key),
});

export const explainPolicy = defineQuery({
  description: () =>
    t(
      'Says whether the Policy allows, asks about or denies a tool, and which line decides.',
      '说明 Policy 对某个工具是允许、确认还是拒绝，以及由哪一行决定。',
    ),
  input: z.object({ tool: z.string() }),
  run: (project, { tool }) => explainControl(project, tool),
});
