import { posix } from 'node:path';
import type { Fault } from '../diagnostic.ts';
import { isWellWithinLimits } from '../../syntax/markdown/blocks.ts';
import { relativePathOf } from '../../syntax/markdown/link-path.ts';
import { isNodesHeading } from '../../syntax/markdown/nodes-heading.ts';
import type { CodeSpan, MarkdownLink, MarkdownOutline } from '../../syntax/markdown/outline.ts';
import type { Facts, Source } from '../facts.ts';
import { isValidId } from '../ids.ts';
import type { Reference, SymbolId } from '../reference.ts';
import { markdownReader } from './markdown.ts';

/** Matches at each line where a code span of one word could open a list item, and at some more. */
const OPENING_WORD = /^(?=[ \t\d#*+.)_~-]*`+\s*(\w+)\s*`)/gm;

const [readText, readMentions] = [markdownReader(), markdownReader(findNodeMentions)];

/** Without links, an `ability.md` is at fault only where it lists a missing Node. That seldom takes a parser to rule out. */
export function readGuide(source: Source): Facts {
  if (source.text.includes('[') || !isWellWithinLimits(source.text)) return readMentions(source);
  const plain = readText(source);
  return plain.parsed ? new UnparsedGuide(source, plain.faults) : plain;
}

class UnparsedGuide implements Facts {
  readonly parsed = true;
  readonly faults: readonly Fault[];
  readonly #source: Source;
  #references: readonly Reference[] | undefined;

  constructor(source: Source, faults: readonly Fault[]) {
    this.#source = source;
    this.faults = faults;
  }

  get mayRequire(): SymbolId[] {
    const { text, resource } = this.#source;
    return Array.from(text.matchAll(OPENING_WORD), (found) => ({ kind: 'node', id: `${resource.id}/${found[1]}` }));
  }

  get references(): readonly Reference[] {
    return (this.#references ??= readMentions(this.#source).references);
  }
}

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
