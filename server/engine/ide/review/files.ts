import { groupBy } from '../../base/data.ts';
import { KINDS } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { joinPath } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { ignoreCommentsIn } from '../../check/silencing.ts';
import { folderOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type Comparison, feltThrough, listed, type Pair, type Place } from './comparison.ts';
import { firstChangedLine, meaningOf } from './plain-text.ts';
import { WORD } from './renames.ts';
import { ownFilesOf } from './sides.ts';

const pathIn = (resource: Resource, name: string): string => joinPath(folderOf(resource), name);

/** The files of a resource, by their paths in its folder, that may not hold the same on both sides. */
export function touchedFilesOf(comparison: Comparison, was: Resource, is: Resource): string[] {
  const { before, after } = comparison;
  const names = new Set([...ownFilesOf(before, was), ...ownFilesOf(after, is)]);
  comparison.canList(before, folderOf(was));
  comparison.canList(after, folderOf(is));
  return [...names].filter((name) => !comparison.isSame(pathIn(was, name), pathIn(is, name)));
}

/** Everything of a resource but its YAML's values and its prompt: Markdown, code and sources. */
export function compareFiles(comparison: Comparison, pair: Pair): void {
  const { is, touched } = pair;
  const edits: (Place & { name: string; how: 'added' | 'removed' | 'edited' })[] = [];
  for (const name of touched) {
    const [was, file] = [pathIn(pair.was, name), pathIn(is, name)];
    noteIgnoreComments(comparison, is, file, was);
    const format = KINDS[is.kind].files.find((each) => each.name === name)?.format;
    if (
      format === 'yaml' ||
      format === 'template' ||
      pair.fragments.some((each) => each.is === file || each.was === was)
    )
      continue;
    if (
      format &&
      ![comparison.understands(comparison.before, was), comparison.understands(comparison.after, file)].every(Boolean)
    )
      continue;
    const line = changedLineOf(comparison, was, file, format);
    if (line === undefined) continue;
    const how = !comparison.after.store.entry(file)
      ? 'removed'
      : comparison.before.store.entry(was)
        ? 'edited'
        : 'added';
    const place = { file: how === 'removed' ? was : file, line };
    edits.push({ ...place, name, how });
  }
  for (const [how, files] of groupBy(edits, (edit) => edit.how)) {
    const names = listed(files.map(({ name }) => name));
    const words = { added: t('Added', '新增'), removed: t('Removed', '删除'), edited: t('Edited', '修改') };
    const { file = '', line = 1 } = files[0] ?? {};
    const message = t(`${words[how]}: ${names}.`, `${words[how]}：${names}。`);
    comparison.add({ code: 'changed', ...is, file, line, message, feltBy: feltThrough(is) });
  }
}

/** None if the two files mean the same. */
export function changedLineOf(
  comparison: Comparison,
  was: string,
  is: string,
  format: string | undefined,
): number | undefined {
  const [before, after] = [comparison.before.store.fileOnce(was), comparison.after.store.fileOnce(is)];
  if (before.status !== 'text' || after.status !== 'text') return 1;
  const meaning = (side: Project, file: string, text: string): string => {
    const start = format === 'frontmatter' ? side.facts(file).yamlSpan?.end : 0;
    const own = format === 'guide' ? withoutMovedNodes(comparison, text) : text.slice(start);
    return meaningOf(own, format === 'template' ? format : file.endsWith('.py') ? 'python' : 'text');
  };
  const texts = [meaning(comparison.before, was, before.text), meaning(comparison.after, is, after.text)] as const;
  return comparison.renames.explains(...texts) ? undefined : firstChangedLine(before.text, after.text);
}

/** A Node that moves takes its item in the guide along. */
function withoutMovedNodes({ renames }: Comparison, guide: string): string {
  if (renames.movedNames.size === 0) return guide;
  return guide.replace(/^ *(?:[-*+]|\d+\.) .*/gm, (item) =>
    item.match(WORD)?.some((word) => renames.movedNames.has(word)) ? '' : item,
  );
}

/** A comment that silences a rule, where the earlier file had fewer for that rule. */
export function noteIgnoreComments(comparison: Comparison, resource: Resource, file: string, was?: string): void {
  const { before, after } = comparison;
  const content = after.store.fileOnce(file);
  if (content.status !== 'text' || !content.text.includes('trismind-ignore')) return;
  const earlier = groupBy(was === undefined ? [] : ignoreCommentsIn(before, was), ({ code }) => code);
  for (const [code, comments] of groupBy(ignoreCommentsIn(after, file), (comment) => comment.code)) {
    const known = earlier.get(code) ?? [];
    const covered = new Set(known.map((comment) => comment.covers));
    const fresh = comments.find(({ covers }) => !covered.has(covers)) ?? comments.at(-1);
    if (comments.length <= known.length || !fresh) continue;
    const message = t(`A new comment silences ${quoted(code)}.`, `新增的注释屏蔽了 ${quoted(code)}。`);
    comparison.add({ code: 'check-weakened', ...resource, file, line: fresh.line + 1, message, feltBy: [] });
  }
}

/** A resource that only one side has. */
export function noteOneSided(
  comparison: Comparison,
  resource: Resource,
  code: 'added' | 'removed',
  isSaid: boolean,
): void {
  const side = code === 'added' ? comparison.after : comparison.before;
  if (code === 'added') {
    comparison.canList(side, folderOf(resource));
    for (const file of side.presentFilesOf(resource)) comparison.understands(side, file);
    for (const name of ownFilesOf(side, resource)) noteIgnoreComments(comparison, resource, pathIn(resource, name));
  }
  if (!isSaid) return;
  const message = code === 'added' ? t('It is new.', '新增。') : t('It is removed.', '已删除。');
  const place = comparison.placeOfResource(resource, side);
  comparison.add({ code, ...resource, ...place, message, feltBy: feltThrough(resource) });
}
