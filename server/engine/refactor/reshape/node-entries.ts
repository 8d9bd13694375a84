/** What an Ability's two files say of a Node, for a Node that goes, or is copied, elsewhere. */
import { nameOf } from '../../base/paths.ts';
import { lineAround, lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import { liftEntry } from '../../edit/markdown/lift-entry.ts';
import type { Entry } from '../../edit/markdown/new-entry.ts';
import { entryAmong, type Mention } from '../../edit/markdown/node-entry.ts';
import { withUses } from '../../edit/markdown/remove-mentions.ts';
import { ABILITY } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { type Reference, standsIn } from '../../model/reference.ts';
import { isOptional } from '../../model/resolve.ts';
import { scanMarkdown } from '../../syntax/markdown/scan.ts';
import { abilityFilesOf } from '../kinds/node.ts';
import { markupOf, otherMentions, removeFromMarkdown } from '../manage/mend-guide.ts';
import type { Mending } from '../manage/mending.ts';
import { type Relocate, relinkEdits } from '../manage/relink.ts';
import { besideName } from './beside.ts';

/** A Node and its new address. */
export interface Relocation {
  readonly id: string;
  readonly newId: string;
}

interface GuideMentions {
  readonly references: readonly Reference[];
  readonly others: readonly Span[];
  /** What opens each Node's entry. */
  readonly openers: readonly (Mention | undefined)[];
}

function mentionsIn(project: Project, guide: string, nodes: readonly Relocation[]): GuideMentions {
  const text = project.store.text(guide) ?? '';
  const references = project.facts(guide).references.filter(({ target }) => nodes.some(({ id }) => id === target.id));
  const others = otherMentions(project, guide, references);
  const openers = nodes.map(({ id }) => {
    const own = references.filter(({ target }) => target.id === id);
    return entryAmong(text, withUses(markupOf(own)), others);
  });
  return { references, others, openers };
}

/** The entries in `ability.md` of some Nodes of one Ability, as they read in the new place. One that has none gets its name. */
export function liftEntries(project: Project, nodes: readonly Relocation[], relocate: Relocate): Entry[] {
  const [guide, newGuide] = [abilityFilesOf(nodes[0]?.id ?? '').guide, abilityFilesOf(nodes[0]?.newId ?? '').guide];
  const text = project.store.text(guide) ?? '';
  const { others, openers } = mentionsIn(project, guide, nodes);
  const { links } = scanMarkdown(text, 0);
  const relinked = relinkEdits(project, guide, (path) => (path === guide ? newGuide : relocate(path)));
  const isNested = ({ start }: Mention): boolean =>
    openers.some((outer) => outer?.opens && outer.end <= start && start < outer.opens.end);
  return nodes.map(({ id, newId }, index) => {
    const [opener, name] = [openers[index], nameOf(newId)];
    if (!opener || isNested(opener)) return { id: name, summary: '' };
    const words = 'content' in opener ? opener.content : opener.label;
    const shown = text.slice(words.start, words.end);
    const isName = shown.replaceAll('`', '') === nameOf(id);
    const renamed = isName ? [{ ...words, text: shown.replace(nameOf(id), name) }] : [];
    return liftEntry(text, name, opener, { others, links, edits: [...relinked, ...renamed] });
  });
}

/** Takes the entries of moving Nodes out of their old `ability.md`. Other links to them follow them. */
export function removeEntries(mending: Mending, nodes: readonly Relocation[], relocate: Relocate): void {
  const { project } = mending;
  const { guide } = abilityFilesOf(nodes[0]?.id ?? '');
  const { references, openers } = mentionsIn(project, guide, nodes);
  const going = references.filter(
    (reference) =>
      withUses(markupOf([reference])).some((mention) => openers.includes(mention)) ||
      (reference.site.form === 'code' && !isOptional(reference)),
  );
  const removals = removeFromMarkdown(mending, guide, going, { carried: true });
  for (const edit of relinkEdits(project, guide, relocate)) {
    if (!removals.some(({ start, end }) => start < edit.end && edit.start < end)) mending.editText(guide, edit);
  }
}

function listingOf(project: Project, id: string): Reference | undefined {
  const { references } = project.facts(abilityFilesOf(id).list);
  return references.find((reference) => reference.target.id === id && standsIn(reference, ABILITY.nodes));
}

/** What `ability.yaml` says of a Node beside its name. */
export function besideListing(project: Project, id: string): unknown {
  const listing = listingOf(project, id);
  return listing && besideName(project, listing);
}

/** The comment after a name that has its line to itself, or an empty one. Undefined where the line is shared. */
function commentAfter(text: string, { start, end }: Span): string | undefined {
  const line = lineAround(text, start);
  if (!/^[ \t]*(?:-[ \t]+)?(?:[\w-]+:[ \t]+)?["']?$/.test(text.slice(line.start, start))) return undefined;
  return /^["']?[ \t]*?,?:?([ \t]+#.*|)[ \t]*$/.exec(text.slice(end, line.end))?.[1];
}

/** The edit of the `after` state that gives a Node's new line in `ability.yaml` the comment that its old one had. */
export function carriedComment(before: Project, after: Project, { id, newId }: Relocation): TextEdit[] {
  const [old, added] = [listingOf(before, id), listingOf(after, newId)];
  const comment = old && commentAfter(before.store.text(old.file) ?? '', old);
  if (!comment || !added) return [];
  const text = after.store.text(added.file) ?? '';
  const line = lineAround(text, added.start);
  if (commentAfter(text, added) === '') return [{ start: line.end, end: line.end, text: comment }];
  const indent = /^[ \t]*/.exec(text.slice(line.start, line.end))?.[0] ?? '';
  const words = `${indent}# ${nameOf(newId)}: ${comment.replace(/^\s*#\s*/, '')}`;
  return [{ start: line.start, end: line.start, text: words + lineEndOf(text) }];
}
