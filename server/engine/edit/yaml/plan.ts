import { groupBy, isRecord } from '../../base/data.ts';
import { Numeral } from '../../base/numeral.ts';
import { applyEdits, type TextEdit } from '../../base/text.ts';
import { entryOf, isMergePair, nodeAt, pairAt, resolve, toData } from '../../syntax/yaml/navigate.ts';
import type { YamlMap, YamlNode, YamlPair, YamlPath, YamlScalar, YamlSeq } from '../../syntax/yaml/tree.ts';
import type { Draft } from './draft.ts';
import { canBePlain } from './format-scalar.ts';
import type { YamlOperation } from '../../syntax/yaml/operations.ts';
import { put, sameData } from './values.ts';

export interface Replacement {
  readonly value: unknown;
  /** When only parts of a scalar's value change: those parts. */
  readonly parts?: readonly TextEdit[];
}

/** What happens to the nodes as they are written. One node has one fate, however many paths lead to it. */
export interface YamlPlan {
  readonly replaced: Map<YamlNode, Replacement>;
  /** List items, and the values of pairs. */
  readonly removed: Set<YamlNode>;
  readonly renamed: Map<YamlPair, string>;
  /** More items for a list, or more keys for a map. */
  readonly added: Map<YamlNode, object>;
}

/** Applies the operations to the draft, and says how the tree must change to match it. */
export function planOperations(
  root: YamlNode,
  text: string,
  draft: Draft,
  operations: readonly YamlOperation[],
): YamlPlan {
  const planner = new Planner(root, text, draft);
  for (const operation of operations) {
    if (operation.op === 'remove') planner.remove(operation.path);
    else if (operation.op === 'renameKey') planner.rename(operation.path, operation.name);
  }
  const replacements = operations.filter((operation) => operation.op === 'replaceInScalar');
  for (const parts of groupBy(replacements, ({ path }) => JSON.stringify(path.map(String))).values()) {
    planner.replaceParts(parts[0]?.path ?? [], parts, text);
  }
  const writes = operations.filter((operation) => operation.op === 'set' || operation.op === 'append');
  for (const { op, path, value } of writes) draft[op](path, value);
  // A list that gets many items is looked at once.
  for (const [write] of groupBy(writes, ({ op, path }) => JSON.stringify([op, ...path])).values()) {
    if (write) planner.write(write.path, write.op);
  }
  return planner.finish();
}

/** The text that `replaceInScalar` counts its offsets in. */
export function textOfScalar({ value, start, end }: YamlScalar, text: string): string {
  return typeof value === 'string' ? value : text.slice(start, end);
}

class Planner {
  readonly #plan: YamlPlan = { replaced: new Map(), removed: new Set(), renamed: new Map(), added: new Map() };
  readonly #root: YamlNode;
  readonly #text: string;
  readonly #draft: Draft;
  /** Writes to places that borrow their value. They are needless if the lender ends up with that value. */
  readonly #borrowed: { lender: YamlNode; value: unknown; write: () => void }[] = [];

  constructor(root: YamlNode, text: string, draft: Draft) {
    this.#text = text;
    this.#root = root;
    this.#draft = draft;
  }

  remove(path: YamlPath): void {
    const node = nodeAt(this.#root, path);
    if (node) this.#plan.removed.add(node);
    this.#draft.move(path, undefined);
  }

  rename(path: YamlPath, name: string): void {
    const pair = pairAt(this.#root, path);
    if (!pair) throw new Error(`No key to rename at ${path.join('.')}.`);
    if (pair.name !== name && !this.#plan.renamed.has(pair)) this.#plan.renamed.set(pair, name);
    this.#draft.move(path, name);
  }

  replaceParts(path: YamlPath, asked: readonly TextEdit[], text: string): void {
    const node = nodeAt(this.#root, path);
    const scalar = node && resolve(node);
    if (scalar?.kind !== 'scalar') throw new Error(`No scalar to change at ${path.join('.')}.`);
    const parts = [...new Map(asked.map((part) => [`${part.start} ${part.end} ${part.text}`, part])).values()];
    const value = applyEdits(textOfScalar(scalar, text), parts);
    if (value !== scalar.value) this.#plan.replaced.set(scalar, { value, parts });
    this.#draft.set(path, value);
  }

  /** Follows the path as far as the document has it, and writes there what the draft now holds. */
  write(path: YamlPath, op: 'set' | 'append'): void {
    let node = this.#root;
    for (const [depth, step] of path.entries()) {
      const parent = resolve(node);
      const child = nodeAt(parent, [step]);
      const value = this.#draft.at(path.slice(0, depth + 1));
      // A later operation has replaced something above this place.
      if (value === undefined) return;
      if (parent.kind === 'map' && (!child || (op === 'set' && depth === path.length - 1))) {
        return this.#writeKey(parent, String(step), value);
      }
      if (!child) return this.#reconcile(node, this.#draft.at(path.slice(0, depth)));
      node = child;
    }
    const [target, value] = [resolve(node), this.#draft.at(path)];
    if (op === 'set' || target.kind !== 'seq' || !Array.isArray(value)) return this.#reconcile(node, value);
    this.#plan.added.set(target, value.slice(target.items.length));
  }

  finish(): YamlPlan {
    for (const { lender, value, write } of this.#borrowed) {
      const replaced = this.#plan.replaced.get(lender);
      if (!(replaced ? sameData(value, replaced.value) : this.#holds(lender, value))) write();
    }
    return this.#plan;
  }

  #holds(node: YamlNode, value: unknown): boolean {
    return sameData(dataOf(node), value) && this.#hasDigits(node, value);
  }

  #hasDigits(node: YamlNode | undefined, value: unknown): boolean {
    const written = node && resolve(node);
    if (value instanceof Numeral) return this.#text.slice(written?.start, written?.end) === value.text;
    if (typeof value !== 'object' || value === null) return true;
    return Object.entries(value).every(([step, inner]) => this.#hasDigits(nodeAt(written, [step]), inner));
  }

  #writeKey(map: YamlMap, name: string, value: unknown): void {
    const pair = entryOf(map, name);
    if (!pair) this.#addKey(map, name, value);
    else if (isOwn(map, pair)) this.#reconcile(pair.value, value);
    else this.#borrowed.push({ lender: resolve(pair.value), value, write: () => this.#addKey(map, name, value) });
  }

  #addKey(map: YamlMap, name: string, value: unknown): void {
    const added = this.#plan.added.get(map) ?? {};
    put(added, name, value);
    this.#plan.added.set(map, added);
  }

  /** Makes a node hold a value, keeping what it already has of it, and so its comments. */
  #reconcile(node: YamlNode, value: unknown): void {
    const replace = (): void => void this.#plan.replaced.set(node, { value });
    if (node.kind === 'alias') this.#borrowed.push({ lender: node.target, value, write: replace });
    else if (node.kind === 'seq' && Array.isArray(value)) this.#reconcileList(node, value);
    else if (node.kind === 'map' && isRecord(value)) this.#reconcileMap(node, value);
    else if (node.kind !== 'scalar' || !this.#holds(node, value) || needsQuotes(node)) replace();
    else this.#plan.replaced.delete(node);
  }

  #reconcileList(list: YamlSeq, values: readonly unknown[]): void {
    let kept = 0;
    for (const item of list.items) {
      if (this.#holds(item, values[kept])) kept++;
      else this.#plan.removed.add(item);
    }
    this.#plan.added.set(list, values.slice(kept));
  }

  #reconcileMap(map: YamlMap, values: Record<string, unknown>): void {
    if (map.pairs.some(isMergePair) && this.#holds(map, values)) return;
    const missing = new Set(Object.keys(values));
    for (const pair of map.pairs) {
      if (!isMergePair(pair) && missing.delete(pair.name)) this.#reconcile(pair.value, values[pair.name]);
      else this.#plan.removed.add(pair.value);
    }
    for (const name of missing) this.#addKey(map, name, values[name]);
  }
}

const ownPairs = new WeakMap<YamlMap, Set<YamlPair>>();

function isOwn(map: YamlMap, pair: YamlPair): boolean {
  let pairs = ownPairs.get(map);
  if (!pairs) ownPairs.set(map, (pairs = new Set(map.pairs)));
  return pairs.has(pair);
}

/** A plain `no` is the string "no" to us, but not to YAML 1.1. */
function needsQuotes({ value, style }: YamlScalar): boolean {
  return style === 'plain' && typeof value === 'string' && !canBePlain(value, false);
}

function dataOf(node: YamlNode): unknown {
  return toData(node, { keepNulls: true });
}
