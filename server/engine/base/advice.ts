// A message that advises a next step names it as the reader's own front does.
import { currentLanguage, t } from './language.ts';

/** An editor without a plugin of ours has no commands, so it is told those of the command line. */
export const FRONTS = ['cli', 'vscode', 'neovim'] as const;
export type Front = (typeof FRONTS)[number];

// One process serves one front.
let current: Front = 'cli';

export function setFront(front: Front): void {
  current = front;
}

export function currentFront(): Front {
  return current;
}

/** The words after `trismind-lsp`, the title in VS Code's palette in both languages, and the words after `:Trismind`. */
export const STEPS = {
  init: ['init', 'New Project', '新建项目', 'init'],
  adopt: ['adopt', 'Adopt This Spelling', '采用项目的写法', 'adopt'],
  validate: ['validate', 'Validate', '校验', 'validate'],
  fixAll: ['validate --fix', 'Fix All', '全部修复', 'fix'],
  explain: ['explain', 'Explain Rule', '解释规则', 'explain'],
  sync: ['sync', 'Set Up Coding Agents', '配置编程 Agent', 'sync'],
  syncHooks: ['sync --for $1 --hooks', 'Set Up Coding Agents', '配置编程 Agent', 'sync $1 hooks'],
  newNode: ['node new $1/NODE', 'New Resource', '新建资源', 'new node $1/NODE'],
  rename: ['$1 rename $2 $3', 'Rename Resource', '重命名资源', 'rename $1 $2 $3'],
  discover: ['mcp discover $1', 'Discover MCP Tools', '发现 MCP 工具', 'mcp discover $1'],
  connect: ['mcp connect $1', 'Connect to MCP Server', '连接 MCP 服务器', 'mcp connect $1'],
  enable: ['mcp enable $1 $2', 'Choose MCP Tools', '选择 MCP 工具', 'mcp enable $1 $2'],
  skipUndo: ['undo --skip', 'Write History', '写入历史', 'history skip'],
  historyOn: ['undo --on', 'Write History', '写入历史', 'history on'],
} as const;

/** A step as the reader would run it, in quotes. */
export function commandFor(step: keyof typeof STEPS, ...words: readonly string[]): string {
  const [cli, en, zh, neovim] = STEPS[step];
  const title = currentLanguage() === 'zh' ? zh : en;
  const line = { cli: `trismind-lsp ${cli}`, vscode: `TrisMind: ${title}`, neovim: `:Trismind ${neovim}` }[current];
  return `"${line.replace(/\$(\d)/g, (_, at: string) => words[Number(at) - 1] ?? '')}"`;
}

/** How to override a refusal, as a verb phrase. */
export function forcing(): string {
  if (current === 'vscode') return t('choose "Preview Anyway"', '选择“仍然预览”');
  return current === 'neovim' ? t('use :Trismind!', '使用 :Trismind!') : t('add --force', '加上 --force');
}

/** A sentence about an option that only the command line has. An editor's reader is told `instead`. */
export function onCommandLine(sentence: string, instead = ''): string {
  return current === 'cli' ? sentence : instead;
}
