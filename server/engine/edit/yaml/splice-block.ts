import type { YamlNode } from '../../syntax/yaml/tree.ts';
import { type Entry, headOf, type Slot } from './entries.ts';
import { blockLines } from './format.ts';
import type { Source } from './source.ts';

/** Removes entries from a block collection, each with its lines, and adds others after the last. */
export function spliceBlock(
  source: Source,
  slot: Slot,
  entries: readonly Entry[],
  removed: ReadonlySet<YamlNode>,
  added: object | undefined,
): void {
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return;
  let lines = added ? newLines(source, last, added) : [];
  // In `- a: 1`, the first entry shares its line with the dash. If it goes, what follows moves up.
  let sharesLine = !source.startsLine(first.start);

  if (!added && entries.every(({ node }) => removed.has(node))) {
    const empty = slot.node.kind === 'seq' ? '[]' : '{}';
    if (sharesLine || slot.kind === 'root') lines = [empty];
    else source.insert(headOf(source, slot), ` ${empty}`);
  }

  for (const [index, entry] of entries.entries()) {
    const next = entries[index + 1];
    if (!removed.has(entry.node)) sharesLine = false;
    else if (!sharesLine) source.delete(source.beforeSpaces(entry.start), source.lineAfter(entry.node));
    else if (next) {
      const following = source.afterBlanks(source.lineAfter(entry.node));
      source.delete(entry.start, following);
      sharesLine = following === next.start;
    } else {
      return source.replace(entry.start, source.lineAfter(entry.node), source.lines(lines, last.column).trimStart());
    }
  }
  source.insert(afterNestedComments(source, last), source.lines(lines, last.column));
}

/** New items follow the last one's quotes and its distance from the dash. */
function newLines(source: Source, { kind, node, start, opening }: Entry, added: object): string[] {
  if (kind === 'key') return blockLines(added, source.layout);
  const itemIndent = source.endsLine(opening) ? source.layout.itemIndent : source.afterSpaces(opening) - start;
  return blockLines(added, { ...source.layout, itemIndent }, node.kind === 'scalar' ? node.style : undefined);
}

/** Comment lines that are indented under the last entry belong to it. */
function afterNestedComments(source: Source, last: Entry): number {
  for (let line = source.lineAfter(last.node); ; line = source.nextLine(line)) {
    const first = source.afterSpaces(line);
    if (source.text[first] !== '#' || first - line <= last.column) return line;
  }
}
