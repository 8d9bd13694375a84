import { t } from '../base/language.ts';
import type { FolderKind } from '../base/kinds.ts';

const ID = /^[a-z][a-z0-9_]*$/;
const SKILL_ID = /^[a-z0-9][a-z0-9_-]*$/;

/** `name` is a folder's name: for a Node, without its Ability. */
export function isValidId(kind: FolderKind, name: string): boolean {
  return (kind === 'skill' ? SKILL_ID : ID).test(name);
}

export function isReservedOnWindows(name: string): boolean {
  return /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i.test(name);
}

export function describeIdRule(kind: FolderKind): string {
  return kind === 'skill'
    ? t(
        'Use lowercase letters, digits, "-" and "_", starting with a letter or digit.',
        '只能包含小写字母、数字、连字符和下划线，必须以字母或数字开头。',
      )
    : t(
        'Use lowercase letters, digits and "_", starting with a letter.',
        '只能包含小写字母、数字和下划线，必须以字母开头。',
      );
}

/** Other hosts of Skills, and VS Code's own check, take only hyphens. */
export function separatorOf(kind: FolderKind): string {
  return kind === 'skill' ? '-' : '_';
}

/** The valid id that is closest to `name`. */
export function validSpelling(kind: FolderKind, name: string): string {
  const separator = separatorOf(kind);
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join(separator);
  if (words === '') return `my${separator}${kind}`;
  return isValidId(kind, words) && !isReservedOnWindows(words) ? words : kind + separator + words;
}
