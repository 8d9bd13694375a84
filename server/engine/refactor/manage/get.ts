import { Project } from '../../model/project.ts';
import { unknownKey, type Keyed, keyedOf, shownDataOf, keysOf, requireKey } from './keys.ts';
import { requireParsed } from './broken-files.ts';

export function valueOfKey(project: Project, target: Keyed, key: string): { key: string; value: unknown } {
  const { kind, file } = keyedOf(project, target);
  requireParsed(project, [file]);
  const data = shownDataOf(project, file);
  // Whatever `list` shows can be read, even a key that `set` would not write.
  const found = keysOf(data).find((entry) => entry.key === key);
  if (!found) throw unknownKey(file, data, requireKey(key, kind));
  return { key, value: found.value };
}
