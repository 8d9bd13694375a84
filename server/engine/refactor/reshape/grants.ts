/** A Node may use all that its Ability lists, so another Ability changes what it has. */
import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { KINDS } from '../../base/kinds.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { sameData } from '../../edit/yaml/values.ts';
import { accessOf, type Grant, grantsBy } from '../../model/access.ts';
import { ABILITY, NODE } from '../../model/fields.ts';
import { abilityOf, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, fieldOfReference, symbolKey } from '../../model/reference.ts';
import { existenceOf } from '../../model/symbols.ts';
import { writtenLocation } from '../../model/view.ts';
import { viewOf } from '../../model/views.ts';
import { dottedKeys, unreadKeysOf } from '../../model/unread.ts';
import type { Mending } from '../manage/mending.ts';
import { besideName } from './beside.ts';

const LISTS = { skill: NODE.skills, tool: NODE.tools, knowledge: NODE.knowledge };

/** Writes into a Node's own lists what it would lose in the Ability `to`, and tells what it gains there. */
export function keepGrants(mending: Mending, id: string, to: string): void {
  const { project } = mending;
  const [node, name] = [viewOf(project, 'node', id), quoted(nameOf(id))];
  const offered = grantsBy(project, { kind: 'ability', id: to });
  // A wildcard also gives the tools that are enabled later, so only the same wildcard stands in for one.
  const keyOf = ({ reference }: Pick<Grant, 'reference'>): string => symbolKey(reference.target);
  const staying = [...grantsBy(project, { kind: 'node', id }), ...offered];
  const kept = new Set([
    ...[mainFileOf({ kind: 'ability', id: to }), node.file].flatMap((file) => wildcardsIn(project, file)).map(keyOf),
    ...staying.map(keyOf),
    ...staying.map(({ id: each, reference }) => symbolKey({ ...reference.target, id: each })),
  ]);
  const written: string[] = [];
  const from = mainFileOf({ kind: 'ability', id: abilityOf(id) });
  for (const grant of [...grantsBy(project, { kind: 'ability', id: abilityOf(id) }), ...wildcardsIn(project, from)]) {
    if (kept.has(keyOf(grant))) continue;
    kept.add(keyOf(grant));
    mending.editYaml(
      node.file,
      ...node.append(LISTS[grant.kind], grant.reference.target.id, besideName(project, grant.reference)),
    );
    written.push(described(grant.kind, grant.reference.target.id));
  }
  const place = { file: node.file, start: 0 };
  if (written.length > 0) {
    const [list, from] = [written.join(', '), quoted(abilityOf(id))];
    const message = t(
      `${name} now lists what the Ability ${from} granted it: ${list}.`,
      `${name} 现在自行列出 Ability ${from} 原先授予它的资源：${list}。`,
    );
    mending.notice('grant-kept', message, place);
  }

  const had = new Set(accessOf(project, id).map(symbolKey));
  const gained = new Set(offered.filter((grant) => !had.has(symbolKey(grant))).map((it) => described(it.kind, it.id)));
  if (gained.size > 0) {
    const list = [...gained].join(', ');
    const message = t(
      `In the Ability ${quoted(to)}, ${name} may also use ${list}.`,
      `在 Ability ${quoted(to)} 中，${name} 还可以使用 ${list}。`,
    );
    mending.notice('grant-gained', message, place);
  }
  noteRuntime(mending, id, to);
  for (const { path, why, names } of unreadKeysOf(project, from)) {
    if (why === 'plain' || names.every(({ kind }) => /^(?:ability|node|output)$/.test(kind))) continue;
    const key = quoted(dottedKeys(path));
    const message = t(
      `${key} is not understood, so ${name} loses whatever that granted it. Run ${commandFor('adopt')} first.`,
      `${key} 的含义未知，因此 ${name} 会失去它所授予的资源。请先运行 ${commandFor('adopt')}。`,
    );
    mending.notice('grant-unread', message, writtenLocation(viewOf(project, 'ability', abilityOf(id)), path));
  }
}

/** That of a server with no enabled tool grants nothing yet, but will. */
function wildcardsIn(project: Project, file: string): Pick<Grant, 'kind' | 'reference'>[] {
  return project
    .facts(file)
    .references.filter((each) => fieldOfReference(each) && each.name === ALL_TOOLS)
    .filter(({ target }) => existenceOf(project, target) !== 'missing')
    .map((reference) => ({ kind: 'tool', reference }));
}

function described(kind: Grant['kind'], id: string): string {
  return `${KINDS[kind].label} ${quoted(id)}`;
}

/** An Ability's limits are for its whole run, so they are not the Node's to take along. */
function noteRuntime(mending: Mending, id: string, to: string): void {
  const { project } = mending;
  const [old, next] = [viewOf(project, 'ability', abilityOf(id)), viewOf(project, 'ability', to)];
  const node = viewOf(project, 'node', id);
  const keys = Object.keys({ ...old.values.runtime, ...next.values.runtime }) as (keyof typeof old.values.runtime)[];
  const differing = keys
    .filter((key) => Object.hasOwn(ABILITY.runtime, key) && node.raw(NODE.runtime[key]) === undefined)
    .map((key) => ABILITY.runtime[key])
    .filter((field) => !sameData(old.raw(field), next.raw(field)));
  if (differing.length === 0) return;
  const list = differing.map((field) => quoted(old.spelling.nameOf(field))).join(', ');
  const message = t(
    `The two Abilities differ in ${list}, which ${quoted(nameOf(id))} does not set for itself.`,
    `两个 Ability 的 ${list} 不同，而 ${quoted(nameOf(id))} 没有自行设置。`,
  );
  mending.notice('runtime-differs', message, { file: node.file, start: 0 });
}
