import type { Host } from '../../base/host.ts';
import { FOLDER_KINDS, isFolderKind, RESOURCE_KINDS, type ResourceKind, SCHEMA_KINDS } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { compareText, FILE_START, quoted } from '../../base/text.ts';
import { abilityOf, CONFIG_FILE, mainFileOf, parentFolderOf, type Resource } from '../../model/layout.ts';
import { hasResource, idsOf, nodesOf, resourcesOf } from '../../model/resources.ts';
import { declarationOf } from '../../model/symbols.ts';
import { type Pace, pacer } from '../../base/pace.ts';
import { prefetch } from '../../check/validate/large-projects.ts';
import { splitMember } from '../../model/reference.ts';
import { withAffected } from './affected.ts';
import { type Diff, LEVEL_OF_CODE } from './changes.ts';
import { Comparison, feltThrough, type Pair, TIE } from './comparison.ts';
import { compareFiles, noteOneSided, touchedFilesOf } from './files.ts';
import { compareAbility, compareNode, describeMove, findRenamedPorts } from './nodes.ts';
import { comparePolicy } from './policy.ts';
import { comparePrompt, touchedFragmentsOf } from './prompts.ts';
import { compareLocalTool, compareServer } from './servers.ts';
import { compareOwnSchemas, compareSettings } from './settings.ts';
import { forgetAbility, hasProject, type Sides } from './sides.ts';
import { compareConfig, compareRetrieval, compareSkill, findRenamedVariables, readersOf } from './values.ts';

/** Each is called only if the resource's main file can be read on both sides. */
const COMPARERS: Partial<Record<ResourceKind, (comparison: Comparison, pair: Pair) => void>> = {
  ability: compareAbility,
  node: compareNode,
  skill: compareSkill,
  tool: compareLocalTool,
  mcp: compareServer,
  policy: comparePolicy,
  config: compareConfig,
  retrieval: compareRetrieval,
  settings: compareSettings,
};

/** What the later side means that the earlier one did not. */
export async function diffOf(sides: Sides, host: Host = {}): Promise<Diff> {
  const comparison = new Comparison(sides);
  const pace = pacer(host, t('Comparing', '正在比较'));
  const pairs = await touchedPairsOf(comparison, pace);
  const readable = pairs.filter((pair) => comparison.canRead(pair.was, pair.is));
  // A name is brought up to date as its file is read, so all renames come first.
  for (const pair of readable) {
    if (pair.is.kind === 'node') findRenamedPorts(comparison, pair);
    if (pair.is.kind === 'config') findRenamedVariables(comparison);
  }
  noteComingsAndGoings(comparison);
  for (const pair of readable) COMPARERS[pair.is.kind]?.(comparison, pair);
  for (const pair of pairs) {
    compareFiles(comparison, pair);
    comparePrompt(comparison, pair);
  }
  compareOwnSchemas(comparison);
  const changes = await withAffected(comparison, pairs, pace);
  const order = Object.keys(LEVEL_OF_CODE);
  return {
    changes: changes.sort((a, b) => order.indexOf(a.code) - order.indexOf(b.code) || compareText(a.id, b.id)),
    unread: [...comparison.unread.values()].sort((a, b) => compareText(a.file, b.file)),
  };
}

/** The resources of both sides whose files differ, or are read otherwise. */
async function touchedPairsOf(comparison: Comparison, pace: Pace): Promise<Pair[]> {
  const { before, after, renames } = comparison;
  const isWhole = hasProject(before) && hasProject(after);
  const respelt = SCHEMA_KINDS.filter((kind) => before.spellingOf(kind) !== after.spellingOf(kind));
  const pairs: Pair[] = [];
  const visit = (is: Resource): void => {
    const was = isFolderKind(is.kind) ? { ...is, id: renames.formerOf(is.kind, is.id) } : is;
    if (!hasResource(before, was)) return;
    const fragments = touchedFragmentsOf(comparison, was, is);
    const touched = touchedFilesOf(comparison, was, is);
    const [had, has] = [before.store.entry(mainFileOf(was)), after.store.entry(mainFileOf(is))];
    // The settings and the Policy say something by their absence too, unless the whole project is absent.
    const isOneSided = !isFolderKind(is.kind) && !had !== !has;
    if (isOneSided && (!isWhole || is.kind === 'config' || is.kind === 'policy'))
      noteOneSided(comparison, is, has ? 'added' : 'removed', true);
    const mayDiffer =
      touched.length + fragments.length > 0 || was.id !== is.id || respelt.some((kind) => kind === is.kind);
    if (mayDiffer && (isWhole || !isOneSided)) pairs.push({ was, is, touched, fragments });
  };
  for (const kind of RESOURCE_KINDS) if (kind !== 'ability' && kind !== 'node') resourcesOf(after, kind).forEach(visit);
  for (const side of [before, after])
    for (const kind of FOLDER_KINDS) if (kind !== 'node') comparison.canList(side, parentFolderOf(kind));
  prefetch(after, resourcesOf(after, 'node'));
  const abilities = idsOf(after, 'ability');
  for (const [done, id] of abilities.entries()) {
    [{ kind: 'ability', id } as const, ...nodesOf(after, id)].forEach(visit);
    comparison.canList(after, parentFolderOf('node', id));
    forgetAbility(comparison, id);
    await pace(done, abilities.length);
  }
  return pairs;
}

function noteComingsAndGoings(comparison: Comparison): void {
  const { before, after, renames } = comparison;
  for (const [code, side] of [
    ['added', after],
    ['removed', before],
  ] as const) {
    for (const resource of comparison[code]) {
      const isWithAbility =
        resource.kind === 'node' && comparison.isOnlyIn(side, { kind: 'ability', id: abilityOf(resource.id) });
      noteOneSided(comparison, resource, code, !isWithAbility);
    }
  }
  for (const { kind, id, from } of renames.all) {
    const place = comparison.placeOf(declarationOf(after, { kind, id }) ?? { file: CONFIG_FILE, ...FILE_START });
    const message =
      kind === 'node' && renames.isMove(from, id)
        ? describeMove(comparison, from, id)
        : t(`Renamed from ${quoted(from)}.`, `由 ${quoted(from)} 重命名而来。`);
    const feltBy =
      kind === 'variable'
        ? readersOf(id)
        : kind === 'input'
          ? [TIE.self(splitMember({ kind, id }).owner)]
          : feltThrough({ kind, id });
    comparison.add({ code: 'renamed', kind, id, ...place, message, from, feltBy });
    comparison.add({
      code: kind === 'output' ? 'output-removed' : 'removed',
      kind,
      id: from,
      ...place,
      message: t(
        `It is ${quoted(id)} now, but the old name is still used.`,
        `已改为 ${quoted(id)}，但旧名称仍在使用。`,
      ),
      feltBy: [TIE.names({ kind, id: from })],
      onlyIfFelt: true,
    });
  }
}
