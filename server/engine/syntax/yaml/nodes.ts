import { isRecord } from '../../base/data.ts';
import type { YamlMap, YamlNode, YamlPair, YamlScalar, YamlSeq } from './tree.ts';

// Both readers build their nodes here, so that each kind has one shape and code that walks trees stays fast.

export function scalarNode(
  start: number,
  end: number,
  value: YamlScalar['value'],
  style: YamlScalar['style'],
  anchor?: string,
): YamlScalar {
  return { kind: 'scalar', start, end, value, style, anchor };
}

export function mapNode(start: number, end: number, flow: boolean, pairs: YamlPair[], anchor?: string): YamlMap {
  return { kind: 'map', start, end, flow, pairs, anchor };
}

export function seqNode(start: number, end: number, flow: boolean, items: YamlNode[], anchor?: string): YamlSeq {
  return { kind: 'seq', start, end, flow, items, anchor };
}

/** Data as a tree without positions. */
export function treeOf(data: unknown): YamlNode {
  if (Array.isArray(data)) return seqNode(0, 0, false, data.map(treeOf));
  if (!isRecord(data)) return scalarNode(0, 0, (data ?? null) as YamlScalar['value'], 'plain');
  const pairs = Object.entries(data).map(([name, value]) => ({
    name,
    key: scalarNode(0, 0, name, 'double'),
    value: treeOf(value),
  }));
  return mapNode(0, 0, false, pairs);
}
