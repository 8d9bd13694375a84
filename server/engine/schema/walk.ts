import type { Span } from '../base/text.ts';
import { entriesOf, entryOf, isMergePair, mergeSources, resolve } from '../syntax/yaml/navigate.ts';
import type { YamlMap, YamlNode, YamlPair, YamlPath } from '../syntax/yaml/tree.ts';
import { REFERENCE_KINDS, type ReferencePlace } from './file-schema.ts';
import type { Shape } from './shape.ts';

// Both walks run on every file, so they keep one path and copy it only for a result.
type Steps = (string | number)[];

export interface UnknownKey {
  readonly pair: YamlPair;
  /** The path of the map that holds it. */
  readonly mapPath: YamlPath;
  /** The map's shape before, and after, its branch was chosen. */
  readonly whole: Shape;
  readonly shape: Shape;
}

/** A key with no value counts as absent. */
export function hasValue(pair: YamlPair): boolean {
  const value = resolve(pair.value);
  return value.kind !== 'scalar' || value.value !== null;
}

/** The keys that a map's shape does not know. A map of which the schema names no key has none. */
export function findUnknownKeys(rootShape: Shape, root: YamlNode | undefined): UnknownKey[] {
  const found: UnknownKey[] = [];
  const path: Steps = [];

  const visit = (whole: Shape, written: YamlNode, step?: string | number): void => {
    const node = resolve(written);
    if (node.kind === 'scalar' || whole.parts.length === 0) return;
    if (step !== undefined) path.push(step);
    if (node.kind === 'seq') {
      let index = 0;
      for (const item of node.items) visit(whole.item(index), item, index++);
    } else {
      const shape = branchOf(whole, node);
      for (const pair of entriesOf(node)) {
        const child = shape.child(pair.name);
        if (child) visit(child, pair.value, pair.name);
        else if (shape.keys.size > 0 && hasValue(pair)) found.push({ pair, mapPath: [...path], whole, shape });
      }
    }
    if (step !== undefined) path.pop();
  };

  if (root) visit(rootShape, root);
  return found;
}

export function findReferences(rootShape: Shape, root: YamlNode | undefined): ReferencePlace[] {
  const found: ReferencePlace[] = [];
  const path: Steps = [];

  const visit = (whole: Shape | undefined, written: YamlNode, outer?: Span, step?: string | number): void => {
    if (!whole?.holdsReferences) return;
    const node = resolve(written);
    const alias = outer ?? (written.kind === 'alias' ? written : undefined);
    if (step !== undefined) path.push(step);
    if (node.kind === 'seq') {
      let index = 0;
      for (const item of node.items) visit(whole.item(index), item, alias, index++);
    } else if (node.kind === 'map') {
      const shape = branchOf(whole, node);
      const entries = entriesOf(node);
      const merged = alias || entries === node.pairs ? undefined : mergedThroughAliases(node);
      for (const pair of entries) visit(shape.child(pair.name), pair.value, alias ?? merged?.get(pair), pair.name);
    } else if (typeof node.value === 'string') {
      for (const kind of REFERENCE_KINDS) {
        if (whole.references.includes(kind))
          found.push({ kind, path: path.slice(), name: node.value, scalar: node, alias });
      }
    }
    if (step !== undefined) path.pop();
  };

  if (root) visit(rootShape, root);
  return found;
}

/** The first alias on the way to the value at a path, or to its key. */
export function aliasOnPath(root: YamlNode | undefined, path: YamlPath, toKey: boolean): Span | undefined {
  let node = root;
  for (const step of path) {
    if (node?.kind === 'alias') return node;
    const pair = entryOf(node, String(step));
    const merged =
      pair && node?.kind === 'map' && entriesOf(node) !== node.pairs && mergedThroughAliases(node).get(pair);
    if (merged) return merged;
    node = node?.kind === 'seq' ? node.items[Number(step)] : pair?.value;
  }
  return node?.kind === 'alias' && !toKey ? node : undefined;
}

function branchOf(shape: Shape, map: YamlMap): Shape {
  return shape.hasBranches ? narrowed(shape, map) : shape;
}

function narrowed(shape: Shape, map: YamlMap): Shape {
  return shape.narrow((key) => {
    const pair = entryOf(map, key);
    const value = pair && resolve(pair.value);
    return value?.kind === 'scalar' ? (value.value ?? undefined) : undefined;
  });
}

/** For each pair that a merge key brings in through an alias, that alias. */
function mergedThroughAliases(map: YamlMap, aliases = new Map<YamlPair, Span>()): Map<YamlPair, Span> {
  for (const { value } of map.pairs.filter(isMergePair)) {
    for (const source of mergeSources(value)) {
      const alias = value.kind === 'alias' ? value : source;
      if (alias.kind === 'map') mergedThroughAliases(alias, aliases);
      else for (const pair of entriesOf(source)) if (!aliases.has(pair)) aliases.set(pair, alias);
    }
  }
  return aliases;
}
