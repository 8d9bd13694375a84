import { isWithin, parentOf } from '../../base/paths.ts';
import { changeOf, type FileEdit, type Move } from '../../base/change.ts';
import { relocator } from '../../base/relocation.ts';
import { isMarkdown, relinkEdits } from '../../refactor/manage/relink.ts';
import { walk } from '../../db/walk.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';

/** The edits that keep the links in all of a Skill's or Tool's Markdown true when files move inside its folder. */
export function editsForMovedFiles(project: Project, moves: readonly Move[]): FileEdit[] {
  const inner = moves.flatMap((move) => {
    const owner = resourceAt(move.from);
    if (owner?.kind !== 'skill' && owner?.kind !== 'tool') return [];
    const folder = folderOf(owner);
    return [move.from, move.to].every((path) => isWithin(folder, parentOf(path))) ? [{ folder, move }] : [];
  });
  const relocate = relocator(changeOf({ moves: inner.map(({ move }) => move) }));
  return [...new Set(inner.map(({ folder }) => folder))]
    .flatMap((folder) => walk(project.store, folder))
    .filter(({ kind, path }) => kind === 'file' && isMarkdown(path))
    .map(({ path }) => ({
      path,
      before: project.store.text(path) ?? '',
      edits: relinkEdits(project, path, (other) => relocate(other) ?? other),
    }))
    .filter(({ edits }) => edits.length > 0);
}
