import { Project } from '../../model/project.ts';
import { unknownKey, type KeyedKind, keyedFileOf, shownDataOf, keysOf, requireKey } from './keys.ts';
import { requireParsed } from './broken-files.ts';

export function valueOfKey(project: Project, kind: KeyedKind, key: string): { key: string; value: unknown } {
  const file = keyedFileOf(kind);
  requireParsed(project, [file]);
  const data = shownDataOf(project, file);
  // Whatever `list` shows can be read, even a key that `set` would not write.
  const found = keysOf(data).find((entry) => entry.key === key);
  if (!found) throw unknownKey(file, data, requireKey(key));
  return { key, value: found.value };
}
