import { createReadStream } from 'node:fs';
import { errorCode, plural, t, UsageError } from '../../../server/engine/api/base.ts';
import { absolutePath, stepsIn } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { requireRoot } from '../../project.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import type { Field } from '../../terminal/layout.ts';
import { doneLines, pathFields, previewLines } from '../manage/change.ts';
import { readText } from '../read-text.ts';

const MOST_STEPS_PREVIEWED = 15;

/** `-` is standard input. */
export async function printApply(context: Context, file: string, flags: WriteFlags): Promise<void> {
  requireRoot(context.cwd);
  const source = file === '-' ? t('standard input', '标准输入') : file;
  const stream = file === '-' ? process.stdin : createReadStream(absolutePath(file, context.cwd));
  const text = await readText(stream).catch((error: unknown) => {
    const cause = errorCode(error);
    if (!cause?.startsWith('E')) throw error;
    throw new UsageError('file-unreadable', t(`Cannot read ${source} (${cause}).`, `无法读取 ${source}（${cause}）。`));
  });
  const steps = stepsIn(text, source);
  const count = steps.length;
  // Standard input has ended, so no answer can come from it.
  const asking = file === '-' ? { ...context, interactive: false } : context;
  await printWrite(asking, 'apply', { steps }, flags, {
    confirm: (plan) => ({
      title: t('Apply', '执行'),
      lines: previewLines(t(plural(count, 'step'), `${count} 个步骤`), plan, [
        ...plan.steps.slice(0, MOST_STEPS_PREVIEWED).map(({ title }, index): Field => [String(index + 1), title]),
        ...(count > MOST_STEPS_PREVIEWED ? [['', '…'] as const] : []),
        ...pathFields(plan),
      ]),
      action: t('Apply', '执行'),
    }),
    done(result) {
      const heading = t(`successfully applied ${plural(count, 'step')}`, `已执行 ${count} 个步骤`);
      return doneLines(context, heading, result, pathFields(result));
    },
  });
}
