import { Project } from '../../model/project.ts';
import { unknownKey, type Keyed, keyedOf, shownDataOf, keysOf, requireKey } from './keys.ts';
import { respeltKey } from './respelt-key.ts';
import { requireParsed } from './broken-files.ts';

export function valueOfKey(project: Project, target: Keyed, key: string): { key: string; value: unknown } {
  const { kind, file } = keyedOf(project, target);
  requireParsed(project, [file]);
  const data = shownDataOf(project, file);
  // Whatever `list` shows can be read, even a key that `set` would not write.
  const found = keysOf(data).find((entry) => entry.key === key);
  if (found) return { key, value: found.value };
  const path = requireKey(key, kind);
  const value = respeltKey(project, file, path)?.shownIn(project);
  if (value === undefined) throw unknownKey(file, data, path);
  return { key, value };
}
