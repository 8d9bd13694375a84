import * as z from 'zod/mini';
import { described, defineWrite } from './operation.ts';
import { nameOf } from '../base/paths.ts';
import { FOLDER_KINDS, isFolderKind, MEMBER_KINDS } from '../base/kinds.ts';
import { t } from '../base/language.ts';
import { filesListingNode } from '../refactor/kinds/node.ts';
import { planCreate } from '../refactor/manage/create.ts';
import type { Plan } from '../base/change.ts';
import { planMemberRename, type RenamedMember } from '../ide/rename/member.ts';
import type { Project } from '../model/project.ts';
import { planRename, type RenamedResource } from '../refactor/manage/rename.ts';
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

const renaming = z.object({
  kind: described(z.enum([...FOLDER_KINDS, ...MEMBER_KINDS]), () => t('What the id names.', 'id 所指对象的类型。')),
  id: described(z.string(), () =>
    t(
      'Its id. A Node is "ability/node", an input or output "ability/node.name", a variable "variables.name".',
      '它的 id。Node 写作 "ability/node"，输入或输出写作 "ability/node.name"，变量写作 "variables.name"。',
    ),
  ),
  newId: described(z.string(), () =>
    t('Its new id. A Node stays in its Ability.', '新的 id。Node 仍留在原来的 Ability 中。'),
  ),
  force,
});

function planAnyRename(
  project: Project,
  { kind, id, newId, force }: z.infer<typeof renaming>,
  isStep: boolean,
): Plan<RenamedResource | RenamedMember> {
  return isFolderKind(kind)
    ? planRename(project, kind, id, newId, { force, isStep })
    : planMemberRename(project, kind, id, newId);
}

export const renameResource = defineWrite({
  description: () =>
    t(
      'Renames a resource, with its folder, or an input, output or variable, and updates every reference.',
      '重命名资源（连同其目录）或输入、输出、变量，并更新所有引用。',
    ),
  input: renaming,
  output,
  searchesFor: ({ kind, id, newId }) => (isFolderKind(kind) ? [nameOf(id), nameOf(newId)] : undefined),
  removes: ({ kind, id }) => (isFolderKind(kind) ? [{ kind, id }] : []),
  plan: (project, input) => planAnyRename(project, input, false),
  step: (project, input) => planAnyRename(project, input, true),
});

export const deleteResource = defineWrite({
  description: () =>
    t("Deletes a resource's folder, and removes every reference to it.", '删除资源的目录，并移除对它的所有引用。'),
  input: z.object({ ...resource, force }),
  output,
  removes: ({ kind, id }) => [{ kind, id }],
  searchesFor: ({ id }) => [nameOf(id)],
  plan: (project, { kind, id, force }) => planDelete(project, kind, id, { force }),
  step: (project, { kind, id, force }) => planDelete(project, kind, id, { force, isStep: true }),
});
