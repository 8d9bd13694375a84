import * as z from 'zod/mini';
import { defineQuery } from './operation.ts';
import { requireParsed } from '../refactor/manage/broken-files.ts';
import { KEYED_KINDS, keyedFileOf, keysOf, requireKey, shownDataOf, unknownKey } from '../refactor/manage/keys.ts';

export const getValue = defineQuery({
  name: 'get',
  input: z.object({ kind: z.enum(KEYED_KINDS), key: z.string() }),
  run(project, { kind, key }): { key: string; value: unknown } {
    const file = keyedFileOf(kind);
    requireParsed(project, [file]);
    const data = shownDataOf(project, file);
    // Whatever `list` shows can be read, even a key that `set` would not write.
    const found = keysOf(data).find((entry) => entry.key === key);
    if (!found) throw unknownKey(file, data, requireKey(key));
    return { key, value: found.value };
  },
});
