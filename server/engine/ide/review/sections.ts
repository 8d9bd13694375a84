import { groupBy } from '../../base/data.ts';
import { plural, t } from '../../base/language.ts';
import { CHANGE_LEVELS, type ChangeLevel, type Diff, type MeaningChange } from './changes.ts';

/** Changes that read alike, such as one tool that six Nodes gain. */
export interface Group {
  readonly first: MeaningChange;
  readonly ids: readonly string[];
  /** The Nodes that feel it, but for those that it is about. */
  readonly others: readonly string[];
}

export interface Section {
  readonly level: ChangeLevel;
  readonly title: string;
  readonly count: number;
  readonly groups: readonly Group[];
}

/** The gravest first, and only those that hold something. */
export function sectionsOf({ changes }: Diff): Section[] {
  const titles = { access: t('Access', '权限'), breaking: t('Breaking', '破坏性改动'), info: t('Other', '其他') };
  return CHANGE_LEVELS.flatMap((level) => {
    const own = changes.filter((change) => change.level === level);
    const alike = groupBy(own, ({ code, kind, message }) => [code, kind, message].join('\0'));
    const groups = [...alike.values()].flatMap((members): Group[] => {
      const ids = new Set(members.map(({ id }) => id));
      const others = new Set(members.flatMap(({ affects }) => affects).filter((node) => !ids.has(node)));
      return members[0] ? [{ first: members[0], ids: [...ids], others: [...others] }] : [];
    });
    return own.length > 0
      ? { level, title: titles[level], count: own.length, groups: groups.sort((a, b) => riskOf(b) - riskOf(a)) }
      : [];
  });
}

/** Among gains of access, what needs no confirmation and can destroy comes first. */
function riskOf({ first: { code, control, permissions = [] } }: Group): number {
  if (code !== 'access-gained') return 0;
  return (
    1 + (control === 'ask' ? 0 : 4) + (permissions.includes('destructive') ? 2 : Number(permissions.includes('write')))
  );
}

export function summaryOf(diff: Diff): string {
  const count = (level: ChangeLevel): number => diff.changes.filter((change) => change.level === level).length;
  const [access, breaking, info] = [count('access'), count('breaking'), count('info')];
  if (diff.changes.length + diff.unread.length === 0) return t('No change of meaning.', '含义没有变化。');
  const unread =
    diff.unread.length > 0
      ? t(`; ${plural(diff.unread.length, 'file')} not understood`, `；${diff.unread.length} 个文件无法理解`)
      : '';
  return (
    t(
      `${plural(access, 'change')} of access, ${breaking} breaking, ${info} other`,
      `权限改动 ${access} 项，破坏性改动 ${breaking} 项，其他 ${info} 项`,
    ) + unread
  );
}

export const unreadTitle = (): string => t('Not understood, so changes may be missing', '无法理解，可能遗漏改动');
export const sideName = (side: 'before' | 'after'): string =>
  side === 'before' ? t('before', '改动前') : t('after', '改动后');

/** The first few, and how many more. */
export function abridged(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? t(` and ${rest} more`, `，另有 ${rest} 个`) : '');
}
