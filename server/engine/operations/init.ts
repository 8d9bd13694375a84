import * as z from 'zod/mini';
import { defineWrite } from './operation.ts';
import { t } from '../base/language.ts';
import { planInit } from '../integrations/init/plan.ts';

export const initWrite = defineWrite({
  description: () => t('Makes a project in a folder, which need not exist.', '在目录中新建项目，该目录可以尚不存在。'),
  input: z.object({ example: z.optional(z.boolean()) }),
  plan: (project, { example }) => planInit(project, example),
});
