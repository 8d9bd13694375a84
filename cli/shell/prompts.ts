import { byKind, isScaffoldedKind, PUBLIC_KINDS, t } from '../../server/engine/api/base.ts';
import type { ShellCommand } from './command.ts';
import { adopt, EVERYWHERE, init, validateProject } from './commands/general.ts';
import { explainPolicy, keyCommands } from './commands/keys.ts';
import { KNOWLEDGE_COMMANDS } from './commands/knowledge.ts';
import { MCP_COMMANDS } from './commands/mcp.ts';
import { copy, moveCurrent } from './commands/reshape.ts';
import { changeCurrent, changeNamed, choose, create, enter, list, switchTo, validate } from './commands/resources.ts';
import type { PromptKind } from './place.ts';

/** Every prompt with its own commands. Dispatch, help, completion and suggestions all read this. */
export const PROMPTS: Readonly<Record<PromptKind, readonly ShellCommand[]>> = {
  ...byKind(PUBLIC_KINDS, (kind) =>
    isScaffoldedKind(kind)
      ? [create(kind), list(kind), validate(kind), ...changeNamed(kind), copy(kind)]
      : [list(kind), validate(kind)],
  ),
  project: [
    choose('ability', () => t('choose or create an Ability', '选择或新建 Ability')),
    ...PUBLIC_KINDS.filter((kind) => !['ability', 'node', 'mcp'].includes(kind)).map((kind) =>
      enter(kind, kind === 'tool' ? () => t('local Tools and MCP servers', '本地 Tool 和 MCP 服务器') : undefined),
    ),
    validateProject,
    adopt,
    init,
  ],
  ability: [
    create('ability'),
    list('ability'),
    switchTo('ability'),
    choose('node', () => t('choose or create a Node of this Ability', '选择或新建当前 Ability 的 Node')),
    ...changeCurrent('ability'),
    copy('ability'),
    ...keyCommands('ability'),
  ],
  node: [
    create('node'),
    list('node'),
    switchTo('node'),
    ...changeCurrent('node'),
    moveCurrent,
    copy('node'),
    ...keyCommands('node'),
  ],
  tool: [create('tool'), list('tool'), validate('tool'), ...changeNamed('tool'), copy('tool'), enter('mcp')],
  mcp: [...MCP_COMMANDS, list('mcp'), validate('mcp'), ...changeNamed('mcp')],
  knowledge: [...KNOWLEDGE_COMMANDS, list('knowledge'), validate('knowledge'), ...changeNamed('knowledge')],
  policy: [list('policy'), ...keyCommands('policy'), explainPolicy, validate('policy')],
  config: [list('config'), ...keyCommands('config'), validate('config')],
};

/** Those that every prompt has, unless it has its own of that name. */
export function sharedCommandsAt(kind: PromptKind): ShellCommand[] {
  return EVERYWHERE.filter(({ name }) => !PROMPTS[kind].some((own) => own.name === name));
}

export function commandsAt(kind: PromptKind): ShellCommand[] {
  return [...PROMPTS[kind], ...sharedCommandsAt(kind)];
}

export function commandAt(kind: PromptKind, name: string | undefined): ShellCommand | undefined {
  return commandsAt(kind).find((command) => command.name === name);
}
