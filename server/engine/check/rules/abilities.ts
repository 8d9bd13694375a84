import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mainFileOf, parentFolderOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { nodeNamesOf } from '../../model/resources.ts';
import { missingFile, unlistableFolder } from './files.ts';
import { defineRule, EXAMPLE_ABILITY, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { saysWhichNodes, listedNodesOf } from '../../model/abilities.ts';
import { ABILITY } from '../../model/fields.ts';
import { checkEntryNode } from './dependencies.ts';

export const abilityEmpty = defineRule({
  code: 'ability-empty',
  level: 'error',
  origin: 'manual',
  summary: () => t('An Ability has no Node yet.', 'Ability 还没有 Node。'),
  why: () =>
    t(
      'It may exist while you build it, but it cannot run, so it does not pass.',
      'Ability 可以先存在，但加入 Node 之前无法运行，因此不能通过校验。',
    ),
  failing: () => t('A new Ability `booking`.', '新建的 Ability `booking`。'),
  fixed: () => t('The Ability with a new Node, `booking/pay`.', '添加了 Node `booking/pay` 之后的 Ability。'),
});

export const nodeUnlisted = defineRule({
  code: 'node-unlisted',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t('A folder in `nodes/` is not listed in `ability.yaml`.', '`nodes/` 中的目录没有列在 `ability.yaml` 中。'),
  why: () => t('The Ability never runs a Node that it does not list.', 'Ability 不会运行未列出的 Node。'),
  ...mend(
    EXAMPLE_ABILITY,
    (nodes) => `name: General\ndescription: Answers questions.\nnodes: [${nodes}]\n`,
    'plan',
    'plan, respond',
  ),
});

export function checkNodeList(project: Project, ability: Resource): Diagnostic[] | undefined {
  const folder = parentFolderOf('node', ability.id);
  const file = mainFileOf(ability);
  const unlistable = unlistableFolder(project, folder, file);
  if (unlistable) return [unlistable];
  if (project.store.entry(folder)?.kind !== 'folder') return [missingFile(project, ability, folder)];

  const view = viewOf(project, 'ability', ability.id);
  if (!saysWhichNodes(view)) return undefined;
  const listed = listedNodesOf(view);
  const names = nodeNamesOf(project, ability.id);
  if (names.length === 0 && listed.length === 0) {
    const message = t(
      `Ability "${ability.id}" has no Node yet. Add one with ${commandFor('newNode', ability.id)}.`,
      `Ability "${ability.id}" 还没有 Node，请用 ${commandFor('newNode', ability.id)} 添加。`,
    );
    return [{ ...view.keyLocation(ABILITY.nodes), code: 'ability-empty', message }];
  }
  if (view.spelling.lacks(ABILITY.nodes)) return checkEntryNode(project, ability);
  const isListed = new Set(listed);
  const list = quoted(view.spelling.nameOf(ABILITY.nodes));
  const unlisted = names
    .filter((name) => !isListed.has(name))
    .map(
      (name): Diagnostic => ({
        ...view.keyLocation(ABILITY.nodes),
        code: 'node-unlisted',
        message: t(
          `The Node ${quoted(name)} is not listed. Add it to ${list}.`,
          `Node ${quoted(name)} 没有列出，请把它加入 ${list}。`,
        ),
        id: name,
      }),
    );
  return [...unlisted, ...checkEntryNode(project, ability)];
}
