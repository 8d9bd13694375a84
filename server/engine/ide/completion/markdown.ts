import { joinPath } from '../../base/paths.ts';
import { walk } from '../../db/walk.ts';
import { folderOf, type Resource } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { SKILL_FOLDERS } from '../../model/readers/file-mentions.ts';
import { nodeNamesOf } from '../../model/resources.ts';
import { symbolItem } from './describe.ts';
import { type Completions, NO_COMPLETIONS, offer } from './item.ts';
import type { MarkdownContext } from './markdown-context.ts';

const NODES = 'nodes/';
const LISTED_NODE = /^(?:[-*+]|\d+[.)])[ \t]+(?:`(\w+)`|\[[^\]\r\n]*\]\((?:\.\/)?nodes\/(\w+))/gm;

/** From the folder. Its own files come last: they are the ones least often meant. */
const filesUnder = memoized((project, folder) =>
  walk(project.store, folder)
    .filter(({ kind }) => kind === 'file')
    .map(({ path }) => path.slice(folder.length + 1))
    .sort((a, b) => Number(b.includes('/')) - Number(a.includes('/'))),
);

function destinationOf(path: string, form: MarkdownContext['form']): string {
  const special = form === 'angled' ? /[%#?<>\\]/g : /[%#?<>\\() ]/g;
  return path.replace(special, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The files under `folder`, but not `except`. */
export function completeFiles(project: Project, folder: string, context: MarkdownContext, except = ''): Completions {
  const { form, span, typed, closer } = context;
  const isLink = form === 'link' || form === 'angled';
  const inSkillFolder = (path: string): boolean => SKILL_FOLDERS.some((name) => path.startsWith(`${name}/`));
  // Most code spans are no paths, so one must start like a path before files are offered.
  const looksLikePath = inSkillFolder(typed) || SKILL_FOLDERS.some((name) => name.startsWith(typed));
  if (form === 'item' || (form === 'code' && !looksLikePath) || /^(?:\/|\.\.)/.test(typed)) return NO_COMPLETIONS;
  const names = filesUnder(project, folder).filter(
    (path) =>
      joinPath(folder, path) !== except && (isLink || !/[\s`]/.test(path)) && (form !== 'code' || inSkillFolder(path)),
  );
  return offer(names, typed, (label) => {
    const text = isLink ? destinationOf(label, form) : label;
    return {
      label,
      kind: 'file',
      span,
      text: text + closer,
      ...(text !== label && typed.includes('%') && { filterText: text }),
    };
  });
}

/** The Nodes that other list items open with. */
function listedNodes(text: string, offset: number): Set<string | undefined> {
  const listed = new Set<string | undefined>();
  for (const { 0: item, 1: code, 2: link, index } of text.matchAll(LISTED_NODE))
    if (offset < index || offset > index + item.length) listed.add(code ?? link);
  return listed;
}

/** In an `ability.md`. */
export function completeNodes(
  project: Project,
  ability: Resource,
  text: string,
  context: MarkdownContext,
): Completions {
  const { form, typed, closer, listsNode } = context;
  if (form === 'skill-dir' || (form === 'item' && !listsNode)) return NO_COMPLETIONS;
  const isLink = form === 'link' || form === 'angled';
  const after = (prefix: string): MarkdownContext => ({
    ...context,
    span: { ...context.span, start: context.span.start + prefix.length },
    typed: typed.slice(prefix.length),
  });
  const inNode = isLink ? /^nodes\/[^/]+\//.exec(typed)?.[0] : undefined;
  if (inNode) return completeFiles(project, joinPath(folderOf(ability), inNode.slice(0, -1)), after(inNode));

  const hasFolder = isLink && typed.startsWith(NODES);
  if (isLink ? !hasFolder && !NODES.startsWith(typed) : !/^\w*$/.test(typed)) return NO_COMPLETIONS;
  const { span, typed: word } = after(hasFolder ? NODES : '');
  const listed = listsNode ? listedNodes(text, span.start) : undefined;
  const names = nodeNamesOf(project, ability.id).filter((name) => !listed?.has(name));
  // In `nodes/pl|an/prompt.md` only the Node's name changes.
  const slash = hasFolder ? text.slice(span.start, span.end).indexOf('/') : -1;
  return offer(names, isLink && !hasFolder ? '' : word, (label) => {
    const folder = `${hasFolder ? '' : NODES}${destinationOf(label, form)}`;
    const written = isLink ? (slash < 0 ? `${folder}/` : folder) : form === 'item' ? `\`${label}\`` : label + closer;
    return symbolItem(
      project,
      { kind: 'node', id: `${ability.id}/${label}` },
      {
        label,
        span: slash < 0 ? span : { ...span, end: span.start + slash },
        text: written,
        ...(isLink && !hasFolder && { filterText: written }),
      },
    );
  });
}
