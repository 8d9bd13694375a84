import { posix } from 'node:path';
import { parentOf } from '../../base/paths.ts';
import type { Span, TextEdit } from '../../base/text.ts';
import { findPath } from '../../db/walk.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { findSkillPaths } from '../../model/readers/file-mentions.ts';
import { findFrontmatter } from '../../syntax/markdown/frontmatter.ts';
import { relativePathOf } from '../../syntax/markdown/link-path.ts';
import type { MarkdownLink } from '../../syntax/markdown/outline.ts';
import { scanMarkdown } from '../../syntax/markdown/scan.ts';

export type Relocate = (path: string) => string;

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

const HTML_LINK = /<(?:a|img|source|video)\s[^<>]{0,500}?\b(?:href|src)\s*=\s*["']([^"'<>\r\n]*)/gi;

/** How `written`, a path from the folder `from`, is written from the folder `to`. Undefined if it can stay. */
export function rebased(
  project: Project,
  written: string,
  [from, to]: readonly [string, string],
  relocate: Relocate,
): string | undefined {
  const target = posix.join(from, written).replace(/\/$/, '');
  const moved = relocate(target);
  if (posix.join(to, written).replace(/\/$/, '') === moved) return undefined;
  if (moved === target && !target.startsWith('..') && findPath(project.store, target) === undefined) return undefined;
  // Room above the root, for a path that leaves it.
  const top = '/_'.repeat(target.split('/').length);
  const path = posix.relative(`${top}/${to}`, `${top}/${moved}`) || '.';
  return (written.startsWith('./') && !path.startsWith('.') ? './' : '') + path + (written.endsWith('/') ? '/' : '');
}

/** The edits that keep the paths in a Markdown file true when it, or what they name, moves. */
export function relinkEdits(project: Project, file: string, relocate: Relocate): TextEdit[] {
  const text = project.store.text(file) ?? '';
  const frontmatter = findFrontmatter(text);
  const from = frontmatter.status === 'closed' ? frontmatter.bodyStart : 0;
  const outline = scanMarkdown(text, from);
  const edits = outline.links.flatMap((link) => {
    const written = relativePathOf(link.url);
    if (!written || /[{}]/.test(written)) return [];
    const path = rebased(project, written, [parentOf(file), parentOf(relocate(file))], relocate);
    return path === undefined ? [] : linkEdits(text, link, written, path);
  });
  const inCode = (at: number): boolean =>
    [...outline.verbatim, ...outline.codeSpans].some(({ start, end }) => start <= at && at < end);
  for (const { 0: tag, 1: url = '', index } of text.matchAll(HTML_LINK)) {
    const written = index < from || /[{}]/.test(url) ? undefined : relativePathOf(url);
    const path = written && rebased(project, written, [parentOf(file), parentOf(relocate(file))], relocate);
    const start = index + tag.length - url.length;
    if (path && !inCode(index))
      edits.push({ start, end: start + url.search(/[#?]|$/), text: path.replace(/[\s%#?"']/g, encoded) });
  }
  const resource = resourceAt(file);
  if (resource?.kind === 'skill') {
    // These start at the Skill's folder, wherever in it they stand.
    const folder = folderOf(resource);
    for (const { start, end, name } of findSkillPaths({ path: file, text }, outline, from)) {
      const path = rebased(project, name, [folder, relocate(folder)], relocate);
      if (path !== undefined) edits.push({ start, end, text: path });
    }
  }
  // A label such as `${SKILL_DIR}/a.py` is a path of its own.
  return [...new Map(edits.map((edit) => [edit.start, edit])).values()].sort((a, b) => a.start - b.start);
}

function linkEdits(
  text: string,
  { destination, label, form }: MarkdownLink,
  written: string,
  path: string,
): TextEdit[] {
  const slice = ({ start, end }: Span): string => text.slice(start, end);
  const { start } = destination;
  const edit = {
    start,
    end: start + slice(destination).search(/[#?]|$/),
    text: path.replace(/[\s%#?()<>:\\]/g, encoded),
  };
  // A label that shows the path goes on showing it.
  const [plain, newPlain] = [written.replace(/^\.\//, ''), path.replace(/^\.\//, '')];
  if (form === 'definition' || slice(label).replace(/^`?(?:\.\/)?|`$/g, '') !== plain) return [edit];
  const labelStart = label.start + slice(label).lastIndexOf(plain);
  return [{ start: labelStart, end: labelStart + plain.length, text: newPlain }, edit];
}

function encoded(character: string): string {
  return character === '(' ? '%28' : character === ')' ? '%29' : encodeURIComponent(character);
}
