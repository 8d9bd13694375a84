import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import type { Span, TextEdit } from '../../base/text.ts';
import { entryAmong } from '../../edit/markdown/node-entry.ts';
import { removeMentions, withUses } from '../../edit/markdown/remove-mentions.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import { existenceOf } from '../../model/symbols.ts';
import type { CodeSpan, MarkdownLink } from '../../syntax/markdown/outline.ts';
import type { Mending } from './mending.ts';

export function markupOf(references: readonly Reference[]): (MarkdownLink | CodeSpan)[] {
  return references.flatMap(({ site }) => (site.form === 'link' ? site.link : site.form === 'code' ? site.code : []));
}

/** Where a file names other Nodes than these references do. */
export function otherMentions(project: Project, file: string, references: readonly Reference[]): Span[] {
  const named = new Set(references.map(({ target }) => target.id));
  const others = project.facts(file).references.filter(({ target, site }) => {
    const isPlainText = site.form === 'code' && site.optional && existenceOf(project, target) === 'missing';
    return target.kind === 'node' && !named.has(target.id) && !isPlainText;
  });
  return withUses(markupOf(others));
}

/** Only a Node's own entry goes, and nobody need be told where it is `carried` elsewhere. All other words stay, with a notice. */
export function removeFromMarkdown(
  mending: Mending,
  file: string,
  references: readonly Reference[],
  { carried = false } = {},
): TextEdit[] {
  const mentions = markupOf(references);
  if (mentions.length === 0) return [];
  const text = mending.project.store.text(file) ?? '';
  const others = otherMentions(mending.project, file, references);
  const entries = [...groupBy(references, ({ target }) => target.id).values()].flatMap(
    (ofOne) => entryAmong(text, withUses(markupOf(ofOne)), others) ?? [],
  );
  const { edits, unmarked, guests } = removeMentions(text, mentions, { entries: new Set(entries), others });
  for (const edit of edits) mending.editText(file, edit);

  const plain = t(
    'Only the markup of the reference goes. The words stay: check that the sentence still holds.',
    '只移除了引用的标记，文字仍然保留，请检查这句话是否仍然成立。',
  );
  for (const { start } of unmarked) mending.notice('markup-removed', plain, { file, start });
  const kept = t(
    'This stood under the entry that goes. It stays: check that it still holds.',
    '这段文字原先位于被移除的条目之下，现已保留，请检查它是否仍然成立。',
  );
  for (const { start } of guests) mending.notice('text-kept', kept, { file, start });
  const long = t('The entry goes with the lines that are indented under it.', '该条目连同缩进在它下面的各行一并移除。');
  for (const { opens } of entries) {
    if (!opens || carried) continue;
    const end = guests.find(({ start }) => start > opens.start && start < opens.end)?.start ?? opens.end;
    if (/[\r\n]/.test(text.slice(opens.start, end).trimEnd()))
      mending.notice('entry-removed', long, { file, start: opens.start });
  }
  return edits;
}
