import * as z from 'zod/mini';
import { defineQuery } from './operation.ts';
import { validate } from '../check/validate/validate.ts';

/** It cannot be asked to run imports: only the command line ever runs a project's code. */
export const validateQuery = defineQuery({
  name: 'validate',
  input: z.object({
    targets: z.optional(z.array(z.string())),
    strict: z.optional(z.boolean()),
    with: z.optional(z.array(z.string())),
  }),
  run: async (project, input, host) => (await validate(project, { ...input, cwd: project.root }, host)).report,
});
