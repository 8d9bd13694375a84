import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { planAdoption } from '../refactor/adopt/adopt.ts';
import { defineWrite } from './operation.ts';

/** A dry run gives the questions. `answers` has the `value` of a choice under the `id` of its question. */
export const adoptSpelling = defineWrite({
  description: () =>
    t(
      'Learns how the project spells its fields, and writes that to the field map in the settings.',
      '学习项目的字段写法，并写入设置中的字段映射。',
    ),
  input: z.object({ answers: z.optional(z.record(z.string(), z.string())) }),
  plan: (project, { answers }) => planAdoption(project, answers),
});
