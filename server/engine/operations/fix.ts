import * as z from 'zod/mini';
import { defineWrite, RANGE } from './operation.ts';
import { t } from '../base/language.ts';
import { planFix } from '../refactor/fixes/fix-one.ts';
import { planFixAll } from '../refactor/fixes/fix-automatically.ts';

export const fixOperation = defineWrite({
  description: () => t('Applies one quick fix of one diagnostic.', '对一条诊断应用一个快速修复。'),
  input: z.object({
    file: z.string(),
    code: z.string(),
    range: z.omit(z.object(RANGE), { file: true }),
    fixId: z.string(),
  }),
  // The diagnostic may be in unsaved text.
  plan: (project, request, _prepared, seen = project) => planFix(seen, request),
});

/** `cwd` is what a target that is a path is relative to. With null, no target is taken for a path. */
export const fixAutomatically = defineWrite({
  description: () => t('Applies every fix that has one right answer.', '应用所有只有一种正确改法的修复。'),
  input: z.object({ targets: z.optional(z.array(z.string())), cwd: z.nullish(z.string()) }),
  plan: (project, { targets = [], cwd = project.root }) => planFixAll(project, targets, cwd ?? undefined),
});
