import { isIgnoredName, joinPath, parentOf } from '../../base/paths.ts';
import { lineAround } from '../../base/text.ts';
import type { Project } from '../../model/project.ts';
import { searchFoldersOf } from '../../model/template-lookup.ts';
import { type Completions, offer } from './item.ts';

const OPEN_NAME = /\{%[-+]?\s*(?:include|import|from|extends)\s*["']([^"'%]*)$/;

/** The next step of a fragment's name. Nothing when the cursor is in no such name. */
export function completeFragments(
  project: Project,
  file: string,
  text: string,
  offset: number,
): Completions | undefined {
  const line = lineAround(text, offset);
  const written = OPEN_NAME.exec(text.slice(line.start, offset))?.[1];
  if (written === undefined) return undefined;
  const typed = written.slice(written.lastIndexOf('/') + 1);
  const span = { start: offset - typed.length, end: offset + text.slice(offset, line.end).search(/["'/\s%]|$/) };
  const names = searchFoldersOf(project, file).flatMap((searched) => {
    const folder = joinPath(searched === '.' ? '' : searched, parentOf(written)).replace(/\/$/, '');
    return [...project.store.list(folder).entries]
      .filter(([name]) => !isIgnoredName(name) && !project.fileTypeAt(joinPath(folder, name)))
      .map(([name, { kind }]) => (kind === 'folder' ? `${name}/` : name));
  });
  return offer([...new Set(names)], typed, (label) => ({ label, kind: 'file', span, text: label, documentation: [] }));
}
