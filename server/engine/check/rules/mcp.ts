import { stringAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { type Location, quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Resource } from '../../model/layout.ts';
import {
  mcpToolsOf,
  needsPermissions,
  permissionWordsOf,
  literalCredentialsIn,
  toolsIn,
} from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { duplicateOf } from './references.ts';
import { defineRule, EXAMPLE_SERVER, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';
import { MCP } from '../../model/fields.ts';

export const mcpInsecureUrl = defineRule({
  code: 'mcp-insecure-url',
  level: 'error',
  origin: 'manual',
  summary: () => t("A remote MCP server's `url` is not HTTPS.", '远程 MCP 服务器的 `url` 不是 HTTPS。'),
  why: () =>
    t(
      'Credentials and tool results would travel in the clear. A URL that starts with a variable is checked when connecting.',
      '凭据和工具结果会以明文传输。以变量开头的 URL 在连接时检查。',
    ),
  ...mend(EXAMPLE_SERVER, (scheme) => `type: remote\nurl: ${scheme}://mcp.example.com/mcp\n`, 'http', 'https'),
});

export const mcpSecret = defineRule({
  code: 'mcp-secret',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A credential is written out in `headers`, `env`, `args` or `url`.',
      '`headers`、`env`、`args` 或 `url` 中直接写了凭据。',
    ),
  why: () =>
    t(
      'The file is committed and shared, and the credential with it. If that has happened, replace the credential.',
      '该文件会被提交和共享，凭据也会随之泄露。如果已经提交，请更换凭据。',
    ),
  ...mend(
    EXAMPLE_SERVER,
    (token) => `type: remote\nurl: https://mcp.example.com/mcp\nheaders:\n  Authorization: Bearer ${token}\n`,
    'made-up-value',
    '${GITHUB_TOKEN}',
  ),
});

export const mcpPermissions = defineRule({
  code: 'mcp-permissions',
  level: 'error',
  origin: 'manual',
  summary: () => t('An enabled MCP tool declares no `permissions`.', '已启用的 MCP 工具没有声明 `permissions`。'),
  why: () =>
    t(
      'Whoever writes the Policy must be able to see what the tool can do.',
      '编写 Policy 的人需要知道该工具能做什么。',
    ),
  ...mend(
    EXAMPLE_SERVER,
    (rest) => `type: local\ncommand: github-server\ntools:\n  - name: search\n    enabled: true\n${rest}`,
    '',
    '    permissions: [read, network]\n',
  ),
});

export function checkConnection(project: Project, server: Resource): Diagnostic[] | undefined {
  const view = viewOf(project, 'mcp', server.id);
  if (!view.parsed) return undefined;
  const { file } = view;
  const diagnostics = literalCredentialsIn(view).map(({ field, path, start, end, name }): Diagnostic => {
    const whole = view.valueLocation(field);
    const isVerbatim = stringAt(view.raw(field))?.length === whole.end - whole.start;
    const message = t(
      `${quoted(name)} holds a literal credential. Write \${NAME} instead, and set that environment variable.`,
      `${quoted(name)} 中直接写了凭据。请改写为 \${NAME}，并设置该环境变量。`,
    );
    return {
      ...(isVerbatim ? { file, start: whole.start + start, end: whole.start + end } : whole),
      code: 'mcp-secret',
      message,
      path,
    };
  });
  const { type, url } = view.values;
  if (type === 'remote' && url?.trim() && !/^(https:\/\/[^/\s]|\$\{)/i.test(url)) {
    const key = quoted(view.spelling.nameOf(MCP.url));
    const message = t(
      `The ${key} of a remote server must be HTTPS: start it with "https://" and a host.`,
      `远程服务器的 ${key} 必须使用 HTTPS：请以 "https://" 和主机名开头。`,
    );
    diagnostics.push({ ...view.valueLocation(MCP.url), code: 'mcp-insecure-url', message, path: view.pathOf(MCP.url) });
  }
  return diagnostics;
}

export function checkToolList(project: Project, server: Resource): Diagnostic[] | undefined {
  const view = viewOf(project, 'mcp', server.id);
  const tools = mcpToolsOf(project, server.id);
  if (!tools) return undefined;
  const diagnostics: Diagnostic[] = [];
  const nameAt = (index: number): Location => view.keyLocation(MCP.tools.at(index));
  for (const { name, index, enabled, values } of toolsIn(view)) {
    const first = tools.get(name)?.index ?? index;
    if (first !== index)
      diagnostics.push({ ...duplicateOf(name, nameAt(index), nameAt(first)), path: view.pathOf(MCP.tools.at(index)) });
    if (!enabled || values.permissions?.length || !needsPermissions(view)) continue;
    const field = MCP.tools.at(index).permissions;
    if (view.isWrong(field)) continue;
    const key = quoted(view.spelling.nameOf(MCP.tools.at().permissions));
    const [read, write, destructive, network] = permissionWordsOf(view);
    const message = t(
      `The enabled tool ${quoted(name)} declares no ${key}. List those of ${read}, ${write}, ${destructive} and ${network} that apply.`,
      `已启用的工具 ${quoted(name)} 没有声明 ${key}。请从 ${read}、${write}、${destructive}、${network} 中列出适用的项。`,
    );
    const path = view.pathOf(field);
    diagnostics.push({
      ...nameAt(index),
      code: 'mcp-permissions',
      message,
      path: path.slice(0, -1),
      missingKey: String(path.at(-1)),
    });
  }
  return diagnostics;
}
