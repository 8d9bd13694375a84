// Deletes old.txt as a command would, with the flags in its arguments.
import * as z from 'zod/mini';
import { runInContext } from '../../cli/context.ts';
import { printWrite } from '../../cli/run-write.ts';
import { changeOf } from '../../server/engine/base/change.ts';
import { defineWrite } from '../../server/engine/operations/operation.ts';

const write = defineWrite({
  name: 'tidy',
  input: z.object({}),
  plan: () => ({
    change: changeOf({ deletions: ['old.txt'] }),
    notices: [{ code: 'example', message: 'Mind this.', file: 'a.md', line: 3 }],
    details: {},
  }),
});

const flags = { yes: process.argv.includes('--yes'), dryRun: process.argv.includes('--dry-run') };
process.exitCode = await runInContext(async (context) => {
  await printWrite(context, write, {}, flags, {
    confirm: (plan) => ({ title: 'Tidy', lines: plan.deleted, action: 'Delete' }),
    done: () => ['tidied'],
  });
});
