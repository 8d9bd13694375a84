import { t } from '../../base/language.ts';
import { joinPath } from '../../base/paths.ts';
import { usersByResource } from '../manage/referrers.ts';
import { requireFreeId } from '../../model/require.ts';
import { walk } from '../../db/walk.ts';
import { mainFileOf } from '../../model/layout.ts';
import { SKILL_FOLDERS } from '../../model/readers/file-mentions.ts';
import { idsOf } from '../../model/resources.ts';
import {
  itemOf,
  KEEP_FILE,
  type ManagedKind,
  type ResourceItem,
  renameOwnId,
  scaffold,
  titleOf,
  newDocument,
} from './kind.ts';
import { viewOf } from '../../model/views.ts';
import { SKILL } from '../../model/fields.ts';
import { Project } from '../../model/project.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

export interface SkillItem extends ResourceItem<'skill'>, Readonly<Record<(typeof SKILL_FOLDERS)[number], number>> {
  readonly description: string | null;
  readonly used_by: readonly string[];
}

export const skill: ManagedKind<SkillItem> = {
  list(project) {
    const usersOf = usersByResource(project, 'skill');
    return idsOf(project, 'skill').map((id) => {
      const item = itemOf('skill', id);
      const count = (folder: string): number =>
        walk(project.store, joinPath(item.path, folder)).filter(({ kind }) => kind === 'file').length;
      return {
        ...item,
        description: viewOf(project, 'skill', id).text(SKILL.description) ?? null,
        scripts: count('scripts'),
        templates: count('templates'),
        references: count('references'),
        assets: count('assets'),
        used_by: usersOf(id),
      };
    });
  },

  create: (project, id) =>
    scaffold(requireFreeId(project, 'skill', id), {
      'SKILL.md': skillText(project, id),
      ...Object.fromEntries(SKILL_FOLDERS.map((folder) => [`${folder}/${KEEP_FILE}`, ''])),
    }),

  rename: (mending, id, newName) => renameOwnId(mending, mainFileOf({ kind: 'skill', id }), SKILL.name, id, newName),
};

function skillText(project: Project, id: string): string {
  const description = scaffoldText('skillDescription');
  return `---
${newDocument(project, 'skill', { name: id, description })}---

# ${titleOf(id)}

${scaffoldText('skillBody')}

<!-- ${t(
    'Put its files in scripts/, templates/, references/ or assets/, and link to them from here.',
    '把用到的文件放入 scripts/、templates/、references/ 或 assets/，并在这里链接它们。',
  )} -->
`;
}
