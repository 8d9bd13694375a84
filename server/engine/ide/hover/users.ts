import { t } from '../../base/language.ts';
import { compareText } from '../../base/text.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { referenceIndexOf } from '../../model/reference-index.ts';
import type { SymbolId } from '../../model/reference.ts';
import { resourcesByKey } from '../../model/per-resource.ts';
import { candidatesOf } from '../../model/resources.ts';
import { type Block, separated } from './markup.ts';

const MAX_NAMED = 5;
/** A project of this many resources is indexed in a moment. A larger one gets only a slice of time. */
const SMALL_PROJECT = 300;
const SLICE_MS = 3;

/** Whether a hover waits for the whole index. */
export function isSmall(project: Project): boolean {
  // Many Abilities settle it without a look into each.
  return candidatesOf(project, 'ability').length <= SMALL_PROJECT && resourcesByKey(project).size <= SMALL_PROJECT;
}

function isIndexed(project: Project): boolean {
  if (isSmall(project)) return true;
  const until = performance.now() + SLICE_MS;
  return referenceIndexOf(project).update(() => performance.now() > until);
}

const nameOf = (user: Resource): string => (isFolderKind(user.kind) ? user.id : mainFileOf(user));

/** The first few by name, without sorting them all. */
function firstNames(users: Iterable<Resource>): string[] {
  const first: string[] = [];
  for (const user of users) {
    const name = nameOf(user);
    if (first.length === MAX_NAMED && name >= (first.at(-1) ?? '')) continue;
    first.push(name);
    first.sort(compareText).splice(MAX_NAMED);
  }
  return first;
}

/** Who names `symbol`, or `wider`, which includes it. Nothing while the index is still being built. */
export function describeUsers(project: Project, symbol: SymbolId, wider?: SymbolId): Block[] {
  if (!isIndexed(project)) return [];
  const index = referenceIndexOf(project);
  const own = index.mentionsOf(symbol);
  const users = wider ? new Set([...own.keys(), ...index.mentionsOf(wider).keys()]) : own;
  if (users.size === 0) return [{ line: [t('Not used anywhere.', '未被任何地方使用。')] }];
  const names = separated(
    firstNames(users.keys()).map((code) => ({ code })),
    t(', ', '、'),
  );
  const rest = users.size - MAX_NAMED;
  const more = rest > 0 ? t(` and ${rest} more`, `，另有 ${rest} 个`) : '';
  return [{ line: [t('Used by ', '使用者：'), ...names, more] }];
}
