import * as z from 'zod/mini';
import { defineWrite } from './operation.ts';
import { t } from '../base/language.ts';
import { planSync } from '../integrations/sync/plan.ts';

export const sync = defineWrite({
  description: () =>
    t(
      "Writes the project's guide in AGENTS.md, and the settings of coding agents.",
      '在 AGENTS.md 中写入项目指南，并写入编程 Agent 的设置。',
    ),
  input: z.object({ platforms: z.optional(z.array(z.string())), hooks: z.optional(z.boolean()) }),
  plan: (project, { platforms, hooks }) => planSync(project, platforms, hooks),
});
