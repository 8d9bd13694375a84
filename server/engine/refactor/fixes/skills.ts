import { t } from '../../base/language.ts';
import { lineEndOf } from '../../base/text.ts';
import { resourceAt } from '../../model/layout.ts';
import { findFrontmatter } from '../../syntax/markdown/frontmatter.ts';
import type { Proposer } from './fix.ts';
import { placeholderDescription } from './schemas.ts';
import { newDocument } from '../kinds/kind.ts';

export const addFrontmatter: Proposer = (project, { file }) => {
  const text = project.store.text(file) ?? '';
  if (findFrontmatter(text).status !== 'absent') return [];
  const keys = newDocument(project, 'skill', { name: resourceAt(file)?.id, description: placeholderDescription() });
  const frontmatter = `---\n${keys}---\n\n`.replaceAll('\n', lineEndOf(text));
  return [
    {
      id: 'add-frontmatter',
      title: t('Add the frontmatter', '添加 frontmatter'),
      preferred: true,
      plan: (mending) => mending.editText(file, { start: 0, end: 0, text: frontmatter }),
    },
  ];
};
