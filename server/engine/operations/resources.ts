import * as z from 'zod/mini';
import { described, defineWrite } from './operation.ts';
import { FOLDER_KINDS } from '../base/kinds.ts';
import { nameOf } from '../base/paths.ts';
import { t } from '../base/language.ts';
import { filesListingNode } from '../refactor/kinds/node.ts';
import { planCreate } from '../refactor/manage/create.ts';
import { planRename } from '../refactor/manage/rename.ts';
import { planDelete } from '../refactor/manage/delete.ts';

const resource = {
  kind: described(z.enum(FOLDER_KINDS), () => t('The kind of resource.', '资源类型。')),
  id: described(z.string(), () => t('Its id. A Node is "ability/node".', '资源的 id。Node 写作 "ability/node"。')),
};
const output = z.object({ kind: z.string(), id: z.string(), path: z.string() });
const force = z.optional(z.boolean());

export const createResource = defineWrite({
  description: () =>
    t(
      'Creates a resource. An MCP server needs its config, and Knowledge the path of its source.',
      '创建资源。MCP 服务器需要 config，Knowledge 需要来源的 path。',
    ),
  input: z.object({ ...resource, config: z.optional(z.unknown()), path: z.optional(z.string()) }),
  output,
  plan(project, { kind, id, config, path }, _prepared, seen) {
    const listedIn = seen && kind === 'node' ? filesListingNode(seen, id) : [];
    return planCreate(project, kind, id, { config, path, listedIn });
  },
});

export const renameResource = defineWrite({
  description: () =>
    t('Renames a resource: moves its folder and updates every reference.', '重命名资源：移动其目录并更新所有引用。'),
  input: z.object({
    ...resource,
    newId: described(z.string(), () =>
      t('Its new id. A Node stays in its Ability.', '新的 id。Node 仍留在原来的 Ability 中。'),
    ),
    force,
  }),
  output,
  removes: ({ kind, id }) => [{ kind, id }],
  searchesFor: ({ id, newId }) => [nameOf(id), nameOf(newId)],
  plan: (project, { kind, id, newId, force }) => planRename(project, kind, id, newId, { force }),
});

export const deleteResource = defineWrite({
  description: () =>
    t(
      "Deletes a resource's folder for good, and removes every reference to it.",
      '永久删除资源的目录，并移除对它的所有引用。',
    ),
  input: z.object({ ...resource, force }),
  output,
  removes: ({ kind, id }) => [{ kind, id }],
  searchesFor: ({ id }) => [nameOf(id)],
  plan: (project, { kind, id, force }) => planDelete(project, kind, id, { force }),
});
