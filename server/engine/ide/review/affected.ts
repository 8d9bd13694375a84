import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import type { Pace } from '../../base/pace.ts';
import { compareText } from '../../base/text.ts';
import { prefetch } from '../../check/validate/large-projects.ts';
import { promptFileOf } from '../../model/fragments.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import { idsOf, nodesOf, resourcesOf } from '../../model/resources.ts';
import { unreadAccessOf } from '../../model/unread-access.ts';
import { compareAccess } from './access.ts';
import { LEVEL_OF_CODE, type MeaningChange } from './changes.ts';
import type { Comparison, Pair } from './comparison.ts';
import { forgetAbility } from './sides.ts';
import { tiesOf } from './ties.ts';

/** A change of one of these is felt in its own Ability alone. */
const LOCAL_KINDS = new Set(['ability', 'node', 'input', 'output']);
/** What a Node has depends on these. */
const DECIDING_KINDS = ['settings', 'policy', 'mcp'] as const;
const decides = ({ kind }: Resource): boolean => DECIDING_KINDS.some((each) => each === kind);

/** The Abilities that a change may reach; none for all of them. */
function reachOf({ drafts, added }: Comparison, pairs: readonly Pair[]): Set<string> | undefined {
  const edited = pairs.map(({ is }) => is);
  const isWide = drafts.some(({ kind, feltBy }) => feltBy.length > 0 && !LOCAL_KINDS.has(kind)) || edited.some(decides);
  const local = [...edited, ...drafts, ...added].filter(({ kind }) => LOCAL_KINDS.has(kind));
  return isWide ? undefined : new Set(local.map(({ id }) => abilityOf(id)));
}

/** One pass over the Nodes that a change may reach. It finds who feels each change, and the changes of access too. */
export async function withAffected(
  comparison: Comparison,
  pairs: readonly Pair[],
  pace: Pace,
): Promise<MeaningChange[]> {
  const { after, renames, drafts } = comparison;
  const reach = reachOf(comparison, pairs);
  const abilities = idsOf(after, 'ability').filter((id) => reach?.has(id) ?? true);
  const withReads = drafts.some(({ kind }) => kind === 'variable');
  const feeling = new Map(drafts.flatMap(({ feltBy }) => feltBy.map((tie): [string, string[]] => [tie, []])));
  const told = new Set<string>();
  const firstOfAccess = drafts.length;

  const visit = (node: Resource): void => {
    const former = comparison.isOnlyIn(after, { kind: 'node', id: node.id })
      ? undefined
      : renames.formerOf('node', node.id);
    const was = former === undefined ? former : { ...node, id: former };
    const isRead = [comparison.canRead(was, node), comparison.canRead(was && ownerOf(was), ownerOf(node))];
    if (isRead.every(Boolean)) for (const owner of compareAccess(comparison, node.id, former)) told.add(owner);
    if (withReads) comparison.understands(after, promptFileOf(after, node) ?? '');
    for (const tie of tiesOf(comparison, node.id, former, withReads)) feeling.get(tie)?.push(node.id);
  };
  for (const kind of abilities.length > 0 ? DECIDING_KINDS : [])
    for (const resource of resourcesOf(after, kind)) comparison.canRead(resource, resource);
  const isDecidedAnew = pairs.some(({ is }) => decides(is));
  if (isDecidedAnew)
    noteUnreadAccess(
      comparison,
      DECIDING_KINDS.flatMap((kind) => resourcesOf(after, kind)),
    );
  if (!reach) prefetch(after, resourcesOf(after, 'node'));
  for (const [done, ability] of abilities.entries()) {
    const nodes = nodesOf(after, ability);
    nodes.forEach(visit);
    const owners = [{ kind: 'ability', id: ability } as const, ...nodes];
    if (isDecidedAnew || owners.map(mainFileOf).some((file) => !comparison.isSame(file, file)))
      noteUnreadAccess(comparison, owners);
    forgetAbility(comparison, ability);
    await pace(done, abilities.length);
  }

  return drafts.flatMap(({ feltBy, onlyIfFelt, grantsOf, code, kind, id, file, line, message, ...details }, at) => {
    const affects = at >= firstOfAccess ? [id] : [...new Set(feltBy.flatMap((tie) => feeling.get(tie) ?? []))];
    if ((onlyIfFelt && affects.length === 0) || (grantsOf !== undefined && told.has(grantsOf))) return [];
    return {
      code,
      level: LEVEL_OF_CODE[code],
      kind,
      id,
      file,
      line,
      message,
      affects: affects.sort(compareText),
      ...details,
    };
  });
}

function noteUnreadAccess(comparison: Comparison, resources: readonly Resource[]): void {
  for (const resource of resources) {
    const [place] = unreadAccessOf(comparison.after, resource);
    if (!place) continue;
    const message = t(
      `This may give or control a tool, in a spelling that is not known. Run ${commandFor('adopt')}.`,
      `此处可能在授予或控制工具，但其写法未知。请运行 ${commandFor('adopt')}。`,
    );
    comparison.noteUnread(comparison.after, place, message);
  }
}

const ownerOf = ({ id }: Resource): Resource => ({ kind: 'ability', id: abilityOf(id) });
