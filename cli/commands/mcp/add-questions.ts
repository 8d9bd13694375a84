import { Refusal, splitCommand, t } from '../../../server/engine/api/base.ts';
import { type Project, requireFreeId } from '../../../server/engine/api/index.ts';
import {
  type Extracted,
  extractSecrets,
  findVariables,
  isVariableName,
  mayBeSecret,
  refuseLiteralSecrets,
  type ServerConfig,
  variableNamesOf,
  withAssignmentsAsEnv,
} from '../../../server/engine/api/operations.ts';
import { Cancelled } from '../../failure.ts';
import { askSelect, askText, type TextQuestion } from '../../terminal/questions.ts';
import { type Draft, isHeaderName } from './add-flags.ts';

/** Completes the draft at the terminal. Whatever was typed that is a secret comes back apart from the config. */
export async function askForServer(
  project: Project,
  givenId: string | undefined,
  draft: Draft,
): Promise<{ id: string; config: ServerConfig; extracted: Extracted[] }> {
  // What came in the arguments is in the shell's history already, and is refused as it is anywhere else.
  refuseLiteralSecrets(draft.config);
  const id = givenId ?? (await askName(project));
  const { type, withMore } = draft.hasType ? { type: draft.config.type, withMore: false } : await askTransport();
  const title = (step: string): string => t(`Add MCP ${id} · ${step}`, `添加 MCP ${id} · ${step}`);
  let config: ServerConfig = { ...draft.config, type };
  if (!draft.hasAddress)
    config = withAssignmentsAsEnv({
      ...config,
      ...(type === 'remote' ? await askUrl(title) : await askCommand(title)),
    });

  const field = type === 'remote' ? 'headers' : 'env';
  const values = new Map(Object.entries(config[field] ?? {}));
  if (withMore && type === 'remote') {
    const method = await askAuthentication();
    if (method === 'oauth') config = { ...config, auth: await askOAuth(title) };
    if (method === 'bearer') {
      const token = await answer({
        title: title(t('token', '令牌')),
        label: t('Token', '令牌'),
        masked: true,
        validate: required,
      });
      values.set('Authorization', `Bearer ${token.replace(/^Bearer\s+/i, '')}`);
    }
  }
  for (const name of draft.unasked) values.set(name, await askValue(name));
  for (let name = withMore && (await askKey(title, type)); name; name = await askKey(title, type)) {
    values.set(name, await askValue(name));
  }
  if (values.size > 0) config = { ...config, [field]: Object.fromEntries(values) };

  const ownVariables = findVariables(JSON.stringify(config)).map(({ name }) => name);
  const names = variableNamesOf(project, [...ownVariables, config.auth?.token_env ?? '']);
  return { id, ...extractSecrets(config, (key, value) => names.nameFor(id, key, value)) };
}

type Title = (step: string) => string;

async function answer(question: TextQuestion): Promise<string> {
  const text = await askText({ ...question, validate: (typed) => question.validate?.(typed.trim()) });
  if (text === undefined) throw new Cancelled();
  return text.trim();
}

async function choice<Value>(title: string, choices: { value: Value; label: string; hint: string }[]): Promise<Value> {
  const value = await askSelect({ title, choices });
  if (value === undefined) throw new Cancelled();
  return value;
}

function required(text: string): string | undefined {
  return text === '' ? t('This cannot be empty.', '不能为空。') : undefined;
}

function askName(project: Project): Promise<string> {
  return answer({
    title: t('Add MCP server', '添加 MCP 服务器'),
    label: t('Server name', '服务器名称'),
    validate(id) {
      try {
        return required(id) ?? void requireFreeId(project, 'mcp', id);
      } catch (error) {
        if (error instanceof Refusal) return error.message;
        throw error;
      }
    },
  });
}

/** The first two ask one more question each, as the manual shows. */
function askTransport(): Promise<{ type: ServerConfig['type']; withMore: boolean }> {
  return choice(t('Select transport', '选择连接类型'), [
    { value: { type: 'remote', withMore: false }, label: t('Remote', '远程'), hint: t('HTTPS endpoint', 'HTTPS 地址') },
    {
      value: { type: 'local', withMore: false },
      label: t('Local', '本地'),
      hint: t('spawn a local command', '启动本地命令'),
    },
    {
      value: { type: 'remote', withMore: true },
      label: t('Remote + auth', '远程 + 认证'),
      hint: t('with a token, OAuth or headers', '附带令牌、OAuth 或请求头'),
    },
    {
      value: { type: 'local', withMore: true },
      label: t('Local + env', '本地 + 变量'),
      hint: t('with environment variables', '附带环境变量'),
    },
  ]);
}

async function askUrl(title: Title): Promise<Pick<ServerConfig, 'url'>> {
  const isUsable = (url: string): boolean =>
    findVariables(url)[0]?.start === 0 ||
    (/^https:\/\/[^\s/]\S*$/i.test(url) && (url.includes('${') || URL.canParse(url)));
  const validate = (url: string): string | undefined =>
    isUsable(url) ? undefined : t('Give a URL that starts with https://.', '请输入以 https:// 开头的 URL。');
  return { url: await answer({ title: title('HTTPS URL'), label: 'URL', validate }) };
}

async function askCommand(title: Title): Promise<Pick<ServerConfig, 'command' | 'args'>> {
  const validate = (line: string): string | undefined => {
    const words = splitCommand(line);
    if (!words) return t('A quote is not closed.', '引号没有闭合。');
    const { command } = withAssignmentsAsEnv({ command: words[0], args: words.slice(1) });
    return command ? undefined : t('Give the program to start.', '请输入要启动的程序。');
  };
  const line = await answer({ title: title(t('command', '命令')), label: t('Command', '命令'), validate });
  const [command, ...args] = splitCommand(line) ?? [];
  return { command, args: args.length > 0 ? args : undefined };
}

function askAuthentication(): Promise<'bearer' | 'oauth' | 'headers'> {
  return choice(t('Select authentication', '选择认证方式'), [
    {
      value: 'bearer',
      label: t('Token', '令牌'),
      hint: t('sent as "Authorization: Bearer …"', '以 "Authorization: Bearer …" 发送'),
    },
    { value: 'oauth', label: 'OAuth', hint: t('log in with the browser', '通过浏览器登录') },
    { value: 'headers', label: t('Headers only', '仅请求头'), hint: t('such as X-Api-Key', '例如 X-Api-Key') },
  ]);
}

async function askOAuth(title: Title): Promise<ServerConfig['auth']> {
  const clientId = await answer({
    title: title('OAuth'),
    label: t('Client id (empty to register one)', '客户端 id（留空则自动注册）'),
  });
  return { type: 'oauth', client_id: clientId || undefined };
}

function askKey(title: Title, type: ServerConfig['type']): Promise<string> {
  const isName = type === 'remote' ? isHeaderName : isVariableName;
  return answer({
    title: title(type === 'remote' ? t('header', '请求头') : t('environment variable', '环境变量')),
    label: t('Name (empty to finish)', '名称（留空则结束）'),
    validate: (name) =>
      name === '' || isName(name)
        ? undefined
        : t('Give the name alone. The value comes next.', '这里只输入名称，下一步再输入值。'),
  });
}

function askValue(name: string): Promise<string> {
  return answer({ label: name, masked: mayBeSecret(name), validate: required });
}
