import { type Uri, window } from 'vscode';
import { splitCommand, t } from '../../../server/engine/api/base.ts';
import { choose } from '../messages.ts';
import { pathWithin } from '../projects.ts';
import { askText } from './ask.ts';

/** As in `knowledge add`: a source in the project is copied, and one outside is used where it is. */
export async function askKnowledgeSource(root: Uri, id: string): Promise<{ path: string } | undefined> {
  const title = t(`Source of the Knowledge ${id}`, `Knowledge ${id} 的来源`);
  // Only macOS has a dialog that takes both.
  const choice = await choose(
    [
      {
        label: `$(folder) ${t('A folder of Markdown or YAML files', '包含 Markdown 或 YAML 文件的目录')}`,
        isFolder: true,
      },
      { label: `$(file) ${t('One file', '单个文件')}`, isFolder: false },
    ],
    {
      title,
      placeHolder: t(
        'A source in the project is copied. One outside it is used where it is.',
        '项目内的来源会被复制，项目外的来源在原处使用。',
      ),
    },
  );
  if (!choice) return undefined;
  const { isFolder } = choice;
  const [source] =
    (await window.showOpenDialog({ title, defaultUri: root, canSelectFolders: isFolder, canSelectFiles: !isFolder })) ??
    [];
  return source && { path: (pathWithin(root, source) ?? source.fsPath) || '.' };
}

/** `check` may refuse the config, as for a literal secret, and the user can then mend it. */
export function askMcpConfig(
  id: string,
  check: (source: { config: unknown }) => Promise<unknown>,
): Promise<{ config: unknown } | undefined> {
  const question = {
    title: t(`URL or command of the MCP server ${id}`, `MCP 服务器 ${id} 的 URL 或命令`),
    prompt: t(
      'Write ${NAME} in place of a secret. Nothing is started now.',
      '密钥请写成 ${NAME}。现在不会启动任何程序。',
    ),
    placeholder: 'https://example.com/mcp',
    faultOf: (text: string) => (configOf(text) ? undefined : t('A quote is not closed.', '引号未闭合。')),
  };
  return askText(question, async (text) => {
    const source = { config: configOf(text) };
    return (await check(source)) === undefined ? undefined : source;
  });
}

function configOf(text: string): object | undefined {
  if (/^\s*https?:\/\//i.test(text)) return { type: 'remote', url: text.trim() };
  const [command, ...args] = splitCommand(text) ?? [];
  return command === undefined ? undefined : { type: 'local', command, ...(args.length > 0 && { args }) };
}
