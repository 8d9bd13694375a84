import { entriesOf, nodeAt, resolve } from '../../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPath, YamlScalar } from '../../syntax/yaml/tree.ts';
import { ANY } from '../fields.ts';
import type { Place } from './place.ts';

/** One name in a container, as it is written. */
export interface Entry {
  /** What goes when the name is removed. */
  readonly path: YamlPath;
  readonly value: YamlNode;
  /** Where the name is: a value, or with `isKey` the key of that path. */
  readonly namePath: YamlPath;
  readonly isKey: boolean;
  /** None in an item that lacks its name. */
  readonly name: YamlNode | undefined;
}

export function scalarOf(node: YamlNode | undefined): YamlScalar | undefined {
  const value = node && resolve(node);
  return value?.kind === 'scalar' ? value : undefined;
}

export function hasValue(node: YamlNode | undefined): node is YamlNode {
  return node !== undefined && scalarOf(node)?.value !== null;
}

/** Whether a value is the list or the map that a place asks for. */
export function fitsContainer({ holds }: Place, node: YamlNode): boolean {
  return resolve(node).kind === (holds === 'keys' ? 'map' : 'seq');
}

/** The entries of the container `node`, which stands at `path`. `otherKeys` are no names. */
export function entriesIn(
  place: Place,
  node: YamlNode | undefined,
  path: YamlPath,
  otherKeys: ReadonlySet<string>,
): Entry[] {
  const { holds, nameKeys = [], test } = place;
  const container = node && resolve(node);
  const passes = (member: YamlNode): boolean =>
    !test || String(scalarOf(nodeAt(member, test.keys))?.value) === test.value;
  const keysOf = (map: YamlNode | undefined, at: YamlPath, whole?: YamlPath): Entry[] =>
    entriesOf(map)
      .filter(({ name, value }) => !otherKeys.has(name) && passes(value))
      .map(({ name, key, value }) => {
        const own = [...at, name];
        return { path: whole ?? own, value, namePath: own, isKey: true, name: key };
      });
  if (holds === 'keys') return keysOf(container, path);
  if (container?.kind !== 'seq') return [];
  return container.items.flatMap((item, index): Entry | Entry[] => {
    const own = [...path, index];
    // An item with several keys is a fault, and must not go with one of them.
    if (holds === 'pairs' && !scalarOf(item)) return keysOf(item, own, entriesOf(item).length === 1 ? own : undefined);
    if (!passes(item) || (holds === 'pairs' && test)) return [];
    // Among items with more to say, a bare name is common.
    if (nameKeys.length === 0 || scalarOf(item)) return bareEntry(item, own);
    const [name, namePath] = [nodeAt(item, nameKeys), [...own, ...nameKeys]];
    const list = test && name && resolve(name);
    if (list && list.kind === 'seq') return list.items.map((each, at) => bareEntry(each, [...namePath, at]));
    return test && !hasValue(name) ? [] : { path: own, value: item, namePath, isKey: false, name };
  });
}

/** Where an entry's `value` is. */
export function valuePathOf({ path, namePath, isKey }: Entry): YamlPath {
  return isKey ? namePath : path;
}

export function bareEntry(node: YamlNode, path: YamlPath): Entry {
  return { path, value: node, namePath: path, isKey: false, name: node };
}

/** Each value that a path with `ANY` in it leads to. */
export function valuesAlong(root: YamlNode | undefined, pattern: readonly string[]): [YamlNode, YamlPath][] {
  let found: [YamlNode, YamlPath][] = root ? [[root, []]] : [];
  for (const step of pattern) {
    found = found.flatMap(([node, path]): [YamlNode, YamlPath][] => {
      const holder = resolve(node);
      if (holder.kind === 'seq') return step === ANY ? holder.items.map((item, at) => [item, [...path, at]]) : [];
      const pairs = entriesOf(holder).filter(({ name }) => step === ANY || name === step);
      return pairs.map(({ name, value }) => [value, [...path, name]]);
    });
  }
  return found;
}
