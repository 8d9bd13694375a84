import { isWithin, joinPath } from '../../base/paths.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import { isIgnoredName } from '../../base/paths.ts';
import type { Project } from '../../model/project.ts';
import { redactFile } from '../../secrets/redact.ts';

/**
 * Why a file's text is not given:
 * - `budget`: it did not fit
 * - `binary`: it is not UTF-8 text
 * - `link`: it leads out of the project, or to a hidden file
 * - `secrets`: it may hold secrets and does not parse, so they cannot be found
 */
export const LEFT_OUT_CAUSES = ['budget', 'binary', 'link', 'secrets', 'unreadable'] as const;
export type LeftOut = (typeof LEFT_OUT_CAUSES)[number];

export type Inlined = { readonly text: string } | { readonly leftOut: LeftOut };

/** A file's text with its secrets masked, unless it is longer than `room` or may not be shown. */
export function inlined(project: Project, file: string, room: number): Inlined {
  const real = realPlaceOf(project, file);
  if (real === undefined) return { leftOut: 'link' };
  const content = project.store.fileOnce(file);
  if (content.status === 'undecodable') return { leftOut: 'binary' };
  if (content.status !== 'text') return { leftOut: content.status === 'too-large' ? 'budget' : 'unreadable' };
  if (content.text.includes('\0')) return { leftOut: 'binary' };
  if (content.text.length > room) return { leftOut: 'budget' };
  // A link to the Config must be masked as the Config is.
  let text = real === file ? content.text : redactFile(real, content.text);
  text &&= redactFile(file, text);
  if (text === undefined) return { leftOut: 'secrets' };
  return text.length > room ? { leftOut: 'budget' } : { text };
}

/** Where a file really is. A resource's folder may be a link to anywhere, but nothing in it may lead further. */
function realPlaceOf({ store }: Project, file: string): string | undefined {
  const real = store.realPath(file);
  const resource = resourceAt(file);
  for (const folder of resource ? ['', folderOf(resource)] : ['']) {
    const top = store.realPath(folder);
    if (!isWithin(top, real)) continue;
    const inner = real.slice(joinPath(top, '').length);
    if (!inner.split('/').some(isIgnoredName)) return joinPath(folder, inner);
  }
  return undefined;
}
