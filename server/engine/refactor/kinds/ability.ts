import { t } from '../../base/language.ts';
import { requireFreeId } from '../../model/require.ts';
import { idsOf, nodeNamesOf } from '../../model/resources.ts';
import {
  itemOf,
  KEEP_FILE,
  type ManagedKind,
  type ResourceItem,
  scaffold,
  titleOf,
  newDocument,
  LEFT_OPEN,
} from './kind.ts';
import { viewOf } from '../../model/views.ts';
import { ABILITY } from '../../model/fields.ts';
import { Project } from '../../model/project.ts';
import { quoted } from '../../base/text.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

export interface AbilityItem extends ResourceItem<'ability'> {
  readonly name: string | null;
  readonly description: string | null;
  readonly nodes: number;
}

export const ability: ManagedKind<AbilityItem> = {
  list: (project) =>
    idsOf(project, 'ability').map((id) => {
      const view = viewOf(project, 'ability', id);
      const nodes = nodeNamesOf(project, id).length;
      return {
        ...itemOf('ability', id),
        name: view.text(ABILITY.name) ?? null,
        description: view.text(ABILITY.description) ?? null,
        nodes,
      };
    }),

  create: (project, id) => ({
    ...scaffold(requireFreeId(project, 'ability', id), filesOf(project, titleOf(id))),
    mayAdd: ['ability-empty'],
  }),

  delete: ({ project }, id) => ({ details: { nodes: nodeNamesOf(project, id).length } }),
};

function mainText(project: Project, name: string): string {
  const description = scaffoldText('abilityDescription');
  const spelling = project.spellingOf('ability');
  const entry = quoted(spelling.nameOf(ABILITY.entry));
  return newDocument(
    project,
    'ability',
    { name, description, nodes: LEFT_OPEN, skills: [], tools: [], knowledge: [] },
    [
      [
        ABILITY.description,
        [t('The Manager Agent reads this to choose an Ability.', 'Manager Agent 根据这段描述选择 Ability。')],
      ],
      [
        ABILITY.nodes,
        [
          '',
          spelling.lacks(ABILITY.entry)
            ? t('The first runs first.', '从第一个开始运行。')
            : t(
                `The first runs first, unless ${entry} names another.`,
                `除非用 ${entry} 指定入口，否则从第一个开始运行。`,
              ),
        ],
      ],
      [
        ABILITY.skills,
        ['', t('What every Node of this Ability may use.', '这个 Ability 的所有 Node 都可以使用的资源。')],
      ],
    ],
  );
}

function filesOf(project: Project, title: string): Record<string, string> {
  return {
    'ability.yaml': mainText(project, title),
    'ability.md': `# ${title}

${scaffoldText('abilityGuide')}

## ${t('Nodes', '节点')}
`,
    [`nodes/${KEEP_FILE}`]: '',
  };
}
