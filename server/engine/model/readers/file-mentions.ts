import { posix } from 'node:path';
import { isWithin, parentOf } from '../../base/paths.ts';
import { relativePathOf } from '../../syntax/markdown/link-path.ts';
import type { MarkdownOutline } from '../../syntax/markdown/outline.ts';
import type { Source } from '../facts.ts';
import type { Reference, Site } from '../reference.ts';
import { coveredBy } from './markdown.ts';

export const SKILL_FOLDERS = ['scripts', 'templates', 'references', 'assets'] as const;

type Text = Pick<Source, 'path' | 'text'>;

const EXTENSION = /\.[a-z0-9]+$/i;
const PLACEHOLDER = /[*?<>{}[\]$|…]|\.\.\./;
const MENTION = new RegExp(`^(?:\\./)?(?:${SKILL_FOLDERS.join('|')})/[^\\s#:;,()'"=]+(?=$|#)`);
// A path in running text ends at a space, a quote or Chinese punctuation.
const SKILL_DIR_PATH = /\$\{SKILL_DIR\}\/([^\s`'"(),;:#\u3000-\u303f\uff00-\uffef“”‘’]+)/g;

function fileReference(source: Text, path: string, site: Site): Reference {
  const id = posix.join(parentOf(source.path), path).replace(/\/$/, '');
  return {
    file: source.path,
    start: site.start,
    end: site.end,
    name: path,
    target: { kind: 'file', id },
    qualifier: undefined,
    site,
  };
}

/** Relative links that name a file, or that leave the folder whatever they name. */
export function findLinkedFiles(source: Text, { links }: MarkdownOutline): Reference[] {
  return links.flatMap((link) => {
    const path = relativePathOf(link.url);
    if (!path || /[{}]/.test(path)) return [];
    const { start } = link.destination;
    const length = source.text.slice(start, link.destination.end).search(/[#?]|$/);
    const reference = fileReference(source, path, { form: 'link', start, end: start + length, written: path, link });
    return EXTENSION.test(path) || !isWithin(parentOf(source.path), reference.target.id) ? [reference] : [];
  });
}

/** The files that a `SKILL.md` names, in its three ways. */
export function findSkillFiles(source: Source, outline: MarkdownOutline, from: number): Reference[] {
  return [...findLinkedFiles(source, outline), ...findSkillPaths(source, outline, from)];
}

/** Those that are no links: in a code span, or after `${SKILL_DIR}`. */
export function findSkillPaths(source: Text, outline: MarkdownOutline, from: number): Reference[] {
  return [...findMentions(source, outline), ...findSkillDirPaths(source, outline, from)];
}

function findMentions(source: Text, { codeSpans, links }: MarkdownOutline): Reference[] {
  const isLabel = coveredBy(links);
  return codeSpans.flatMap((code) => {
    const path = MENTION.exec(code.text)?.[0];
    if (!path || isLabel(code.start) || PLACEHOLDER.test(path) || path.includes('/../') || /\s/.test(code.text))
      return [];
    const { start } = code.content;
    return [
      fileReference(source, path, {
        form: 'code',
        start,
        end: start + path.length,
        written: path,
        code,
        optional: false,
      }),
    ];
  });
}

function findSkillDirPaths(source: Text, { verbatim }: MarkdownOutline, from: number): Reference[] {
  const isQuoted = coveredBy(verbatim);
  return [...source.text.matchAll(SKILL_DIR_PATH)].flatMap((found) => {
    const run = found[1] ?? '';
    const path = withoutTrailingProse(run, source.text.slice(Math.max(0, found.index - 2), found.index));
    if (found.index < from || isQuoted(found.index) || path === '' || PLACEHOLDER.test(path) || run.includes('...'))
      return [];
    const start = found.index + found[0].length - run.length;
    return [fileReference(source, path, { form: 'skill-dir', start, end: start + path.length, written: path })];
  });
}

/** Drops what belongs to the sentence: a full stop, closing markup, or Chinese that follows without a space. */
function withoutTrailingProse(run: string, before: string): string {
  const closing = before.includes('*') ? '*' : before.endsWith('[') ? ']' : before.endsWith('<') ? '>' : '';
  const end = /\.[a-z0-9]{1,8}(?=\p{Script=Han}[^/]*$)/iu.exec(run.slice(0, 1024));
  const path = end ? run.slice(0, end.index + end[0].length) : run;
  let length = path.length;
  while (length > 0 && `.!?${closing}`.includes(path.charAt(length - 1))) length--;
  return path.slice(0, length);
}
