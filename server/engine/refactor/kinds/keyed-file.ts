import { isRecord } from '../../base/data.ts';
import { type KeyedKind, keyedFileOf, keysOf, shownDataOf } from '../manage/keys.ts';
import type { ListedKind } from './kind.ts';

export interface KeyItem {
  readonly key: string;
  /** Masked where it is sensitive. */
  readonly value: unknown;
  readonly source: string;
}

/** The Policy and the Config list each value that has no keys of its own. */
export function keyedFile(kind: KeyedKind): ListedKind<KeyItem> {
  const source = keyedFileOf(kind);
  return {
    list: (project) =>
      keysOf(shownDataOf(project, source))
        .filter(({ value }) => !isRecord(value) || Object.keys(value).length === 0)
        .map(({ key, value }) => ({ key, value, source })),
  };
}
