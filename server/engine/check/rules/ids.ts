import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { FILE_START, type Location, quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { describeIdRule, isValidId, validSpelling } from '../../model/ids.ts';
import { type FolderKind, isFolderKind } from '../../base/kinds.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Check } from '../../model/resource-type.ts';
import { defineRule, EXAMPLE_NODE, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { RETRIEVAL } from '../../model/fields.ts';
import { idFieldOf } from '../../model/declarations.ts';

export const idInvalid = defineRule({
  code: 'id-invalid',
  level: 'error',
  origin: 'manual',
  summary: () => t("A resource's folder has a name that is not a valid id.", '资源目录的名称不是有效的 id。'),
  why: () =>
    t(
      'The name of the folder is the id. An id has lowercase letters, digits and `_`, and starts with a letter; that of a Skill may also hold `-` and start with a digit.',
      '目录名就是 id。id 只能包含小写字母、数字和下划线，并以字母开头；Skill 的 id 还可以包含连字符，也可以用数字开头。',
    ),
  failing: { 'tools/mcp/Team-Docs/config.yaml': 'type: local\ncommand: docs-server\n' },
  fixed: { 'tools/mcp/team_docs/config.yaml': 'type: local\ncommand: docs-server\n' },
});

export const idMismatch = defineRule({
  code: 'id-mismatch',
  level: 'error',
  origin: 'inferred',
  summary: () => t("The optional `id` key differs from the folder's name.", '可选的 `id` 与目录名不一致。'),
  why: () =>
    t(
      'References use the name of the folder, so a second id misleads. It usually comes from copying a folder.',
      '引用使用的是目录名，另一个 id 只会造成误导。这通常是复制目录造成的。',
    ),
  ...mend(EXAMPLE_NODE, (id) => `id: ${id}\nname: Respond\n`, 'answer', 'respond'),
});

export function invalidId(kind: FolderKind, name: string, place: Location): Diagnostic {
  const spelling = validSpelling(kind, name);
  const message = t(
    `${quoted(name)} is not a valid id. ${describeIdRule(kind)} Rename it, for example to "${spelling}".`,
    `${quoted(name)} 不是有效的 id。${describeIdRule(kind)}请重命名，例如改为 "${spelling}"。`,
  );
  return { ...place, code: 'id-invalid', message, id: name };
}

function checkId(project: Project, resource: Resource): Diagnostic[] {
  const { kind } = resource;
  if (!isFolderKind(kind)) return [];
  const name = nameOf(resource.id);
  const file = mainFileOf(resource);
  if (!isValidId(kind, name)) {
    return [
      invalidId(
        kind,
        name,
        kind === 'knowledge'
          ? viewOf(project, 'retrieval').keyLocation(RETRIEVAL.knowledge.at(name))
          : { file, ...FILE_START },
      ),
    ];
  }
  const field = idFieldOf(resource);
  const view = field && project.facts(file).view;
  const declared = field && view?.raw(field);
  if (!field || !view || typeof declared !== 'string' || declared === name) return [];
  const path = view.pathOf(field);
  const message = t(
    `The id ${quoted(declared)} differs from the folder's name. Write "${name}", or remove the key.`,
    `id ${quoted(declared)} 与目录名不一致。请改为 "${name}"，或删除这个 key。`,
  );
  return [{ ...view.valueLocation(field), code: 'id-mismatch', message, path, suggestions: [name] }];
}

export const idCheck: Check = { label: () => 'id', confined: true, run: checkId };
