import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { CONFIG_FILE, POLICY_FILE } from '../../model/layout.ts';
import type { FixLabel } from './fix.ts';

/** As many as a message names. */
export const MOST_SUGGESTIONS = 3;

const RESPELL = 'respell:';

export function respellLabel(written: string, meant: string): FixLabel {
  const [from, to] = [quoted(written), quoted(meant)];
  return { id: RESPELL + meant, title: t(`Change ${from} to ${to}`, `将 ${from} 改为 ${to}`), preferred: true };
}

/** The name that a fix with `respellLabel`'s id writes. */
export function respeltName(id: string): string | undefined {
  return id.startsWith(RESPELL) ? id.slice(RESPELL.length) : undefined;
}

const SEPARATORS = /[-_ ]|(?<!^)\./g;

/**
 * Whether two names differ only in letter case, separators and one swap of neighbours. Any other edit may give another
 * word: `min` and `max`, `get` and `set`. So may other digits (`v1_2`, `v12`, `v21`) and swapped Chinese (上海, 海上).
 */
export function isSameName(written: string, meant: string): boolean {
  const [first = '', second = ''] = [written, meant].map((name) => name.normalize('NFKC').toLowerCase());
  if (first.match(/\d+/g)?.join() !== second.match(/\d+/g)?.join()) return false;
  const [a, b] = [first.replace(SEPARATORS, ''), second.replace(SEPARATORS, '')];
  if (a === b) return true;
  let at = 0;
  while (a[at] === b[at]) at++;
  const [, left, right] = /^(\w)(\w)/.exec(a.slice(at)) ?? [];
  return right !== undefined && a.slice(0, at) + right + left + a.slice(at + 2) === b;
}

/** The two usual spellings of an extension are one. */
export function withUsualExtension(name: string): string {
  return name.replace(/\.yml$/i, '.yaml').replace(/\.markdown$/i, '.md');
}

/** Whether a near miss has one right answer. In the Config and Policy, a wrong guess would change what the agent may do. */
export function isSureSpelling(file: string, written: string, suggestions: readonly string[]): boolean {
  const [meant, other] = suggestions;
  if (meant === undefined || other !== undefined || file === CONFIG_FILE || file === POLICY_FILE) return false;
  return isSameName(written, meant);
}
