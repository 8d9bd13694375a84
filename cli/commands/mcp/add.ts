import { Refusal, t, UsageError } from '../../../server/engine/api/base.ts';
import { requireFreeId } from '../../../server/engine/api/index.ts';
import type { Context } from '../../context.ts';
import { noticeLines } from '../../render/write.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { fields } from '../../terminal/layout.ts';
import { green } from '../../terminal/style.ts';
import { type ConnectionFlags, draftFromFlags } from './add-flags.ts';

export interface AddFlags extends WriteFlags, ConnectionFlags {}

export interface Added {
  readonly id: string;
  /** What was typed at the prompts, by the variable that the config now names. It is stored nowhere. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** Asks for whatever the flags leave open. `keepsSecrets` says that the caller holds them for its session. */
export async function addServer(
  context: Context,
  givenId: string | undefined,
  flags: AddFlags = {},
  { keepsSecrets = false } = {},
): Promise<Added> {
  const draft = draftFromFlags(flags);
  const project = await context.project({ readOnly: flags.dryRun });
  if (givenId !== undefined) requireFreeId(project, 'mcp', givenId);
  if (givenId !== undefined && draft.hasAddress && draft.unasked.length === 0) {
    await writeServer(context, givenId, draft.config, flags);
    return { id: givenId, secrets: {} };
  }
  if (!context.interactive) {
    throw new UsageError(
      'usage',
      t(
        'There is no terminal to ask on. Give a name, then --url URL or --command "COMMAND ARGS…", and a value with each --header and --env.',
        '没有可用于询问的终端。请给出名称，以及 --url URL 或 --command "命令 参数…"，并为每个 --header 和 --env 给出值。',
      ),
    );
  }

  const { askForServer } = await import('./add-questions.ts');
  const { id, config, extracted } = await askForServer(project, givenId, draft);
  await writeServer(context, id, config, flags);
  const secrets = Object.fromEntries(extracted.map(({ name, value }) => [name, value]));
  const notices = Object.keys(secrets).map((name) => ({
    code: 'mcp-variable-needed',
    message: exportAdvice(name, keepsSecrets),
  }));
  if (notices.length > 0) (flags.json || flags.dryRun ? context.err : context.out).print(noticeLines(notices));
  return { id, secrets: flags.dryRun ? {} : secrets };
}

export async function addServerFromJson(
  context: Context,
  id: string,
  json: string,
  flags: WriteFlags = {},
): Promise<void> {
  let config: unknown;
  try {
    config = JSON.parse(json);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw new Refusal(
      'json-syntax',
      t(
        'The config is not valid JSON. Keys and strings need double quotes, and the shell must leave those alone.',
        '配置不是有效的 JSON。键和字符串必须使用双引号，并确保 shell 不会去掉这些引号。',
      ),
    );
  }
  await writeServer(context, id, config, flags);
}

async function writeServer(context: Context, id: string, config: unknown, flags: WriteFlags): Promise<void> {
  await printWrite(context, 'mcp.add', { id, config }, flags, {
    done: (added) => [
      `${green('✓')} ${t(`added MCP server ${id}`, `已添加 MCP 服务器 ${id}`)}`,
      ...fields(
        [
          [t('type', '类型'), added.type],
          [t('config', '配置'), added.config],
          [t('state', '状态'), 'not_connected'],
          [t('next', '下一步'), `\`connect ${id}\``],
        ],
        context.out.columns,
        '  ',
      ),
    ],
  });
}

function exportAdvice(name: string, keptForSession: boolean): string {
  const command = process.platform === 'win32' ? `$env:${name} = '…'` : `export ${name}='…'`;
  return keptForSession
    ? t(
        `The config says \${${name}}, and the secret is kept only until this shell ends. For later runs: ${command}`,
        `配置中写的是 \${${name}}，密钥只保留到本次 shell 结束。以后使用前请执行：${command}`,
      )
    : t(
        `The config says \${${name}}, and the secret is stored nowhere. Before you connect: ${command}`,
        `配置中写的是 \${${name}}，密钥没有保存。连接前请执行：${command}`,
      );
}
