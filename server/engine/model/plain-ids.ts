import { isRecord } from '../base/data.ts';
import { FOLDER_KINDS, type FolderKind } from '../base/kinds.ts';
import type { Project } from './project.ts';
import { hasResource } from './resources.ts';

const ID_KEYS = ['id', 'ids', 'newId', 'to', 'ability'];

/** An id may carry its kind, as a target of `validate` does: `node.general/respond` is `general/respond`. */
export function withPlainIds<Input>(project: Project, input: Input, idKind?: FolderKind): Input {
  if (!isRecord(input)) return input;
  if (Array.isArray(input.steps))
    return { ...input, steps: input.steps.map((step: unknown) => withPlainIds(project, step)) };
  const own = input.kind ?? idKind;
  const plain = (key: string, id: unknown): unknown => {
    if (Array.isArray(id)) return id.map((each) => plain(key, each));
    if (typeof id !== 'string') return id;
    const wanted = key === 'to' || key === 'ability' ? ['ability'] : own ? [own] : ['ability', 'node'];
    const kind = FOLDER_KINDS.find((each) => wanted.includes(each) && id.startsWith(`${each}.`));
    // A folder of that very name is invalid, but must still be renamed or deleted.
    return kind && !hasResource(project, { kind, id }) ? id.slice(kind.length + 1) : id;
  };
  return {
    ...input,
    ...Object.fromEntries(ID_KEYS.flatMap((key) => (key in input ? [[key, plain(key, input[key])]] : []))),
  };
}
