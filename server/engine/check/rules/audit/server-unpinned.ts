import { listAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { quoted } from '../../../base/text.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import { MCP } from '../../../model/fields.ts';
import type { Check } from '../../../model/resource-type.ts';
import { viewOf } from '../../../model/views.ts';
import { redactText } from '../../../secrets/redact.ts';
import { unpinnedIn } from '../../../syntax/launchers.ts';
import { defineRule, EXAMPLE_SERVER, mend } from '../rule.ts';

export const serverUnpinned = defineRule({
  code: 'server-unpinned',
  level: 'warning',
  group: 'audit',
  origin: 'inferred',
  summary: () =>
    t(
      '`npx`, `uvx` or `docker` fetches an MCP server with no fixed version.',
      '`npx`、`uvx` 或 `docker` 获取 MCP 服务器时没有固定版本。',
    ),
  why: () =>
    t(
      'Whatever its publisher releases next will run on your machine with your credentials, and no review will have seen it.',
      '发布者之后发布的任何版本都会带着你的凭据在你的机器上运行，而不经过任何审阅。',
    ),
  ...mend(
    EXAMPLE_SERVER,
    (version) => `type: local\ncommand: npx\nargs: [-y, "@example/github${version}"]\n`,
    '',
    '@1.2.3',
  ),
});

export const serverUnpinnedCheck: Check = {
  label: () => t('version', '版本'),
  onlyFor: [serverUnpinned],
  run(project, { id }) {
    const server = viewOf(project, 'mcp', id);
    if (!server.parsed) return undefined;
    const words = [server.text(MCP.command) ?? '', ...listAt(server.raw(MCP.args)).map(String)];
    return unpinnedIn(words).map(({ index, launcher, name, example }): Diagnostic => {
      const what = quoted(redactText(name));
      const message = t(
        `${launcher} fetches ${what} with no fixed version, so it can change without review. Name one, as in ${example}.`,
        `${launcher} 获取 ${what} 时没有固定版本，它可能不经审阅就发生变化。请指定版本，例如 ${example}。`,
      );
      return {
        ...server.valueLocation(index === 0 ? MCP.command : MCP.args.at(index - 1)),
        code: 'server-unpinned',
        message,
      };
    });
  },
};
