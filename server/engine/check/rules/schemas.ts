import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { projectSchemaOf, schemaPathOf, schemaFieldOf } from '../../model/settings.ts';
import { SCHEMA_KINDS } from '../../base/kinds.ts';
import { defineRule, EXAMPLE_NODE, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';

export const schema = defineRule({
  code: 'schema',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'A value has the wrong type or is not allowed, or a required key is missing.',
      '值的类型错误或不被允许，或缺少必需的 key。',
    ),
  why: () =>
    t(
      'TrisMind would reject the file or misread it. The fields are inferred from its manual: if yours differ, name your own schema under `schemas` in `.trismind-lsp.yaml`.',
      'TrisMind 会拒绝或误读该文件。字段是根据其手册推断的：如果你的字段不同，请在 `.trismind-lsp.yaml` 的 `schemas` 下指定自己的 schema。',
    ),
  ...mend('trismind/policy.yaml', (control) => `web:\n  write: ${control}\n`, 'never', 'deny'),
});

export const unknownKey = defineRule({
  code: 'unknown-key',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A key is not in the schema. In the Config and Policy, only a near miss of a known key is reported.',
      'key 不在 schema 中。在 Config 和 Policy 中，只报告与已知 key 相近的拼写。',
    ),
  why: () =>
    t(
      'A misspelt key is ignored at run time, along with its value. It is only a warning, because TrisMind may know keys that this tool does not.',
      '拼错的 key 及其值在运行时会被忽略。这只是警告，因为 TrisMind 可能支持本工具不知道的 key。',
    ),
  ...mend(EXAMPLE_NODE, (key) => `name: Respond\n${key}: [parse_intent]\n`, 'skils', 'skills'),
});

const OWN_SCHEMA = { [SETTINGS_FILE]: 'schemas:\n  node: node.schema.json\n' };

export const schemaInvalid = defineRule({
  code: 'schema-invalid',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'A schema named in the settings is missing, does not compile, is `$async` or refers to a URL.',
      '设置中指定的 schema 不存在、无法编译、是 `$async`，或引用了 URL。',
    ),
  why: () =>
    t(
      'The bundled schema applies instead, so your own fields go unchecked.',
      '此时会改用内置 schema，你自己的字段得不到校验。',
    ),
  failing: { ...OWN_SCHEMA, 'node.schema.json': '{ "$ref": "https://example.com/node.json" }\n' },
  fixed: { ...OWN_SCHEMA, 'node.schema.json': '{ "type": "object", "required": ["name"] }\n' },
});

export function checkProjectSchemas(project: Project): Diagnostic[] {
  return SCHEMA_KINDS.flatMap((kind): Diagnostic[] => {
    const path = schemaPathOf(project, kind);
    const own = projectSchemaOf(project, kind);
    if (typeof path !== 'string' || !own || !('problem' in own)) return [];
    const message = t(
      `${quoted(path)} cannot be used, so the bundled schema applies. ${own.problem}`,
      `无法使用 ${quoted(path)}，改用内置 schema。${own.problem}`,
    );
    return [{ ...viewOf(project, 'settings').valueLocation(schemaFieldOf(kind)), code: 'schema-invalid', message }];
  });
}
