import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import type { Notice } from '../../base/change.ts';
import { sameData } from '../../edit/yaml/values.ts';
import { entryOf } from '../../syntax/yaml/navigate.ts';
import type { YamlNode } from '../../syntax/yaml/tree.ts';
import { listOf } from './broken-files.ts';
import { keysOf } from './keys.ts';

/** Whether the maps that lead to a key are written where they stand, and not lent by an alias or merge key. */
export function isWrittenInPlace(root: YamlNode | undefined, path: readonly string[]): boolean {
  let node = root;
  for (const step of path.slice(0, -1)) {
    if (node?.kind !== 'map') break;
    const pair = entryOf(node, step);
    if (pair && !node.pairs.includes(pair)) return false;
    node = pair?.value;
  }
  return node?.kind !== 'alias';
}

/** Names the other keys that changed with `key`, because they are aliases of its value. */
export function followerNotices(file: string, key: string, before: unknown, after: unknown): Notice[] {
  const earlier = new Map(keysOf(before).map((entry) => [entry.key, entry.value]));
  const followers = keysOf(after).filter(
    (entry) =>
      !isRecord(entry.value) &&
      !`${entry.key}.`.startsWith(`${key}.`) &&
      !sameData(entry.value, earlier.get(entry.key)),
  );
  if (followers.length === 0) return [];
  const list = listOf(followers.map((entry) => entry.key));
  const message = t(
    `These keys share the value through a YAML alias, and change with it:${list}`,
    `以下 key 通过 YAML 别名共用该值，会随之改变：${list}`,
  );
  return [{ code: 'alias-follows', message, file }];
}
