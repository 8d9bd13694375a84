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
  failing: () =>
    t(
      'The project straight after `trismind-lsp ability new booking`.',
      '刚执行完 `trismind-lsp ability new booking` 的项目。',
    ),
  fixed: () =>
    t(
      'The project after `trismind-lsp node new booking/pay`.',
      '再执行 `trismind-lsp node new booking/pay` 之后的项目。',
    ),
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
    const command = `trismind-lsp node new ${ability.id}/NODE`;
    const message = t(
      `Ability "${ability.id}" has no Node yet. Add one with "${command}".`,
      `Ability "${ability.id}" 还没有 Node，请用 "${command}" 添加。`,
    );
    return [{ ...view.keyLocation(ABILITY.nodes), code: 'ability-empty', message }];
  }
  if (view.spelling.lacks(ABILITY.nodes)) return [];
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
