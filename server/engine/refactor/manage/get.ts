import { Project } from '../../model/project.ts';
import { unknownKey, type Keyed, keyedOf, shownDataOf, keysOf, shownAt, typedKeyOf } from './keys.ts';
import { requireParsed } from './broken-files.ts';

export function valueOfKey(project: Project, target: Keyed, key: string): { key: string; value: unknown } {
  const { file } = keyedOf(project, target);
  requireParsed(project, [file]);
  const data = shownDataOf(project, file);
  // Whatever `list` shows can be read, even a key that `set` would not write.
  const found = keysOf(data).find((entry) => entry.key === key);
  if (found) return { key, value: found.value };
  const typed = typedKeyOf(project, target, key);
  const value = shownAt(project, target, typed);
  if (value === undefined) throw unknownKey(file, data, typed.path);
  return { key, value };
}
