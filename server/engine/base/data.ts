import { Numeral } from './numeral.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Numeral);
}

/** Follows own keys only, because `constructor` is a valid id. */
export function valueAt(data: unknown, path: readonly (string | number)[]): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

export function stringAt(data: unknown, ...path: (string | number)[]): string | undefined {
  const value = valueAt(data, path);
  return typeof value === 'string' ? value : undefined;
}

export function recordAt(data: unknown, ...path: (string | number)[]): Record<string, unknown> {
  const value = valueAt(data, path);
  return isRecord(value) ? value : {};
}

export function listAt(data: unknown, ...path: (string | number)[]): unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
