import { isRecord } from '../../base/data.ts';
import { Numeral } from '../../base/numeral.ts';
import type { YamlPath, YamlScalar } from '../../syntax/yaml/tree.ts';

export function asScalar(value: unknown): YamlScalar['value'] {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? value : null;
}

/** A deep copy that holds only what YAML can. As in JSON, a key whose value is `undefined` is left out. */
export function plainCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plainCopy);
  if (!isRecord(value)) return value instanceof Numeral ? value : asScalar(value);
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return Object.fromEntries(entries.map(([name, entry]) => [name, plainCopy(entry)]));
}

/** An assignment for which `__proto__` is an ordinary key. */
export function put(collection: object, key: string | number, value: unknown): void {
  Object.defineProperty(collection, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The path of the first place where two values differ. The order of keys does not count. */
export function firstDifference(a: unknown, b: unknown): YamlPath | undefined {
  if (a instanceof Numeral) return firstDifference(a.value, b);
  if (b instanceof Numeral) return firstDifference(a, b.value);
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) return [];
    for (let index = 0; index < a.length; index++) {
      const below = firstDifference(a[index], b[index]);
      if (below) return [index, ...below];
    }
    return undefined;
  }
  if (!isRecord(a) || !isRecord(b)) return a === b || Object.is(a, b) ? undefined : [];
  for (const name of Object.keys(a)) {
    const below = Object.hasOwn(b, name) ? firstDifference(a[name], b[name]) : [];
    if (below) return [name, ...below];
  }
  const extra = Object.keys(b).find((name) => !Object.hasOwn(a, name));
  return extra === undefined ? undefined : [extra];
}

export function sameData(a: unknown, b: unknown): boolean {
  return firstDifference(a, b) === undefined;
}
