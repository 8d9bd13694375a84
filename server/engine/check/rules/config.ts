import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { CONFIG_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { endsInSensitiveWord, isPlainSetting } from '../../secrets/names.ts';
import { holdsLiteral } from '../../secrets/variables.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { defineRule, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { writtenLocation } from '../../model/view.ts';

export const plaintextSecret = defineRule({
  code: 'plaintext-secret',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A key in the Config that ends in `secret`, `token`, `password` or `api_key` holds a literal string.',
      'Config 中以 `secret`、`token`、`password` 或 `api_key` 结尾的 key 直接写了明文。',
    ),
  why: () =>
    t(
      'The Config is committed and shared, and the secret with it. It is only a warning, because the manual lets `set` write one.',
      'Config 会被提交和共享，其中的敏感值也会随之泄露。这只是警告，因为手册允许 `set` 写入这样的值。',
    ),
  ...mend(
    CONFIG_FILE,
    (token) => `metadata:\n  name: helper\nintegrations:\n  maps:\n    token: ${token}\n`,
    'made-up-value',
    '${MAPS_TOKEN}',
  ),
});

export function checkSecrets(project: Project): Diagnostic[] | undefined {
  const config = viewOf(project, 'config');
  const diagnostics: Diagnostic[] = [];
  const visit = (value: unknown, path: YamlPath): void => {
    const key = path.at(-1);
    if (typeof value === 'object' && value !== null) {
      for (const [name, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
        visit(inner, [...path, name]);
    } else if (
      typeof value === 'string' &&
      typeof key === 'string' &&
      endsInSensitiveWord(key) &&
      holdsLiteral(value) &&
      !isPlainSetting(key, value)
    ) {
      const name = quoted(path.join('.'));
      const message = t(
        `${name} holds a secret in plain text. Write \${NAME} instead, and set that environment variable.`,
        `${name} 以明文保存了敏感值。请改写为 \${NAME}，并设置该环境变量。`,
      );
      diagnostics.push({ ...writtenLocation(config, path), code: 'plaintext-secret', message, path });
    }
  };
  visit(config.written, []);
  return config.parsed ? diagnostics : undefined;
}
