import { type MemberKind, t } from '../../../server/engine/api/base.ts';
import type { InputOf } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { none } from '../../terminal/layout.ts';
import { cyan, dim } from '../../terminal/style.ts';
import { doneLines, previewLines } from '../manage/change.ts';

export async function printReferences(context: Context, kind: string, id: string, options: JsonOptions): Promise<void> {
  await printQuery(context, 'references', { kind, id } as InputOf<'references'>, options, (found) =>
    found.length === 0
      ? [none()]
      : found.map(
          ({ file, line, column, written, usedBy }) =>
            `${cyan(`${file}:${line}:${column}`)}  ${written}  ${dim(usedBy)}`,
        ),
  );
}

export async function printMemberRename(
  context: Context,
  kind: MemberKind,
  id: string,
  newId: string,
  flags: WriteFlags,
): Promise<void> {
  await printWrite(context, 'rename', { kind, id, newId }, flags, {
    confirm: (plan) => ({
      title: t(`Rename ${kind}`, `重命名 ${kind}`),
      lines: previewLines(`${plan.id} → ${plan.newId}`, plan, [[t('path', '路径'), plan.path]]),
      action: t('Rename', '重命名'),
    }),
    done(result) {
      const [from, to] = [result.id, result.newId];
      const heading = t(`successfully renamed ${kind} ${from} to ${to}`, `已将 ${kind} ${from} 重命名为 ${to}`);
      return doneLines(context, heading, result, []);
    },
  });
}
