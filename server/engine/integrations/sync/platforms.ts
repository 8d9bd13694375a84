import { valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { claudeImport } from './entry-file.ts';
import { GEMINI_SETTINGS, geminiSetup } from './gemini.ts';
import { isPlatformName, PLATFORM_NAMES, type PlatformName } from './names.ts';
import { opencodePlugin, opencodeSetup } from './opencode.ts';
import {
  type Entry,
  hook,
  needsShellOnWindows,
  needsTrust,
  piServer,
  PROGRAM,
  server,
  setting,
  type Step,
} from './steps.ts';
import { tomlServer } from './toml-server.ts';

export interface Platform {
  /** How it finds the block (most read AGENTS.md unasked), the agent server and the language server. */
  readonly steps: readonly Step[];
  /** Set for a platform that also runs Claude Code's hooks. */
  readonly borrowsHooks?: {
    /** Where its own hook stands. */
    readonly file: string;
    sent(event: unknown): boolean;
  };
  readonly hooks: {
    readonly steps: readonly Step[];
    /** What a hook prints, with exit code 0, to put text beside the edit's result for the model to read. */
    reply(text: string): object;
  };
}

const AGENT_SERVER = { command: PROGRAM, args: ['agent-server'] };
const STDIO_SERVER = { type: 'stdio', ...AGENT_SERVER };
/** An editor may start a server in any folder. */
const EDITOR_SERVER = { ...STDIO_SERVER, args: ['-C', '${workspaceFolder}', 'agent-server'] };
const LANGUAGE_SERVER = { command: PROGRAM, args: ['--stdio'] };
/** Where an extension has only one server, `.py` is left to a Python server. */
const LANGUAGES = { '.yaml': 'yaml', '.md': 'markdown' };
/** Claude Code takes language servers only from plugins, and loads one that it finds among the project's skills. */
const CLAUDE_PLUGIN = '.claude/skills/trismind-lsp/.claude-plugin/plugin.json';
const COPILOT_HOOKS = '.github/hooks/trismind.json';
const CURSOR_HOOKS = '.cursor/hooks.json';

/** Three plain words, which mean the same to sh, cmd and PowerShell. */
const hookCommand = (platform: PlatformName): string => `${PROGRAM} agent-hook ${platform}`;

const hookGroup = (platform: PlatformName, matcher: string): Entry => ({
  matcher,
  hooks: [{ type: 'command', command: hookCommand(platform) }],
});

const has = (event: unknown, key: string): boolean => valueAt(event, [key]) !== undefined;

const contextFor =
  (hookEventName: string) =>
  (additionalContext: string): object => ({ hookSpecificOutput: { hookEventName, additionalContext } });

export const PLATFORMS: Record<PlatformName, Platform> = {
  claude: {
    steps: [
      claudeImport,
      server('.mcp.json', 'mcpServers', STDIO_SERVER),
      setting(CLAUDE_PLUGIN, 'name', PROGRAM),
      server(CLAUDE_PLUGIN, 'lspServers', { ...LANGUAGE_SERVER, extensionToLanguage: LANGUAGES }),
      needsShellOnWindows(CLAUDE_PLUGIN, 'lspServers'),
    ],
    hooks: {
      steps: [hook('.claude/settings.json', 'PostToolUse', hookGroup('claude', 'Edit|MultiEdit|Write'))],
      reply: contextFor('PostToolUse'),
    },
  },
  cursor: {
    steps: [server('.cursor/mcp.json', 'mcpServers', EDITOR_SERVER)],
    borrowsHooks: { file: CURSOR_HOOKS, sent: (event) => has(event, 'cursor_version') },
    hooks: {
      // Not `afterFileEdit`, whose output nobody reads.
      steps: [
        setting(CURSOR_HOOKS, 'version', 1),
        hook(CURSOR_HOOKS, 'postToolUse', { matcher: 'Write|Delete', command: hookCommand('cursor') }),
      ],
      reply: (text) => ({ additional_context: text }),
    },
  },
  codex: {
    steps: [tomlServer('.codex/config.toml', 'mcp_servers', AGENT_SERVER)],
    hooks: {
      steps: [
        hook('.codex/hooks.json', 'PostToolUse', hookGroup('codex', 'apply_patch')),
        needsTrust('.codex/hooks.json', 'Codex'),
      ],
      reply: contextFor('PostToolUse'),
    },
  },
  gemini: {
    steps: [geminiSetup(AGENT_SERVER)],
    hooks: {
      steps: [hook(GEMINI_SETTINGS, 'AfterTool', hookGroup('gemini', 'write_file|replace'))],
      reply: contextFor('AfterTool'),
    },
  },
  copilot: {
    steps: [
      server('.mcp.json', 'mcpServers', STDIO_SERVER),
      server('.vscode/mcp.json', 'servers', EDITOR_SERVER),
      server('.github/lsp.json', 'lspServers', { ...LANGUAGE_SERVER, fileExtensions: LANGUAGES }),
    ],
    borrowsHooks: { file: COPILOT_HOOKS, sent: (event) => has(event, 'timestamp') && !has(event, 'permission_mode') },
    hooks: {
      steps: [
        setting(COPILOT_HOOKS, 'version', 1),
        hook(COPILOT_HOOKS, 'postToolUse', {
          type: 'command',
          matcher: 'edit|create|apply_patch',
          bash: hookCommand('copilot'),
          powershell: hookCommand('copilot'),
        }),
      ],
      // The first is for the command line, the second for VS Code.
      reply: (text) => ({ additionalContext: text, ...contextFor('PostToolUse')(text) }),
    },
  },
  opencode: {
    steps: [opencodeSetup],
    hooks: { steps: [opencodePlugin(hookCommand('opencode'))], reply: (additionalContext) => ({ additionalContext }) },
  },
  pi: {
    steps: [
      server('.pi/mcp.json', 'mcpServers', AGENT_SERVER),
      piServer('.pi/lsp.json', {
        ...LANGUAGE_SERVER,
        fileTypes: ['.yaml', '.md', 'tool.py'],
        rootMarkers: ['trismind/config.yaml', 'trismind/policy.yaml'],
        // It never closes a file, but reads it again from the disk at each use.
        initializationOptions: { pullDiagnostics: true, reloadsFiles: true, editsOnDisk: true },
      }),
    ],
    hooks: {
      steps: [hook('.pi/hooks.json', 'PostToolUse', hookGroup('pi', 'Edit|Write')), needsTrust('.pi/hooks.json', 'pi')],
      reply: contextFor('PostToolUse'),
    },
  },
};

export function requirePlatform(name: string): PlatformName {
  if (isPlatformName(name)) return name;
  const [known, hint] = [PLATFORM_NAMES.join(', '), didYouMean(nearMisses(name, PLATFORM_NAMES))];
  throw new UsageError(
    'platform-unknown',
    t(
      `Unknown platform ${quoted(name)}.${hint} The platforms are ${known}.`,
      `未知的平台 ${quoted(name)}。${hint}可用的平台：${known}。`,
    ),
  );
}
