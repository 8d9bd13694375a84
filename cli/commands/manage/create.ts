import { nameOf, type ScaffoldedKind, t } from '../../../server/engine/api/base.ts';
import { abilityOf, mainFileOf } from '../../../server/engine/api/index.ts';
import type { CreatedResource, WriteResult } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { type Field, fields } from '../../terminal/layout.ts';
import { green } from '../../terminal/style.ts';

export function printCreate(
  context: Context,
  kind: ScaffoldedKind,
  id: string,
  flags: WriteFlags = {},
): Promise<WriteResult<CreatedResource>> {
  return printWrite(context, 'create', { kind, id }, flags, {
    done(result) {
      const name = nameOf(id);
      return [green(t(`successfully created ${kind} ${name}`, `已创建 ${kind} ${name}`)), ...fields(fieldsOf(result))];
    },
  });
}

function fieldsOf({ kind, id, path, created, updated }: WriteResult<CreatedResource>): Field[] {
  const inside = created.map((file) => file.slice(path.length + 1).replace(/\.gitkeep$/, ''));
  const main = nameOf(mainFileOf({ kind, id }));
  const rank = (name: string): number => (name === main ? 0 : name.endsWith('/') ? 2 : 1);
  const files = inside.toSorted((a, b) => rank(a) - rank(b));
  return [
    ...(kind === 'node' ? [['ability', abilityOf(id)] as const] : []),
    kind === 'tool' ? [t('entry', '入口'), `${path}/${main}`] : [t('path', '路径'), `${path}/`],
    [t('files', '文件'), files.join(' · ')],
    ...updated.map((file): Field => [t('updated', '已更新'), file]),
  ];
}
