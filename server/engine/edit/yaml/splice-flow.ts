import type { Span } from '../../base/text.ts';
import type { YamlMap, YamlNode, YamlSeq } from '../../syntax/yaml/tree.ts';
import { type Entry, hasBrackets } from './entries.ts';
import { flowEntries } from './format.ts';
import type { Source } from './source.ts';

/** Removes entries from a `[]` or `{}`, on one line or many, and adds others after the last. */
export function spliceFlow(
  source: Source,
  collection: YamlMap | YamlSeq,
  entries: readonly Entry[],
  removed: ReadonlySet<YamlNode>,
  added: object | undefined,
): void {
  const last = entries.at(-1);
  const gone = new Set(entries.filter(({ node }) => removed.has(node)));
  const model = last?.pair?.key ?? last?.node;
  const texts = added ? flowEntries(added, model?.kind === 'scalar' ? model.style : undefined) : [];
  const inner = { start: collection.start + 1, end: collection.end - 1 };

  if (last && !hasBrackets(source, collection)) {
    if (gone.size > 0) return source.replace(last.start, last.end, `{${texts.join(', ')}}`);
    source.insert(last.start, '{');
    return source.insert(last.end, `, ${texts.join(', ')}}`);
  }
  if (gone.size === entries.length && !(added && last) && !keepsComment(source, inner, entries)) {
    return source.replace(inner.start, inner.end, texts.join(', '));
  }
  if (!last) return source.insert(inner.start, texts.join(', '));

  if (!added) removeTail(source, entries, gone);
  else if (hasOwnLine(source, last)) addLines(source, last, texts, gone.has(last));
  else if (gone.delete(last)) source.replace(last.start, last.end, texts.join(', '));
  else source.insert(last.end, `, ${texts.join(', ')}`);

  removeHead(source, entries, gone);
  for (const [index, entry] of entries.entries()) {
    if (gone.has(entry)) removeEntry(source, entry, entries[index + 1]);
  }
}

/** When the entry beside the opening bracket goes, the first that stays moves up to its place. */
function removeHead(source: Source, entries: readonly Entry[], gone: Set<Entry>): void {
  const firstKept = entries.findIndex((entry) => !gone.has(entry));
  const [first, kept] = [entries[0], entries[firstKept]];
  if (!first || !kept || source.startsLine(first.start)) return;
  if (source.text.slice(first.end, kept.start).includes('#')) return;
  source.delete(first.start, kept.start);
  for (const entry of entries.slice(0, firstKept)) gone.delete(entry);
}

/** When the entry beside the closing bracket goes, the bracket moves up to the last that stays. */
function removeTail(source: Source, entries: readonly Entry[], gone: Set<Entry>): void {
  const lastKept = entries.findLastIndex((entry) => !gone.has(entry));
  const [kept, last] = [entries[lastKept], entries.at(-1)];
  if (!kept || !last || kept === last || hasOwnLine(source, last)) return;
  if (source.text.slice(kept.end, last.start).includes('#')) return;
  source.delete(kept.end, last.end);
  for (const entry of entries.slice(lastKept + 1)) gone.delete(entry);
}

function removeEntry(source: Source, entry: Entry, next: Entry | undefined): void {
  const { start, end, comma } = entry;
  if (hasOwnLine(source, entry)) return source.delete(source.beforeSpaces(start), source.nextLine(end));
  const gap = next && source.text.slice(end, next.start);
  if (next && gap && !/[#\r\n]/.test(gap)) return source.delete(start, next.start);
  source.delete(source.startsLine(start) ? start : source.beforeSpaces(start), end);
  if (comma !== undefined) source.delete(comma, comma + 1);
}

function addLines(source: Source, last: Entry, texts: readonly string[], isGone: boolean): void {
  const hasComma = last.comma !== undefined;
  if (!hasComma && !isGone) source.insert(last.end, ',');
  const lines = texts.map((text, index) => (hasComma || index < texts.length - 1 ? `${text},` : text));
  source.insert(source.nextLine(last.end), source.lines(lines, source.column(last.start)));
}

function hasOwnLine(source: Source, { start, end, comma }: Entry): boolean {
  if (!source.startsLine(start)) return false;
  return comma === undefined ? source.endsLine(end) : comma === source.afterSpaces(end) && source.endsLine(comma + 1);
}

/** Whether a comment would be left between the brackets once all entries are gone. */
function keepsComment(source: Source, inner: Span, entries: readonly Entry[]): boolean {
  let from = inner.start;
  for (const entry of entries) {
    if (source.text.slice(from, entry.start).includes('#')) return true;
    from = hasOwnLine(source, entry) ? source.lineEnd(entry.end) : entry.end;
  }
  return source.text.slice(from, inner.end).includes('#');
}
