// Deletes old.txt as a command would, with the flags in its arguments.
import { runInContext } from '../../cli/context.ts';
import { printWrite } from '../../cli/run-write.ts';
import { changeOf } from '../../server/engine/base/change.ts';
import { fixAutomatically } from '../../server/engine/operations/fix.ts';

fixAutomatically.plan = () => ({
  change: changeOf({ deletions: ['old.txt'] }),
  notices: [{ code: 'example', message: 'Mind this.', file: 'a.md', line: 3 }],
  details: { fixes: [] },
});

const flags = { yes: process.argv.includes('--yes'), dryRun: process.argv.includes('--dry-run') };
process.exitCode = await runInContext(async (context) => {
  await printWrite(context, 'fixAll', {}, flags, {
    confirm: (plan) => ({ title: 'Tidy', lines: plan.deleted, action: 'Delete' }),
    done: () => ['tidied'],
  });
});
