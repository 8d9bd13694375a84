import { t } from '../../base/language.ts';
import { type Location, quoted } from '../../base/text.ts';
import { type HeldTool, toolsNamedBy, toolsOfNode } from '../../model/access.ts';
import { type Control, decidingKeyOf, isStricter } from '../../model/controls.ts';
import { doubtMarkOf } from '../../model/unread.ts';
import { abilityOf, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { toolSymbol } from '../../model/reference.ts';
import { declarationOf, existenceOf } from '../../model/symbols.ts';
import { permissionsOfTool } from '../../model/tool-permissions.ts';
import { viewOf } from '../../model/views.ts';
import { type Comparison } from './comparison.ts';
import { formerNameOf } from './policy.ts';

interface Cause {
  readonly text: string;
  readonly location: Location;
}

/** A tool that the Policy denies is out of reach. Without a Policy to read, it may be in reach. */
const controlOf = (tool: HeldTool | undefined): Control => (tool ? (tool.decision?.control ?? 'ask') : 'deny');

/** Compares the tools of one Node. Returns the Nodes and Abilities whose lists of tools it has told of. */
export function compareAccess(comparison: Comparison, node: string, former: string | undefined): string[] {
  const { before, after, renames } = comparison;
  const held = former === undefined ? [] : toolsOfNode(before, former);
  const earlier = new Map(held.map((tool) => [renames.idOf(toolSymbol(tool.id)), tool]));
  const later = new Map(toolsOfNode(after, node).map((tool) => [tool.id, tool]));
  const told: string[] = [];
  for (const id of new Set([...later.keys(), ...earlier.keys()])) {
    const [was, is] = [earlier.get(id), later.get(id)];
    const [from, to] = [controlOf(was), controlOf(is)];
    if (from === to || (was && is && !(was.decision && is.decision)) || isHidden(comparison, id)) continue;
    if (is && isStricter(from, to)) {
      noteGain(comparison, node, is, was, was ? byPolicy(after, is) : byGrant(comparison, node, former, is));
      if (!was) told.push(is.owner.id);
    } else if (was) {
      noteLoss(comparison, node, id, was, is);
      if (!is) told.push(was.owner.kind === 'node' ? node : abilityOf(node));
    }
  }
  return told;
}

/** A server's file is broken on one side, which is told of already. */
function isHidden(comparison: Comparison, tool: string): boolean {
  const sides = [
    [comparison.before, formerNameOf(comparison, tool)],
    [comparison.after, tool],
  ] as const;
  return tool.endsWith('/*') || sides.some(([side, name]) => existenceOf(side, toolSymbol(name)) === 'unknown');
}

function noteGain(comparison: Comparison, node: string, is: HeldTool, was: HeldTool | undefined, cause: Cause): void {
  const { permissions, basis } = permissionsOfTool(comparison.after, is.id);
  const control = is.decision?.control;
  const inferred = basis === 'inferred' ? t(', inferred', '，推断') : '';
  const list = basis === 'unknown' ? t('permissions unknown', '权限未知') : permissions.join(', ');
  const can = list === '' ? '' : t(` (${list}${inferred})`, `（${list}${inferred}）`);
  const [tool, at] = [
    quoted(is.id),
    (control ?? t('an unknown control', '未知')) + doubtMarkOf(comparison.after, is.id),
  ];
  const gain = was
    ? t(`${tool}${can} goes from ${controlOf(was)} to ${at}`, `${tool}${can}从 ${controlOf(was)} 放宽为 ${at}`)
    : t(`Gains ${tool}${can} at ${at}`, `获得 ${tool}${can}，控制方式为 ${at}`);
  comparison.add({
    code: 'access-gained',
    kind: 'node',
    id: node,
    ...comparison.placeOf(cause.location),
    message: t(`${gain}: ${cause.text}.`, `${gain}：${cause.text}。`),
    tool: is.id,
    control: control ?? null,
    permissions,
    ...(basis === 'inferred' && { inferred: true }),
    cause: cause.text,
    feltBy: [],
  });
}

function noteLoss(comparison: Comparison, node: string, id: string, was: HeldTool, is: HeldTool | undefined): void {
  const [tool, from, to] = [quoted(id), controlOf(was), controlOf(is) + doubtMarkOf(comparison.after, id)];
  const cause = is && byPolicy(comparison.after, is);
  comparison.add({
    code: 'access-lost',
    kind: 'node',
    id: node,
    ...(cause ? comparison.placeOf(cause.location) : comparison.placeOfResource({ kind: 'node', id: node })),
    message: cause
      ? t(`${tool} goes from ${from} to ${to}: ${cause.text}.`, `${tool} 从 ${from} 收紧为 ${to}：${cause.text}。`)
      : t(`Loses ${tool}.`, `失去 ${tool}。`),
    tool: id,
    feltBy: [],
  });
}

function byPolicy(project: Project, { decision, reference }: HeldTool): Cause {
  const field = decision?.field;
  if (!field)
    return { text: t('the Policy no longer says anything of it', 'Policy 不再对它作出规定'), location: reference };
  const key = quoted(decidingKeyOf(project, field));
  const location = viewOf(project, 'policy').valueLocation(field);
  return { text: t(`the Policy's ${key} now decides so`, `现由 Policy 的 ${key} 决定`), location };
}

function byGrant(comparison: Comparison, node: string, former: string | undefined, tool: HeldTool): Cause {
  const { before, after, renames } = comparison;
  const { owner, reference, id } = tool;
  const [name, ability] = [quoted(reference.site.written), quoted(owner.id)];
  const grant =
    owner.kind === 'node'
      ? t(`its own grant ${name}`, `它自身的授权 ${name}`)
      : t(`the grant ${name} of the Ability ${ability}`, `所属 Ability ${ability} 的授权 ${name}`);
  const because = (text: string, location: Location = reference): Cause => ({ text, location });
  if (former === undefined) return because(t(`the Node is new, with ${grant}`, `该 Node 是新增的，带有${grant}`));
  if (owner.kind === 'ability' && renames.isMove(former, node))
    return because(t(`the Node moved under ${grant}`, `该 Node 移动后得到了${grant}`));
  const written = formerNameOf(comparison, reference.target.id);
  const file = mainFileOf({ kind: owner.kind, id: owner.kind === 'node' ? former : abilityOf(former) });
  const wasWritten = before
    .facts(file)
    .references.some(({ target }) => target.id === written && target.kind === reference.target.kind);
  if (!wasWritten || toolsNamedBy(before, formerNameOf(comparison, id)).length > 0)
    return because(t(`${grant} is new`, `新增了${grant}`));
  const location = declarationOf(after, toolSymbol(id));
  return toolSymbol(id).kind === 'tool'
    ? because(t(`the Tool is new, and ${grant} names it`, `该 Tool 是新增的，而${grant} 已引用它`), location)
    : because(t(`the tool is now enabled, and ${grant} covers it`, `该工具现已启用，而${grant} 涵盖了它`), location);
}
