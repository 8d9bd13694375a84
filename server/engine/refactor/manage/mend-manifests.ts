import { type Change, changeOf } from '../../base/change.ts';
import { t } from '../../base/language.ts';
import { ancestorsOf } from '../../base/paths.ts';
import { relocator } from '../../base/relocation.ts';
import { lineAround, quoted } from '../../base/text.ts';
import { findPath } from '../../db/walk.ts';
import { soleResource } from '../../model/layout.ts';
import type { Mending } from './mending.ts';

/** In the task manifests, a path follows what moves, and the line of one that is deleted goes. */
export function mendManifests(mending: Mending, paths: Partial<Pick<Change, 'moves' | 'deletions'>>): void {
  const { project } = mending;
  const { store } = project;
  const relocate = relocator(changeOf(paths));
  for (const file of project.presentFilesOf(soleResource('tasks')).filter((each) => relocate(each) === each)) {
    const text = store.text(file) ?? '';
    const isLinked = [...ancestorsOf(file), file].some((step) => store.entry(step)?.link !== undefined);
    for (const { target, site, name, start, end } of project.facts(file).references) {
      const path = findPath(store, target.id) ?? target.id;
      const moved = relocate(path);
      if (moved === path || site.form !== 'manifest') continue;
      if (isLinked) {
        const message = t(
          `This manifest lies behind a link, so change ${quoted(name)} by hand.`,
          `此清单位于链接之后，请手动修改 ${quoted(name)}。`,
        );
        mending.notice('mention-left', message, { file, start });
      } else if (moved === undefined) {
        const line = lineAround(text, start);
        const lineEnd = /^\r?\n?/.exec(text.slice(line.end, line.end + 2))?.[0] ?? '';
        mending.editText(file, { start: line.start, end: line.end + lineEnd.length, text: '' });
        const message = t(`This task no longer lists ${quoted(name)}.`, `此任务不再列出 ${quoted(name)}。`);
        mending.notice('manifest-line-removed', message, { file, start: line.start });
      } else {
        const slash = name.includes('\\') && !name.includes('/') ? '\\' : '/';
        const written =
          (/^\.[\\/]/.exec(name)?.[0] ?? '') + moved.replaceAll('/', slash) + (/[\\/]$/.exec(name)?.[0] ?? '');
        mending.editText(file, { start, end, text: JSON.stringify(written).slice(1, -1) });
      }
    }
  }
}
