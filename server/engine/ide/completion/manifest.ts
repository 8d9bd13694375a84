import { isIgnoredName, joinPath, parentOf } from '../../base/paths.ts';
import { compareText, lineAround } from '../../base/text.ts';
import { findPath } from '../../db/walk.ts';
import type { Project } from '../../model/project.ts';
import { type Completions, NO_COMPLETIONS, offer } from './item.ts';

/** The repository around an agent may be of any size. Typing a folder reaches what lies deeper. */
const MOST_PATHS = 500;

/** The paths from the root, in the `"file"` of a task manifest's line. */
export function completeManifest({ store }: Project, text: string, offset: number): Completions {
  const line = lineAround(text, offset);
  const typed = /"(?:file|path)"\s*:\s*"(?:\.\/)?([^"\\]*)$/.exec(text.slice(line.start, offset))?.[1];
  const top = typed === undefined ? undefined : typed.includes('/') ? findPath(store, parentOf(typed)) : '';
  if (typed === undefined || top === undefined) return NO_COMPLETIONS;
  const rest = /^[^"\\]*(?="\s*(?:[,}]|$))/.exec(text.slice(offset, line.end))?.[0] ?? '';
  const span = { start: offset - typed.length, end: offset + rest.length };
  const [folders, paths] = [[top], [] as string[]];
  for (const folder of folders) {
    if (paths.length > MOST_PATHS) break;
    for (const [name, { kind, link }] of [...store.list(folder).entries].sort(([a], [b]) => compareText(a, b))) {
      const path = joinPath(folder, name);
      if (isIgnoredName(name) && path !== '.trellis' && !(typed.length > folder.length + 1 && path.startsWith(typed)))
        continue;
      paths.push(kind === 'folder' ? `${path}/` : path);
      if (kind === 'folder' && link === undefined) folders.push(path);
    }
  }
  const { items } = offer(paths, typed, (label) => ({
    label,
    kind: 'file',
    span,
    text: JSON.stringify(label).slice(1, -1),
  }));
  return { items, incomplete: true };
}
