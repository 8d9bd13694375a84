import { t } from '../../base/language.ts';
import { isAbsolutePath, isWithin } from '../../base/paths.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { spellAsOnDisk } from '../../db/walk.ts';
import { parentFolderOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';

/** A path as it was typed, with either separator, in the engine's form. */
export function relativeSource(project: Project, path: string): string {
  if (path.trim() === '') {
    throw new UsageError('usage', t('Give the path of a file or folder to add.', '请给出要添加的文件或目录的路径。'));
  }
  const segments = path.split(/[\\/]/).filter((segment) => segment !== '' && segment !== '.');
  if (segments.includes('..')) {
    throw new Refusal(
      'path-escape',
      t(
        `A relative source may not contain "..": ${path}. For files outside the project, give an absolute path.`,
        `相对路径不能包含 ".."：${path}。项目外的文件请使用绝对路径。`,
      ),
    );
  }
  return spellAsOnDisk(project.store, segments.join('/'));
}

/** Refuses a source whose real place would break a promise: a copy comes from the project, and the rest is never written. */
export function requireApartFromProject(project: Project, source: string): void {
  const { store } = project;
  const real = store.realPath(source);
  const home = parentFolderOf('knowledge');
  const shown = source === '' ? '.' : source;
  if (!isAbsolutePath(source) && !isWithin(store.disk.realRoot, real)) {
    throw new Refusal(
      'path-escape',
      t(
        `The source ${shown} leads out of the project by a link. To read it in place, give its absolute path: ${real}`,
        `源 ${shown} 通过链接指向项目之外。如需原地引用，请使用它的绝对路径：${real}`,
      ),
    );
  }
  if (isWithin(real, store.realPath(home))) {
    throw new Refusal(
      'source-overlaps',
      t(
        `The source ${shown} holds the project's own ${home}/ folder. Name the folder that has the documents.`,
        `源 ${shown} 包含了项目自己的 ${home}/ 目录。请指定存放文档的目录。`,
      ),
    );
  }
  if (isAbsolutePath(source) && isWithin(store.realPath(home), real)) {
    throw new Refusal(
      'source-overlaps',
      t(
        `The source ${shown} is inside ${home}/, where deleting another Knowledge could remove it. Give a relative path to copy it.`,
        `源 ${shown} 位于 ${home}/ 内，删除其他 Knowledge 时可能被一并删除。请改用相对路径来复制它。`,
      ),
    );
  }
}
