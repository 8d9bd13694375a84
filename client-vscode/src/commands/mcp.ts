import { type Uri, window, workspace } from 'vscode';
import { plural, t } from '../../../server/engine/api/base.ts';
import { mainFileOf } from '../../../server/engine/api/index.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import { chooseSeveral, tell, withoutIcons } from '../messages.ts';
import { openPlace } from '../open.ts';
import type { Place } from '../place.ts';
import { uriIn } from '../projects.ts';
import type { Services } from '../services.ts';
import { describeTool } from '../views/rows.ts';
import { previewThenCommit, runCommand } from '../writes/commit.ts';
import { offerToSave, unsavedAmong } from '../writes/unsaved.ts';
import { type Aim, pick, type Picked, pickResource, placeOf } from './ask.ts';

type Overview = ResultOf<'mcp.tools'>;

/** Where editors and coding agents keep a workspace's servers. */
const USUAL_FILES = '{.mcp.json,.vscode/mcp.json,.cursor/mcp.json,.gemini/settings.json,.codex/config.toml}';

function overviewOf({ server }: Services, { project, id }: Picked): Promise<Overview> {
  return server.query('trismind.mcp.tools', { root: project.root, id });
}

export async function discover(services: Services, aim: Aim): Promise<unknown> {
  const argument = await agreedStart(services, aim);
  return argument && runCommand(services, 'trismind.mcp.discover', argument);
}

export async function connect(services: Services, aim: Aim): Promise<unknown> {
  const argument = await agreedStart(services, aim);
  const connected = argument && (await services.server.query('trismind.mcp.connect', argument));
  if (connected) tell(t(`Connected to ${connected.id}.`, `已连接 ${connected.id}。`));
  return connected;
}

/** Shows what would run or be contacted, and waits for the click. What then runs is what was shown. */
async function agreedStart(services: Services, aim: Aim): Promise<{ root: string; id: string } | undefined> {
  const server = await pickResource(services, aim, ['mcp']);
  if (!server) return undefined;
  const { project, id } = server;
  let agreed: string | undefined;
  for (;;) {
    const unsaved = unsavedAmong([uriIn(project, mainFileOf(server))]);
    if (unsaved.length > 0 && !(await offerToSave(unsaved))) return undefined;
    const overview = await overviewOf(services, server);
    const detail = describeStart(overview);
    if (detail === agreed) return { root: project.root, id };
    const [question, action] =
      overview.type === 'remote'
        ? [t(`Contact the MCP server ${id}?`, `连接 MCP 服务器 ${id}？`), t('Connect', '连接')]
        : [t(`Run the MCP server ${id} on this computer?`, `在本机运行 MCP 服务器 ${id}？`), t('Run', '运行')];
    if (!(await window.showWarningMessage(question, { modal: true, detail }, action))) return undefined;
    agreed = detail;
  }
}

function describeStart({ endpoint, cwd, env, file }: Overview): string {
  if (endpoint === null) throw new Error(t(`${file} has no command or URL.`, `${file} 中没有命令或 URL。`));
  return (
    [
      endpoint,
      ...(cwd === null ? [] : [t(`In the folder ${cwd}`, `工作目录：${cwd}`)]),
      ...(env.length === 0 ? [] : [t(`With ${env.join(', ')} set`, `设置变量：${env.join(', ')}`)]),
    ]
      // Line breaks and invisible signs could hide a part of the command.
      .map((line) => line.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`))
      .join('\n\n')
  );
}

async function toolsOf(services: Services, server: Picked): Promise<Overview['tools']> {
  const [{ tools }, { id }] = [await overviewOf(services, server), server];
  if (tools.length === 0)
    tell(t(`${id} lists no tools yet.`, `${id} 还没有列出工具。`), {
      [t('Discover Tools…', '发现工具…')]: () => discover(services, server),
    });
  return tools;
}

export async function chooseTools(services: Services, aim: Aim): Promise<void> {
  const server = await pickResource(services, aim, ['mcp']);
  const tools = server ? await toolsOf(services, server) : [];
  if (!server || tools.length === 0) return;
  const items = tools.map((tool) => ({
    label: withoutIcons(tool.name),
    description: describeTool(tool),
    detail: withoutIcons(tool.description),
    picked: tool.enabled,
    tool,
  }));
  const title = t(`Enabled tools of ${server.id}`, `${server.id} 中启用的工具`);
  const chosen = await chooseSeveral(items, { title, matchOnDetail: true });
  if (!chosen) return;
  for (const isOn of [false, true]) {
    const changed = items.filter((item) => chosen.includes(item) === isOn && item.tool.enabled !== isOn);
    const names = changed.map(({ tool }) => tool.name);
    if (names.length > 0) await switchTools(services, server, names, isOn);
  }
}

export async function switchTools(
  services: Services,
  { project, id }: Place,
  tools: readonly string[],
  isOn: boolean,
): Promise<void> {
  const argument = { root: project.root, id, tools };
  if (isOn) await runCommand(services, 'trismind.mcp.enable', argument);
  else await runCommand(services, 'trismind.mcp.disable', argument);
}

async function pickTool(services: Services, aim: Aim): Promise<(Picked & { tool: string }) | undefined> {
  const server = await pickResource(services, aim, ['mcp']);
  if (!server) return undefined;
  if (aim && 'tool' in aim && aim.tool !== undefined) return { ...server, tool: aim.tool };
  const items = (await toolsOf(services, server)).map(({ name, description }) => ({
    label: withoutIcons(name),
    description: withoutIcons(description),
    value: name,
  }));
  const tool = items.length > 0 ? await pick(t('Which tool?', '选择工具'), items) : undefined;
  return tool === undefined ? undefined : { ...server, tool };
}

export async function showSchema(services: Services, aim: Aim): Promise<void> {
  const picked = await pickTool(services, aim);
  if (!picked) return;
  const { project, id, tool } = picked;
  const schema = await services.server.query('trismind.mcp.schema', { root: project.root, id, tool });
  await window.showTextDocument(services.preview.documentOf(`${id}/${tool}.json`, JSON.stringify(schema, null, 2)));
}

export async function explainControl(services: Services, aim: Aim): Promise<void> {
  const owner = await pickResource(services, aim, ['tool', 'mcp']);
  const isAimed = aim && 'tool' in aim && aim.tool !== undefined;
  const picked = owner?.kind === 'mcp' ? await pickTool(services, isAimed ? aim : owner) : owner;
  if (!picked) return;
  const { project, id } = picked;
  const tool = 'tool' in picked ? `${id}/${String(picked.tool)}` : id;
  const answer = await services.server.query('trismind.policy.explain', { root: project.root, tool });
  const { control, key, file, line, note, caveat } = answer;
  const cause = key === null ? t('the Policy is silent', 'Policy 没有规定') : t(`by ${key}`, `由 ${key} 决定`);
  if (file !== null && line !== null) await openPlace(project, { file, line });
  tell(
    [t(`${tool}: ${control}, ${cause}.`, `${tool}：${control}，${cause}。`), caveat, note].filter(Boolean).join(' '),
  );
}

export async function importServers(services: Services, aim: Aim): Promise<void> {
  const project = (await placeOf(services, aim))?.project;
  if (!project) return;
  const title = t('File that lists the MCP servers', '列有 MCP 服务器的文件');
  const found = await workspace.findFiles(USUAL_FILES);
  const items = found.map((value) => ({ label: withoutIcons(workspace.asRelativePath(value)), value }));
  const other = { label: t('Another file…', '其他文件…'), value: null };
  const chosen = items.length > 0 ? await pick<Uri | null>(title, [...items, other]) : null;
  const file = chosen === null ? (await window.showOpenDialog({ title, defaultUri: project.uri }))?.[0] : chosen;
  if (!file) return;
  const argument = { root: project.root, path: file.fsPath };
  await previewThenCommit<ResultOf<'mcp.import'>>(services, 'trismind.mcp.import', argument, ({ servers }) => ({
    title: t(`Import ${plural(servers.length, 'MCP server')}?`, `导入 ${servers.length} 个 MCP 服务器？`),
    action: t('Import', '导入'),
  }));
}
