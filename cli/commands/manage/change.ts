import { type FolderKind, nameOf, type Notice, plural, t, type WriteSummary } from '../../../server/engine/api/base.ts';
import { abilityOf, folderOf } from '../../../server/engine/api/index.ts';
import type { DeletedResource, ResultOf, WriteResult } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { type Field, fields } from '../../terminal/layout.ts';
import { bold, cyan, dim, green, yellow } from '../../terminal/style.ts';

export interface ChangeFlags extends WriteFlags {
  readonly force?: boolean;
}

const MOST_FILES_PREVIEWED = 15;
const MOST_NOTICES_PREVIEWED = 15;
const MOST_FILES_PRINTED = 100;

/** There can be many of these, and they must not push what changes meaning out of the preview. */
const ROUTINE_NOTICES = ['ordering-lost', 'key-removed', 'markup-removed', 'mention-left', 'more-mentions'];

export function printDelete(
  context: Context,
  kind: FolderKind,
  id: string,
  flags: ChangeFlags = {},
): Promise<WriteResult<DeletedResource>> {
  return printWrite(context, 'delete', { kind, id, force: flags.force }, flags, {
    confirm: (plan) => ({
      title: t(`Delete ${kind}`, `删除 ${kind}`),
      lines: previewLines(nameOf(id), plan, [
        ...ownerField(kind, id),
        [t('path', '路径'), `${plan.path}/`],
        ...(plan.nodes === undefined ? [] : [['nodes', plan.nodes] as const]),
      ]),
      action: t('Delete', '删除'),
    }),
    done(result) {
      const name = nameOf(id);
      return doneLines(context, t(`successfully deleted ${kind} ${name}`, `已删除 ${kind} ${name}`), result, []);
    },
  });
}

export function printRename(
  context: Context,
  kind: FolderKind,
  id: string,
  newId: string,
  flags: ChangeFlags = {},
): Promise<ResultOf<'rename'>> {
  const [name, newName] = [nameOf(id), nameOf(newId)];
  return printWrite(context, 'rename', { kind, id, newId, force: flags.force }, flags, {
    confirm: (plan) => ({
      title: t(`Rename ${kind}`, `重命名 ${kind}`),
      lines: previewLines(`${name} → ${newName}`, plan, [
        ...ownerField(kind, id),
        [t('from', '原路径'), `${folderOf({ kind, id: withoutKind(kind, id) })}/`],
        [t('to', '新路径'), `${plan.path}/`],
      ]),
      action: t('Rename', '重命名'),
    }),
    done(result) {
      const heading = t(
        `successfully renamed ${kind} ${name} to ${newName}`,
        `已将 ${kind} ${name} 重命名为 ${newName}`,
      );
      return doneLines(context, heading, result, [[t('path', '路径'), `${result.path}/`]]);
    },
  });
}

function ownerField(kind: FolderKind, id: string): Field[] {
  return kind === 'node' ? [['ability', abilityOf(withoutKind(kind, id))]] : [];
}

/** What a write that has no one subject creates, moves and deletes. */
export function pathFields({ created, moved, deleted }: WriteSummary): Field[] {
  const labelled = (label: string, paths: readonly string[]): Field[] => {
    const more = paths.length - MOST_FILES_PREVIEWED;
    const rest = more > 0 ? [t(`and ${more} more`, `另有 ${more} 项`)] : [];
    return [...paths.slice(0, MOST_FILES_PREVIEWED), ...rest].map((path) => [label, path]);
  };
  return [
    ...labelled(t('deleted', '删除'), deleted),
    ...labelled(
      t('moved', '移动'),
      moved.map(({ from, to }) => `${from} → ${to}`),
    ),
    ...labelled(t('created', '创建'), created),
  ];
}

export function previewLines(name: string, { updated, notices }: WriteSummary, facts: readonly Field[]): string[] {
  const ranked = notices.toSorted((a, b) => ROUTINE_NOTICES.indexOf(a.code) - ROUTINE_NOTICES.indexOf(b.code));
  return [
    bold(name),
    ...fields(facts),
    ...section(t('Also updates', '同步更新'), updated, MOST_FILES_PREVIEWED),
    ...section(yellow(t('Notices', '提示')), ranked.map(noticeText), MOST_NOTICES_PREVIEWED),
  ];
}

function noticeText({ file, line, message }: Notice): string {
  return file === undefined ? message : `${cyan(line === undefined ? file : `${file}:${line}`)}  ${message}`;
}

function section(title: string, items: readonly string[], most: number): string[] {
  if (items.length === 0) return [];
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  const more = items.length - shown.length;
  const rest =
    more > 0 ? [dim(t(`  and ${more} more: --dry-run shows all`, `  另有 ${more} 项，可用 --dry-run 查看全部`))] : [];
  return ['', title, ...shown.map((item) => `  • ${item}`), ...rest];
}

export function doneLines(
  { out }: Context,
  heading: string,
  { updated }: WriteSummary,
  facts: readonly Field[],
): string[] {
  const shown = out.isTerminal ? updated.slice(0, MOST_FILES_PRINTED) : updated;
  const more = updated.length - shown.length;
  const rest = more > 0 ? [t(`and ${plural(more, 'more file')}`, `另有 ${more} 个文件`)] : [];
  const label = t('updated', '已更新');
  return [green(heading), ...fields([...facts, ...[...shown, ...rest].map((file): Field => [label, file])])];
}

const withoutKind = (kind: FolderKind, id: string): string =>
  id.startsWith(`${kind}.`) ? id.slice(kind.length + 1) : id;
