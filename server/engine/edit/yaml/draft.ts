import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { listIndex } from '../../syntax/yaml/navigate.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { plainCopy, put } from './values.ts';

type Step = YamlPath[number];

/**
 * The data that a file must hold after an edit, worked out with no regard to its text or aliases.
 * Removals and renames wait for `finish`, so that until then every path means what it did at first.
 */
export class Draft {
  readonly #file: string;
  /** A list of one, so that the root has a parent like any other value. */
  readonly #top: unknown[];
  /** For each collection, the keys that change: to their new name, or to nothing. */
  readonly #moves = new Map<object, Map<string, string | undefined>>();
  readonly #formerKeys = new Map<unknown, Map<string, string>>();

  constructor(file: string, data: unknown) {
    this.#file = file;
    this.#top = [data ?? null];
  }

  at(path: YamlPath): unknown {
    return valueAt(this.#top[0], path);
  }

  set(path: YamlPath, value: unknown): void {
    let parent: object = this.#top;
    let key: Step = 0;
    for (const [depth, step] of path.entries()) {
      const child: unknown = valueAt(parent, [key]) ?? {};
      const hasItem: boolean = Array.isArray(child) && listIndex(step) in child;
      if (typeof child !== 'object' || child === null || !(hasItem || isRecord(child))) {
        throw this.#notAMap(path.slice(0, depth), step);
      }
      put(parent, key, child);
      parent = child;
      key = step;
    }
    put(parent, key, plainCopy(value));
  }

  append(path: YamlPath, value: unknown): void {
    const list = this.at(path) ?? undefined;
    if (list === undefined) this.set(path, [value]);
    else if (Array.isArray(list)) list.push(plainCopy(value));
    else throw this.#notAList(path);
  }

  /** Renames a key, or with no name removes a key or item. A removal wins over a rename. */
  move(path: YamlPath, name: string | undefined): void {
    const parent = this.at(path.slice(0, -1));
    if (typeof parent !== 'object' || parent === null || this.at(path) === undefined) return;
    const moves = this.#moves.get(parent) ?? new Map<string, string | undefined>();
    this.#moves.set(parent, moves);
    const key = String(path.at(-1));
    if (name === undefined || !moves.has(key)) moves.set(key, name);
  }

  finish(): unknown {
    for (const [collection, moves] of this.#moves) {
      const entries = Object.entries(collection);
      const formerKeys = new Map<string, string>();
      if (Array.isArray(collection)) collection.length = 0;
      else for (const [key] of entries) Reflect.deleteProperty(collection, key);
      for (const [key, value] of entries) {
        const name = moves.has(key) ? moves.get(key) : key;
        if (name === undefined) continue;
        if (!Array.isArray(collection) && formerKeys.has(name)) throw this.#keyExists(name);
        const newKey = Array.isArray(collection) ? String(collection.length) : name;
        put(collection, newKey, value);
        formerKeys.set(newKey, key);
      }
      this.#formerKeys.set(collection, formerKeys);
    }
    return this.#top[0];
  }

  /** Where a place in the finished data was before the removals and renames. */
  formerPath(path: YamlPath): YamlPath {
    return path.map((step, depth) => this.#formerKeys.get(this.at(path.slice(0, depth)))?.get(String(step)) ?? step);
  }

  #notAMap(path: YamlPath, key: Step): Refusal {
    const place = this.#describe(path);
    return new Refusal(
      'wrong-shape',
      t(
        `${place} is not a map, so it cannot take the key "${key}". Change or remove that value first.`,
        `${place} 不是映射，无法添加键 "${key}"。请先修改或删除该值。`,
      ),
    );
  }

  #notAList(path: YamlPath): Refusal {
    const place = this.#describe(path);
    return new Refusal(
      'wrong-shape',
      t(
        `${place} is not a list, so no item can be added to it. Make it a list first.`,
        `${place} 不是列表，无法添加列表项。请先把它改为列表。`,
      ),
    );
  }

  #keyExists(name: string): Refusal {
    const file = this.#file;
    return new Refusal(
      'key-exists',
      t(
        `${file} already has a key "${name}" in that place. Remove it or choose another name.`,
        `${file} 的同一位置已有键 "${name}"。请删除它，或换一个名称。`,
      ),
    );
  }

  #describe(path: YamlPath): string {
    const [file, key] = [this.#file, path.join('.')];
    return key === '' ? file : t(`"${key}" in ${file}`, `${file} 中的 "${key}"`);
  }
}
