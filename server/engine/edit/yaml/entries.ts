import type { Span } from '../../base/text.ts';
import type { YamlMap, YamlNode, YamlPair, YamlSeq } from '../../syntax/yaml/tree.ts';
import type { Source } from './source.ts';

/** The place where a value stands. */
export interface Slot {
  readonly kind: 'root' | 'key' | 'item';
  readonly node: YamlNode;
  /** Inside `[]` or `{}`. */
  readonly flow: boolean;
  /** The column of the key or dash. Unused in flow. */
  readonly column: number;
  /** Just after the colon or dash, where an anchor or tag would begin. */
  readonly opening: number;
}

/** A pair or an item: from its dash, key or anchor to the end of its value. */
export interface Entry extends Slot, Span {
  readonly pair: YamlPair | undefined;
  /** The offset of the comma after it, in flow. */
  readonly comma: number | undefined;
}

/** Just after the colon or dash and any anchor or tag: where a value on the same line would go. */
export function headOf(source: Source, { opening, node }: Slot): number {
  return source.properties(opening, node).at(-1)?.end ?? opening;
}

/** A lone pair in a flow list, as in `[a: 1]`, is a map without braces. */
export function hasBrackets({ text }: Source, node: YamlMap | YamlSeq): boolean {
  return node.kind === 'seq' || text[node.start] === '{';
}

export function writtenEntries(source: Source, collection: YamlMap | YamlSeq): Entry[] {
  const { text } = source;
  const { flow } = collection;
  let from = flow ? collection.start + Number(hasBrackets(source, collection)) : source.startOf(collection);
  const column = flow ? 0 : source.column(from);

  const entry = (node: YamlNode, pair: YamlPair | undefined): Entry => {
    const start = source.nextToken(from);
    const opening = pair ? afterColon(source, pair) : start + Number(!flow);
    const end = node.start === node.end ? source.beforeSpaces(node.end) : node.end;
    const next = flow ? source.nextToken(end) : end;
    const comma = flow && next < collection.end && text[next] === ',' ? next : undefined;
    from = comma === undefined ? end : comma + 1;
    return { kind: pair ? 'key' : 'item', node, flow, column, opening, start, end, pair, comma };
  };
  return collection.kind === 'map'
    ? collection.pairs.map((pair) => entry(pair.value, pair))
    : collection.items.map((item) => entry(item, undefined));
}

/** The end of the key when it has no colon, as in `{a}`. */
function afterColon(source: Source, { key, value }: YamlPair): number {
  const colon = source.nextToken(key.end);
  return colon < value.start && source.text[colon] === ':' ? colon + 1 : key.end;
}
