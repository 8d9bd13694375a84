import { posix } from 'node:path';
import { relativePathOf } from '../../syntax/markdown/link-path.ts';
import { isNodesHeading } from '../../syntax/markdown/nodes-heading.ts';
import type { CodeSpan, MarkdownLink, MarkdownOutline } from '../../syntax/markdown/outline.ts';
import type { Source } from '../facts.ts';
import { isValidId } from '../ids.ts';
import type { Reference } from '../reference.ts';

/** The Nodes that an `ability.md` names, by links and by code spans. */
export function findNodeMentions(source: Source, { links, codeSpans }: MarkdownOutline): Reference[] {
  const byLink = links.flatMap((link) => linkMention(source, link) ?? []);
  // In [`Review`](nodes/review/) the link names the Node, and its label is free.
  const linkedItems = new Set(byLink.map(({ site }) => (site.form === 'link' ? site.link.opens?.start : undefined)));
  return [...byLink, ...codeSpans.flatMap((code) => codeMention(source, code, linkedItems) ?? [])];
}

function linkMention({ path: file, text, resource }: Source, link: MarkdownLink): Reference | undefined {
  const path = relativePathOf(link.url);
  const [, name, slash] = /^nodes\/([^/]+)(\/)?/.exec(posix.normalize(path ?? '.')) ?? [];
  if (name === undefined || (!slash && name.includes('.'))) return undefined;
  const { destination } = link;
  const written = text.slice(destination.start, destination.end);
  const found = /nodes\/+((?:\\?[^/#?\\])+)/.exec(written);
  const end = found ? destination.start + found.index + found[0].length : destination.end;
  const start = found?.[1] ? end - found[1].length : destination.start;
  const target = { kind: 'node', id: `${resource.id}/${name}` } as const;
  return {
    file,
    start,
    end,
    name,
    target,
    qualifier: undefined,
    site: { form: 'link', start, end, written: name, link },
  };
}

function codeMention(
  { path: file, resource }: Source,
  code: CodeSpan,
  linkedItems: ReadonlySet<number | undefined>,
): Reference | undefined {
  const { text: name, content, opens } = code;
  if (!isValidId('node', name)) return undefined;
  const listsNode =
    opens?.kind === 'item' && opens.topLevel && !linkedItems.has(opens.start) && code.headings.some(isNodesHeading);
  const { start, end } = content;
  const target = { kind: 'node', id: `${resource.id}/${name}` } as const;
  return {
    file,
    start,
    end,
    name,
    target,
    qualifier: undefined,
    site: { form: 'code', start, end, written: name, code, optional: !listsNode },
  };
}
